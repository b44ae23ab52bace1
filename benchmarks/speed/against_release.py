"""Speed beside the release: `python -m benchmarks.speed.against_release [PART...]`."""

import argparse
import os
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

from benchmarks.release import RELEASE, environment_of
from benchmarks.speed import batches
from benchmarks.speed.timing import Race, report
from benchmarks.strength.calibration import FIRST_SEED, played
from icetable.core.record import write_record
from icetable.core.registry import load_game

PARTS = ("batches", "flicks", "review")
WORKER = Path(__file__).with_name("release_worker.py")
REVIEWS = 2  # games
WARM_UP_STEPS = 6


def start(environment: Mapping[str, str]) -> Popen[str]:
    return Popen(
        [sys.executable, "-P", WORKER], stdin=PIPE, stdout=PIPE, text=True, env=environment
    )


def ask(worker: Popen[str], *work: object) -> tuple[int, float]:
    assert worker.stdout
    print(*work, sep="\t", file=worker.stdin, flush=True)
    units, seconds = worker.stdout.readline().split()
    return int(units), float(seconds)


def report_reviews(workers: list[Popen[str]], file: Path) -> None:
    for seed in range(FIRST_SEED, FIRST_SEED + REVIEWS):
        end = played("icecool", {}, seed, "medium")
        for state in (end.rewound(WARM_UP_STEPS), end):
            file.write_text(write_record(state), encoding="utf-8")
            ours, theirs = (ask(worker, "review", file)[1] for worker in workers)
        print(f"ICECOOL2 for two, {end.steps} steps: {ours:.1f} s, and the release {theirs:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}: all")
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    if not (parts := set(options.parts or PARTS)) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    with ExitStack() as stack:
        environments = os.environ, environment_of(options.commit)
        ours, theirs = (stack.enter_context(start(each)) for each in environments)

        def race(title: str, *work: object) -> Race:
            return Race(
                title, partial(ask, ours, *work), "The release", partial(ask, theirs, *work)
            )

        races = [
            race(f"{batches.title(game)}, batch of 1,024", "batch", game, load_game(game).seats[-1])
            for game in batches.GAMES
            if "batches" in parts
        ]
        if races := races + [race("Flicks", "flicks")] * ("flicks" in parts):
            report(races, options.rounds)
        if "review" in parts:
            report_reviews(
                [ours, theirs], Path(stack.enter_context(TemporaryDirectory()), "game.txt")
            )


if __name__ == "__main__":
    main()
