"""Kill a server that has 2,000 pages, and time their return, from the start of the next one."""

import asyncio
import random
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import WebSocketException

from benchmarks.server import load
from benchmarks.server.clients import Page, Server, Table, new_tables, running, setup_of, socket_to
from icetable.server.jobs.scheduler import run_loop
from icetable.server.serve import allow_many_sockets

PLAYED_SECONDS = 30  # and so as many moves at each table


async def play_a_while(server: Server, tables: list[Table]) -> None:
    async with load.crowd(server, tables) as pages:
        await load.play(server, pages, PLAYED_SECONDS)


async def come_back(server: Server, table: Table, token: str) -> Page:
    while True:
        with suppress(OSError, WebSocketException):
            page = Page(await socket_to(server, table, token))
            await page.send(type="hello")
            await page.hear()
            return page
        await asyncio.sleep(random.uniform(0.5, 1))


async def play_again(server: Server, table: Table) -> list[Page]:
    """Once both pages have heard of a new move."""
    pages = await asyncio.gather(*(come_back(server, table, token) for token in table.tokens))
    await load.keep_playing(pages, time.perf_counter() - 1, seconds=1, delays=[])
    return pages


async def all_play_again(server: Server, tables: list[Table]) -> float:
    returned = await asyncio.gather(*(play_again(server, table) for table in tables))
    finished = time.perf_counter()
    for page in (page for pages in returned for page in pages):
        page.socket.transport.abort()
    return finished


def main() -> None:
    allow_many_sockets()
    with TemporaryDirectory() as folder:
        with running(Path(folder)) as server:
            server.wait_until_idle()
            tables = new_tables(server, [setup_of("snowman")] * load.TABLES)
            run_loop(play_a_while(server, tables))
        for _ in range(3):
            began = time.perf_counter()
            with running(Path(folder)) as server:
                seconds = run_loop(all_play_again(server, tables)) - began
            print(f"{2 * len(tables):,} pages were playing again after {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    main()
