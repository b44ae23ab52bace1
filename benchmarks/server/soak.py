"""Mixed games against bots, one after another: `soak [MINUTES]`.

Each minute it prints the server's memory, and its longest pause: the slowest answer to a ping, of
twenty a second.
"""

import asyncio
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.server.clients import Page, Server, new_table, running, seated, setup_of
from icetable.server.jobs.scheduler import run_loop

PLAYERS = 16
THINKING_SECONDS = 0.06
PING_SECONDS = 0.05
MOST_MOVES = 150  # before a player resigns
SETUPS = [
    *[setup_of("icedice", "medium")] * 3,
    setup_of("snowman", "easy"),
    setup_of("blackice", "medium"),
    setup_of("icepack", "medium", turns="20"),
    setup_of("icecool", "random"),
]


@dataclass
class Tally:
    games: int = 0
    longest_pause: float = 0


async def play_game(page: Page) -> None:
    for _ in range(MOST_MOVES):
        while (view := page.last["view"])["to_move"] not in (0, None):
            await page.hear()
        if view["to_move"] is None:
            return
        await asyncio.sleep(THINKING_SECONDS)
        unlisted = {"place": "place 365 445", "flick": f"flick {random.randrange(360)} 70"}
        move = unlisted.get(view["board"].get("open")) or random.choice(page.last["moves"])
        await page.send(type="move", revision=page.last["revision"], move=move)
        await page.hear()
    await page.send(type="resign", seat=0)


async def keep_playing(server: Server, tally: Tally) -> None:
    while True:
        table = await asyncio.to_thread(new_table, server, random.choice(SETUPS))
        async with seated(server, table, people=1) as [page]:
            await play_game(page)
        tally.games += 1


async def keep_pinging(server: Server, tally: Tally) -> None:
    async with seated(server, new_table(server, setup_of("icedice")), people=1) as [page]:
        while True:
            began = time.perf_counter()
            await page.send(type="ping")
            await page.socket.recv()
            tally.longest_pause = max(tally.longest_pause, time.perf_counter() - began)
            await asyncio.sleep(PING_SECONDS)


async def soak(server: Server, minutes: int) -> None:
    tally, serving = Tally(), psutil.Process(server.pid)
    async with asyncio.TaskGroup() as group:
        jobs = [keep_pinging, *[keep_playing] * PLAYERS]
        tasks = [group.create_task(job(server, tally)) for job in jobs]
        print("minute games MB longest_pause_ms")
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            memory, pause = serving.memory_info().rss / 1e6, 1000 * tally.longest_pause
            print(minute, tally.games, f"{memory:.1f} {pause:.0f}", flush=True)
            tally.longest_pause = 0
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, running(Path(folder)) as started:
        started.wait_until_idle()
        run_loop(soak(started, int(sys.argv[1]) if sys.argv[1:] else 20))
