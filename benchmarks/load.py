"""Many tables on one server: the time from a move to its broadcast, and the server's memory.

The games are Snowman Meltdown's, whose updates are among the largest. Each table has a move every
2 s, and in the last row each person has. The baseline is a tenth of the tables.
"""

import asyncio
import gc
import random
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.crowd import Page, Server, new_tables, running, seated, setup_of
from icetable.server.jobs.scheduler import run_loop
from icetable.server.serve import allow_many_sockets

# Tables, the seconds between moves at each, and runs.
LOADS = ((100, 2.0, 5), (1_000, 2.0, 5), (1_000, 1.0, 3))
RUN_SECONDS = 12


class Run(NamedTuple):
    moves_a_second: float
    median_ms: float
    p99_ms: float
    server_mb: float
    server_cores: float
    generator_cores: float


async def settle(pages: list[Page]) -> Page | None:
    """Hear whatever the table plays by itself, and return the page that must choose next."""
    while True:
        newest = max(pages, key=lambda page: page.last["revision"])
        for page in pages:
            while page.last["revision"] < newest.last["revision"]:
                await page.hear()
        if newest.last["view"]["to_move"] is None:
            return None
        if mover := next((page for page in pages if len(page.last["moves"]) > 1), None):
            return mover
        await newest.hear()


async def keep_playing(
    pages: list[Page], start: float, interval: float, delays: list[float]
) -> None:
    """A delay counts from when its move was due, so a generator that lags cannot hide one."""
    due = start + random.random() * interval
    while due < start + RUN_SECONDS and (mover := await settle(pages)):
        await asyncio.sleep(due - time.perf_counter())
        revision = mover.last["revision"]
        await mover.play_any()
        for page in pages:
            while page.last["revision"] == revision:
                await page.hear()
        delays.append(time.perf_counter() - due)
        due += interval


async def run(server: Server, count: int, interval: float) -> Run:
    async with AsyncExitStack() as stack:
        tables = []
        for table in new_tables(server, [setup_of("snowman")] * count):
            tables.append(await stack.enter_async_context(seated(server, table)))
            await settle(tables[-1])
        serving, delays = psutil.Process(server.process.pid), list[float]()
        while serving.cpu_percent(interval=0.5) > 10:  # until every game's rules are loaded
            pass
        gc.collect()
        gc.disable()  # the generator's own pauses are not the server's
        start, own = time.perf_counter(), time.process_time()
        await asyncio.gather(*(keep_playing(pages, start, interval, delays) for pages in tables))
        gc.enable()
        seconds = time.perf_counter() - start
        return Run(
            moves_a_second=len(delays) / seconds,
            median_ms=1000 * median(delays),
            p99_ms=1000 * quantiles(delays, n=100)[-1],
            server_mb=serving.memory_info().rss / 1e6,
            server_cores=serving.cpu_percent() / 100,
            generator_cores=(time.process_time() - own) / seconds,
        )


def measure(count: int, interval: float) -> Run:
    with TemporaryDirectory() as folder, running(Path(folder)) as server:
        return run_loop(run(server, count, interval))


def main() -> None:
    allow_many_sockets()
    print("tables", *Run._fields, "p99_ms of each run", sep="  ")
    for count, interval, repeats in LOADS:
        runs = [measure(count, interval) for _ in range(repeats)]
        medians = (f"{median(column):.2f}" for column in zip(*runs, strict=True))
        print(count, *medians, [round(each.p99_ms) for each in runs], sep="  ", flush=True)


if __name__ == "__main__":
    main()
