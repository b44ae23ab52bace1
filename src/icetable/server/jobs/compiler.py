"""Getting games ready: from the cache, or else by compiling them in another process."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import aclosing, suppress
from functools import partial

from icetable.bots.precompile import PARTS, Part, precompile_part
from icetable.compiled import cache
from icetable.core.errors import Error
from icetable.server.jobs.processes import Program
from icetable.server.jobs.scheduler import Lane, Scheduler, run_in_background

BACKGROUND_NICENESS = 5
AT_ONCE: dict[Part, int] = {"rules": 1, "bots": 2}  # at first, a core is kept for whoever waits


class Compiler:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._tasks: dict[tuple[str, Part], asyncio.Task[None]] = {}
        self._shares: dict[tuple[str, Part], float] = {}  # of those that were not in the cache

    async def ready(self, game: str, parts: Sequence[Part] = PARTS, niceness: int = 0) -> None:
        """What someone waits for starts at once, beside whatever is being compiled."""
        for part in parts:
            if (game, part) not in self._tasks:
                self._tasks[game, part] = asyncio.create_task(self._prepare(game, part, niceness))
            await asyncio.shield(self._tasks[game, part])

    async def prepare_all(self, games: Sequence[str]) -> None:
        async def prepare(part: Part, waiting: Iterator[str]) -> None:
            for game in waiting:
                with suppress(Error):  # whoever opens that game is told
                    await self.ready(game, [part], BACKGROUND_NICENESS)

        for part in PARTS:
            waiting = iter(games)
            await asyncio.gather(*(prepare(part, waiting) for _ in range(AT_ONCE[part])))

    def progress(self, game: str, parts: Sequence[Part] = PARTS) -> float | None:
        """The share of the stages that is done. None unless something had to be compiled."""
        is_done = [(task := self._tasks.get((game, part))) and task.done() for part in parts]
        if all(is_done) or not any((game, part) in self._shares for part in parts):
            return None
        shares = [self._shares.get((game, part), 0) for part in parts]
        return sum(1 if done else share for done, share in zip(is_done, shares, strict=True)) / len(
            parts
        )

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _prepare(self, game: str, part: Part, niceness: int) -> None:
        lane = Lane(("load", game, part), owner=None)
        if await run_in_background(self._scheduler, lane, partial(load_cached, game, part)):
            return
        self._shares[game, part] = 0
        if not cache.why_unwritable():
            program = Program(f"{__package__}.compile_process", game, part, niceness=niceness)
            async with aclosing(program.lines()) as lines:
                async for line in lines:
                    with suppress(ValueError):  # a game may print as it likes
                        self._shares[game, part] = float(line)
        await run_in_background(self._scheduler, lane, partial(precompile_part, game, part))


def load_cached(game: str, part: Part) -> bool:
    try:
        with cache.reading_only():
            precompile_part(game, part)
    except cache.NotCached:
        return False
    return True
