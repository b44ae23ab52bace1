"""From an empty cache: the wait for a first move, and for each game 100 s after the start."""

import asyncio
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.server.clients import Server, new_table, running, seated, setup_of
from benchmarks.server.load import keep_playing
from icetable.core.registry import game_names
from icetable.server.jobs.scheduler import run_loop

LATER_SECONDS = 100


async def measure(server: Server, began: float) -> None:
    async with seated(server, new_table(server, setup_of("icedice"))) as pages:
        await keep_playing(pages, time.perf_counter() - 1, seconds=1, delays=[])
    print(f"Two people had moved in IceDice after {time.perf_counter() - began:.1f} s")
    await asyncio.sleep(began + LATER_SECONDS - time.perf_counter())
    for game in game_names():
        asked = time.perf_counter()
        async with seated(server, new_table(server, setup_of(game, "hard")), people=1):
            print(f"{game} then opened in {time.perf_counter() - asked:.2f} s, with a hard bot")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        start, environment = time.perf_counter(), os.environ | {"ICETABLE_CACHE": f"{folder}/cache"}
        with running(Path(folder), env=environment) as started:
            run_loop(measure(started, start))
