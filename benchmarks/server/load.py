"""1,000 tables of two, each with a move a second: `load [PROGRAM]`.

The games are Snowman Meltdown's, whose updates are among the largest. A move's time runs from when
it was due until both pages have heard of it. Each run is followed by a bare echo server's, for the
same messages. PROGRAM is another `icetable` to measure in place of this one.
"""

import asyncio
import gc
import random
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.server.clients import (
    PROGRAM,
    Page,
    Server,
    Table,
    new_tables,
    new_visitor,
    running,
    seated,
    setup_of,
    socket_to,
)
from icetable.server.jobs.scheduler import run_loop
from icetable.server.serve import allow_many_sockets

TABLES = 1_000
SEATED_AT_ONCE = 100
RUNS = 5
RUN_SECONDS = 12
ECHO_SECONDS = 5
TYPICAL_MOVE = b'{"type":"move","revision":20,"move":"move a1/3 b1"}'


class Run(NamedTuple):
    moves_a_second: float
    median_ms: float
    p99_ms: float
    server_mb: float
    cpu_us_a_move: float
    updates_a_move: float  # at each page, with the steps that play themselves
    update_bytes: float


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
    pages: list[Page], start: float, seconds: float, delays: list[float]
) -> None:
    """A delay counts from when its move was due, so a generator that lags cannot hide one."""
    due = start + random.random()
    while due < start + seconds and (mover := await settle(pages)):
        await asyncio.sleep(due - time.perf_counter())
        revision = mover.last["revision"]
        await mover.play_any()
        for page in pages:
            while page.last["revision"] == revision:
                await page.hear()
        delays.append(time.perf_counter() - due)
        due += 1


@asynccontextmanager
async def crowd(server: Server, tables: list[Table]) -> AsyncIterator[list[list[Page]]]:
    async with AsyncExitStack() as stack:

        async def seat(table: Table) -> list[Page]:
            pages = await stack.enter_async_context(seated(server, table))
            await settle(pages)
            return pages

        seats = []
        for start in range(0, len(tables), SEATED_AT_ONCE):
            seats += await asyncio.gather(*map(seat, tables[start : start + SEATED_AT_ONCE]))
        yield seats
        for pages in seats:
            for page in pages:
                page.socket.transport.abort()


async def cpu_seconds(server: Server, games: Sequence[Awaitable[None]]) -> float:
    serving = psutil.Process(server.pid)
    before = sum(serving.cpu_times()[:2])
    gc.disable()  # the generator's own pauses are not the server's
    await asyncio.gather(*games)
    gc.enable()
    return float(sum(serving.cpu_times()[:2]) - before)


async def play(server: Server, tables: list[list[Page]], seconds: float = RUN_SECONDS) -> Run:
    pages, delays = [page for pair in tables for page in pair], list[float]()
    for page in pages:
        page.updates = page.update_bytes = 0
        await page.send(type="ping")
    gc.collect()
    start = time.perf_counter()
    cpu = await cpu_seconds(server, [keep_playing(pair, start, seconds, delays) for pair in tables])
    updates = sum(page.updates for page in pages)
    return Run(
        moves_a_second=len(delays) / (time.perf_counter() - start),
        median_ms=1000 * median(delays),
        p99_ms=1000 * quantiles(delays, n=100)[-1],
        server_mb=psutil.Process(server.pid).memory_info().rss / 1e6,
        cpu_us_a_move=1e6 * cpu / len(delays),
        updates_a_move=updates / 2 / len(delays),
        update_bytes=sum(page.update_bytes for page in pages) / updates,
    )


async def measure(server: Server) -> Run:
    server.wait_until_idle()
    async with crowd(server, new_tables(server, [setup_of("snowman")] * TABLES)) as tables:
        return await play(server, tables)


async def echo_cpu_us(server: Server) -> float:
    async def keep_sending(sockets: list[ClientConnection]) -> None:
        due = start + random.random()
        for second in range(ECHO_SECONDS):
            await asyncio.sleep(due + second - time.perf_counter())
            await sockets[second % 2].send(TYPICAL_MOVE, text=True)
            for socket in sockets:
                await socket.recv(False)

    tables = [Table(str(number), ("", ""), new_visitor()) for number in range(TABLES)]
    pairs = [[await socket_to(server, table) for _ in range(2)] for table in tables]
    start = time.perf_counter()
    cpu = await cpu_seconds(server, list(map(keep_sending, pairs)))
    for socket in (socket for pair in pairs for socket in pair):
        socket.transport.abort()
    return 1e6 * cpu / (TABLES * ECHO_SECONDS)


def main(program: Sequence[str]) -> None:
    allow_many_sockets()
    print(*Run._fields, "echo_us_a_move", "times_echo")
    rows = []
    for _ in range(RUNS):
        with TemporaryDirectory() as folder, running(Path(folder), program) as server:
            run = run_loop(measure(server))
        echo = (sys.executable, "-m", "benchmarks.server.echo")
        with running(
            Path(), (*echo, str(round(run.update_bytes)), str(run.updates_a_move))
        ) as server:
            baseline = run_loop(echo_cpu_us(server))
        rows.append((*run, baseline, run.cpu_us_a_move / baseline))
        print(*(f"{figure:.2f}" for figure in rows[-1]), flush=True)
    print(*(f"{median(column):.2f}" for column in zip(*rows, strict=True)), "(the medians)")


if __name__ == "__main__":
    main(sys.argv[1:] or PROGRAM)
