"""Kill a busy server again and again, and check that no step that anyone was told of is lost."""

import asyncio
import random
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.server.clients import Page, Server, Table, new_tables, running, seated, setup_of

KILLS = 50
LONGEST_LIFE_SECONDS = 0.6
THINKING_SECONDS = 0.04  # keeps a page within the limit on messages
SETUPS = [
    setup_of("icedice", "random"),
    setup_of("snowman", "easy"),
    setup_of("icepack", "random", turns="0"),
    setup_of("icepack", "random", turns="200"),
] * 5


@dataclass
class Witness:
    """All that one person has been told, across the server's lives."""

    table: Table
    log: list[object] = field(default_factory=list)
    time_left: float | None = None
    is_over: bool = False

    def check(self, page: Page) -> None:
        """Against the game, as a new server tells it."""
        known, log = (
            self.log[page.last["since"] :],
            [event["text"] for event in page.last["events"]],
        )
        if log[: len(known)] != known:
            raise AssertionError(f"table {self.table.id} lost some of its {len(self.log)} steps")
        if self.time_left and not -5 < page.last["clock"]["left"] - self.time_left < 1.5:
            raise AssertionError(f"table {self.table.id} lost its clock")

    async def play(self, server: Server, seats_taken: asyncio.Barrier) -> None:
        async with seated(server, self.table, people=1) as [page]:
            self.check(page)
            await seats_taken.wait()
            with suppress(ConnectionClosed):
                while True:
                    await self.answer(page)
                    await page.hear()

    async def answer(self, page: Page) -> None:
        update, clock = page.last, page.last["clock"]
        self.log[update["since"] :] = [event["text"] for event in update["events"]]
        self.time_left, self.is_over = clock and clock["left"], update["view"]["to_move"] is None
        if clock and clock["awaited"]:
            await page.send(type="ready")
        elif len(update["moves"]) > 1:
            await asyncio.sleep(THINKING_SECONDS)
            await page.play_any()


async def live_and_die(server: Server, witnesses: list[Witness]) -> None:
    seats_taken = asyncio.Barrier(len(witnesses) + 1)
    async with asyncio.TaskGroup() as tasks:
        for witness in witnesses:
            tasks.create_task(witness.play(server, seats_taken))
        await seats_taken.wait()
        await asyncio.sleep(random.uniform(LONGEST_LIFE_SECONDS / 6, LONGEST_LIFE_SECONDS))
        psutil.Process(server.pid).kill()


def steps_kept(data: Path, kills: int) -> int:
    """How many steps were seen, and then seen again after a kill. Raises if one was lost."""
    witnesses: list[Witness] = []
    for _ in range(kills + 1):
        kept = sum(len(witness.log) for witness in witnesses)
        with running(data) as server:
            missing = len(SETUPS) - sum(not witness.is_over for witness in witnesses)
            witnesses += map(Witness, new_tables(server, random.sample(SETUPS, missing)))
            asyncio.run(live_and_die(server, witnesses))
    return kept


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(f"After {KILLS} kills, all {steps_kept(Path(folder), KILLS):,} steps were kept.")
