"""How long a person waits for a bot or a hint, alone and while another visitor's bots play."""

import asyncio
import random
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from websockets.exceptions import WebSocketException

from benchmarks.server.clients import (
    Page,
    Server,
    new_table,
    new_visitor,
    running,
    seated,
    setup_of,
    socket_to,
)
from icetable.server.jobs.scheduler import run_loop

TRIES = 15
BUSY_TABLES = 20
HARD_BOTS = {"game": "icecool", "players": [{"bot": "hard"}] * 4, "pace": "instant"}


async def hint_seconds(server: Server) -> float:
    async with seated(server, new_table(server, setup_of("icedice", "easy")), people=1) as [page]:
        while len(page.last["moves"]) < 2:
            await page.hear()
        began = time.perf_counter()
        await page.send(type="hint", revision=page.last["revision"])
        while not (await page.hear())["hint"]:
            pass
        return time.perf_counter() - began


async def bot_seconds(server: Server) -> float:
    """Until an easy bot has made its first move in ICECOOL2."""
    setup, began = setup_of("icecool", "easy") | {"first": 1}, time.perf_counter()
    async with seated(server, new_table(server, setup), people=1) as [page]:
        while not page.last["revision"]:
            await page.hear()
    return time.perf_counter() - began


async def watch(page: Page) -> None:
    await page.send(type="hello")
    with suppress(WebSocketException):
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(page.hear(), random.uniform(5, 7))
            await page.send(type="ping")


async def main(server: Server) -> None:
    visitor, watching = new_visitor(), []
    async with AsyncExitStack() as stack:
        for others in (0, BUSY_TABLES):
            for _ in range(others):
                table = replace(new_table(server, HARD_BOTS), address=visitor)
                page = Page(await stack.enter_async_context(socket_to(server, table)))
                watching.append(asyncio.create_task(watch(page)))
            print(f"Beside {others} watched tables of four hard ICECOOL2 bots:")
            for name, wait in (("an IceDice hint", hint_seconds), ("an easy bot", bot_seconds)):
                times = [1000 * await wait(server) for _ in range(TRIES)]
                print(f"  {name}: median {median(times):.0f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, running(Path(folder)) as started:
        started.wait_until_idle()
        run_loop(main(started))
