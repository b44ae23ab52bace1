"""How the lab scales: `lab [speed|memory]`. Speed needs two idle cores."""

import argparse
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.speed.dask_cluster import dask_cluster
from benchmarks.strength.matches import print_headings, print_row

SPEED_JOB = ("snowman", "easy", "easy")
MEMORY_JOB = ("blackice", "random", "random")
PILOT_SHARE = 0.1  # of the job's seconds, which a trial run must last to size it
PILOT_GAMES = 600
SAMPLE_SECONDS = 0.2
MEGABYTE = 1e6


class Measured(NamedTuple):
    result: bytes
    seconds: float
    """Wall time of the whole command, with its start and its statistics."""
    own_cpu_seconds: float
    own_bytes: int
    worker_bytes: int
    csv_bytes: int


def arena(job: tuple[str, ...], games: int, *flags: str) -> Measured:
    with TemporaryDirectory() as out:
        command = ["-m", "icetable", "arena", *job, "--games", str(games), "--out", out, *flags]
        began, own, worker, cpu = time.perf_counter(), 0, 0, 0.0
        process = psutil.Popen([sys.executable, *command], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                own, cpu = max(own, process.memory_info().rss), sum(process.cpu_times()[:2])
                workers = process.children(recursive=True)
                worker = max([worker, *(child.memory_info().rss for child in workers)])
            time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - began
        if process.returncode:
            sys.exit(process.returncode)
        result, csv = Path(out, "result.json").read_bytes(), Path(out, "games.csv").stat()
    return Measured(result, seconds, cpu, own, worker, csv.st_size)


def games_for(seconds: float) -> int:
    """As many as take about so long on two workers."""
    arena(SPEED_JOB, 2)  # compiles
    start, games = arena(SPEED_JOB, 2).seconds, PILOT_GAMES
    while (
        took := arena(SPEED_JOB, games, "--workers", "2").seconds - start
    ) < PILOT_SHARE * seconds:
        games *= 2
    return max(round(games * (seconds - start) / took), 2)


def speed(seconds: float) -> None:
    games = games_for(seconds)
    one, two = (arena(SPEED_JOB, games, "--workers", workers) for workers in ("1", "2"))
    with dask_cluster(workers=2) as cluster:
        dask = arena(SPEED_JOB, games, "--cluster", cluster.address)
    if not one.result == two.result == dask.result:
        sys.exit("the results differ")
    print(f"icetable arena {' '.join(SPEED_JOB)} --games {games}, on {os.cpu_count()} cores")
    print_headings("Pool", "Wall time", "Speed")
    print_row("One worker", f"{one.seconds:.1f} s", "")
    print_row("Two workers", f"{two.seconds:.1f} s", f"{one.seconds / two.seconds:.2f} times one")
    extra = f"{dask.seconds / two.seconds - 1:+.1%} of time on two local workers"
    print_row("Dask, two workers", f"{dask.seconds:.1f} s", extra)


def memory() -> None:
    arena(MEMORY_JOB, 2)  # compiles
    sizes = (10_000, 100_000)
    small, large = runs = [arena(MEMORY_JOB, games, "--workers", "1") for games in sizes]
    print_headings("Games", "Peak memory of the command", "Of its worker", "games.csv")
    for games, run in zip(sizes, runs, strict=True):
        sizes_in_bytes = run.own_bytes, run.worker_bytes, run.csv_bytes
        print_row(f"{games:,}", *(f"{size / MEGABYTE:.1f} MB" for size in sizes_in_bytes))
    each = (large.own_cpu_seconds - small.own_cpu_seconds) / (sizes[1] - sizes[0])
    print(f"The command itself takes {each * 1e6:.0f} µs of CPU for each further game.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "memory"], help="both, if left out")
    parser.add_argument("--seconds", type=float, default=60, help="of the job on two workers")
    arguments = parser.parse_args()
    if arguments.part != "memory":
        speed(arguments.seconds)
    if arguments.part != "speed":
        memory()


if __name__ == "__main__":
    main()
