"""All of a server's tables: making them, opening them from the store, and closing idle ones."""

import asyncio
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import TypeVar
from weakref import WeakValueDictionary

from icetable.bots.precompile import PARTS, Part
from icetable.core.errors import Error
from icetable.core.registry import load_game
from icetable.server import limits
from icetable.server.jobs.compiler import Compiler
from icetable.server.refusals import NotFound
from icetable.server.sockets.presence import Presence
from icetable.server.sockets.room import Room
from icetable.server.sockets.services import Services, finished
from icetable.server.storage import queries
from icetable.server.storage.queries import Outline
from icetable.server.views.event_cache import EventCache
from icetable.table import transitions
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.from_review import PlayOn, played_on
from icetable.table.record import public_record
from icetable.table.requests import Setup
from icetable.table.rows import Rows, StoredTable, rebuild
from icetable.table.setup import config_for
from icetable.table.table import Table

T = TypeVar("T")

TIDY_EVERY_SECONDS = 5
SWEEP_EVERY_SECONDS = 24 * 60 * 60  # for tables that never began
LONG_GAME_STEPS = 1_000  # replaying more is a kind of job of its own
SERVER = ""  # the visitor for whom the server's own work is done
FULL = "the server has too many games open: try again in a moment"


class RoomRegistry:
    def __init__(self, services: Services, compiler: Compiler) -> None:
        self.services, self.compiler = services, compiler
        self._store, self._scheduler = services.store, services.scheduler
        self._rooms: dict[str, Room] = {}
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._amending: dict[str, asyncio.Task[None]] = {}
        self._presences: WeakValueDictionary[str, Presence] = WeakValueDictionary()  # by series
        self._tidying = self._scheduler.later(TIDY_EVERY_SECONDS, self._tidy)
        self._swept_at = -inf
        self._open_steps = 0  # as last counted

    def __len__(self) -> int:
        return len(self._rooms)

    def __iter__(self) -> Iterator[Room]:
        return iter(self._rooms.values())

    def close(self) -> None:
        self._tidying.cancel()
        for room in self._rooms.values():
            room.runner.stop()

    async def create(self, setup: Setup, holder: str, visitor: str) -> str:
        self.services.admit_new_table(holder, visitor)
        caller = Caller(holder, bots=self.services.bots.names, check_bot=self.services.bots.check)
        work = partial(config_for, setup, caller)
        config = await self.services.run_for(visitor, "set-up", work)
        return await self._add(transitions.new_table(config, caller.random))

    async def play_on(self, request: PlayOn, holder: str, visitor: str) -> str:
        self.services.admit_new_table(holder, visitor, len(request.steps))
        caller = Caller(holder)
        config, steps = await self.with_rules(
            request.game, visitor, "play on", partial(played_on, request, caller)
        )
        return await self._add(transitions.new_table(config, caller.random, steps))

    async def with_rules(self, game: str, visitor: str, kind: Hashable, work: Callable[[], T]) -> T:
        """Slow work, once the game's rules are compiled."""
        await self.compiler.ready(load_game(game).name, ["rules"])
        return await self.services.run_for(visitor, kind, work)

    async def room(self, table: str, visitor: str) -> Room:
        while table not in self._rooms:
            if table not in self._opening:
                self._opening[table] = asyncio.create_task(self._open(table, visitor))
                self._opening[table].add_done_callback(partial(self._opened, table))
            await asyncio.shield(self._opening[table])
        return self._rooms[table]

    def progress(self, table: str) -> float | None:
        """Of any compiling that a table waits for."""
        config = self.outline(table).config
        return self.compiler.progress(config.game, parts_needed(config))

    async def record(self, table: str, visitor: str) -> tuple[Config, str]:
        """It needs no room."""
        outline = self.outline(table)
        return outline.config, await self._replay(table, outline, visitor, public_record)

    async def update(self, table: str, step: Callable[[Table], Table]) -> None:
        """The server's own change to a game, whether or not anyone is there."""
        runner = (await self.room(table, SERVER)).runner
        await finished(partial(runner.submit, partial(transitions.update, step=step)))

    async def amend(self, table: str, change: Callable[[Config], Config]) -> None:
        """Like `update`, for a config alone. It replays nothing, so any stored game will do."""
        while busy := self._opening.get(table) or self._amending.get(table):
            await asyncio.wait([busy])
        if table in self._rooms:
            await self.update(table, lambda each: replace(each, config=change(each.config)))
            return
        outline = self.outline(table)
        config = change(outline.config)
        forfeit_at = outline.wait.forfeit_at(config)
        rows = Rows(table, outline.version, forfeit_at, config=config, is_reseated=True)
        storing = asyncio.create_task(finished(partial(self._store.add_rows, rows)))
        self._amending[table] = storing
        storing.add_done_callback(lambda _: self._amending.pop(table))
        await asyncio.shield(storing)

    def drop_deleted(self, tables: list[str]) -> None:
        """Those of them that are open, and no longer stored."""
        for table in tables:
            if (room := self._rooms.get(table)) and not self._store.outline(table):
                room.runner.stop()
                for page in room.pages.copy():
                    page.close(NotFound("table"))
                self._close_if_idle(table, self._scheduler.now())

    def reconnect(self, player: str) -> None:
        """Each of their pages has to show again who it is."""
        for page in [page for room in self for page in room.pages if page.holder == player]:
            page.close(limits.LimitReached("one moment"))

    async def settle_migrated(self) -> None:
        """Store the results of an older database's games, before their rules can change."""
        for table in self._store.unsettled():
            with suppress(Error):  # its game may be missing for now, or it is damaged
                rebuilt = await self._replay(table, self.outline(table), SERVER, rebuild)
                if table not in self._rooms and table not in self._opening:  # a room settles itself
                    settled = transitions.settle(rebuilt, 0)
                    if rows := transitions.dated(settled, self._scheduler.unix_time()).rows:
                        await finished(partial(self._store.add_rows, rows))
                    await self.services.write(queries.mark_settled, table)

    async def _add(self, table: StoredTable) -> str:
        await finished(partial(self._store.add_table, table))
        return table.id

    def outline(self, table: str) -> Outline:
        if outline := self._store.outline(table):
            return outline
        raise NotFound("table")

    async def _replay(
        self, table: str, outline: Outline, visitor: str, work: Callable[[StoredTable], T]
    ) -> T:
        def load_and_work() -> T:
            if stored := self._store.load(table):
                return work(stored)
            raise NotFound("table")

        kind = "replay", outline.log_length > LONG_GAME_STEPS
        return await self.with_rules(outline.config.game, visitor, kind, load_and_work)

    async def _open(self, table: str, visitor: str) -> Room:
        while amending := self._amending.get(table):
            await asyncio.wait([amending])
        outline = self.outline(table)
        for seat in () if outline.is_over else outline.config.seats:
            if seat.bot and seat.bot not in self.services.bots.names:
                raise Error(f"this game needs the server to be started with --agent {seat.bot}")
        self._make_space(outline.log_length)
        await self.compiler.ready(load_game(outline.config.game).name, parts_needed(outline.config))
        rebuilt, events = await self._replay(table, outline, visitor, reopen)
        if self.outline(table).version != rebuilt.version:  # it was settled meanwhile
            return await self._open(table, visitor)
        self._make_space(rebuilt.state.steps)
        self._open_steps += rebuilt.state.steps
        presence = self._presences.setdefault(rebuilt.series, Presence(self._scheduler))
        resumed = rebuilt.resumed(self._scheduler.now())
        self._rooms[table] = Room(resumed, events, presence, self.services)
        return self._rooms[table]

    def _opened(self, table: str, opening: asyncio.Task[Room]) -> None:
        del self._opening[table]
        if not opening.cancelled():
            opening.exception()  # which is no news if every page has left

    def _make_space(self, steps: int) -> None:
        if not self._has_space(steps):
            self._close_idle(for_seconds=TIDY_EVERY_SECONDS)
        if not self._has_space(steps):
            raise limits.LimitReached(FULL)

    def _has_space(self, steps: int) -> bool:
        fits = (
            steps <= limits.SHORT_GAME_STEPS or self._open_steps + steps <= limits.MOST_OPEN_STEPS
        )
        return fits and len(self._rooms) < limits.MOST_OPEN_TABLES

    def _tidy(self) -> None:
        self._tidying = self._scheduler.later(TIDY_EVERY_SECONDS, self._tidy)
        self._close_idle(for_seconds=limits.IDLE_SECONDS)
        if self._open_steps > 2 * limits.MOST_OPEN_STEPS:  # open games have grown, so one must go
            longest = max(self._rooms.values(), key=lambda room: room.table.state.steps)
            for page in longest.pages.copy():
                page.close(limits.LimitReached(FULL))
            self._close_idle(for_seconds=0)
        if self._scheduler.now() - self._swept_at >= SWEEP_EVERY_SECONDS:
            self._swept_at = self._scheduler.now()
            self._store.delete_abandoned(open_series=set(self._presences))

    def _close_idle(self, for_seconds: float) -> None:
        long_ago = self._scheduler.now() - for_seconds
        for table in list(self._rooms):
            self._close_if_idle(table, long_ago)
        self._open_steps = sum(room.table.state.steps for room in self._rooms.values())

    def _close_if_idle(self, table: str, since: float) -> None:
        room = self._rooms[table]
        if room.empty_since is not None and room.empty_since <= since and not room.runner.is_busy:
            self._rooms.pop(table).close()


def parts_needed(config: Config) -> Sequence[Part]:
    return PARTS if len(config.people) < len(config.seats) else ["rules"]


def reopen(stored: StoredTable) -> tuple[Table, EventCache]:
    table = rebuild(stored)
    return table, EventCache(table.state, is_brief=True)
