"""All of a server's tables: making them, opening them from the store, and closing idle ones."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf
from typing import TypeVar
from weakref import WeakValueDictionary

from icetable.bots.levels import LEVELS, warm_up
from icetable.core.errors import Error
from icetable.core.registry import load_game
from icetable.server import limits
from icetable.server.jobs.scheduler import Scheduler
from icetable.server.sockets.presence import Presence
from icetable.server.sockets.room import Room
from icetable.server.storage.store import Store
from icetable.server.storage.writer import Done
from icetable.server.views.event_cache import EventCache
from icetable.table import transitions
from icetable.table.caller import Caller
from icetable.table.from_review import PlayOn, played_on
from icetable.table.hints import why_no_record
from icetable.table.record import record_as_stored, record_of
from icetable.table.requests import Setup
from icetable.table.rows import RulesChanged, StoredTable, rebuild
from icetable.table.setup import config_for
from icetable.table.table import Table

T = TypeVar("T")

TIDY_EVERY_SECONDS = 60
SWEEP_EVERY_SECONDS = 24 * 60 * 60  # for tables that never began
TOO_MANY = "too many tables are being made: try again in a moment"


class NoSuchTable(Error):
    def __init__(self) -> None:
        super().__init__("there is no such table on this server")


class RoomRegistry:
    def __init__(self, store: Store, scheduler: Scheduler, agents: Sequence[str] = ()) -> None:
        self.bots, self.scheduler, self.store = [*LEVELS, *agents], scheduler, store
        self._rooms: dict[str, Room] = {}
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._presences: WeakValueDictionary[str, Presence] = WeakValueDictionary()  # by series
        self._compiler = ThreadPoolExecutor(thread_name_prefix="compiler")
        self._compiling: dict[str, asyncio.Future[None]] = {}
        self._new_tables = limits.RateLimit(
            limits.NEW_TABLES_AT_ONCE, limits.NEW_TABLES_A_SECOND, scheduler.now
        )
        self._tidying = scheduler.later(TIDY_EVERY_SECONDS, self._tidy)
        self._swept_at = -inf

    def close(self) -> None:
        self._tidying.cancel()
        self._compiler.shutdown(wait=False, cancel_futures=True)
        for room in self._rooms.values():
            room.runner.set_attended(False)

    async def create(self, setup: Setup, holder: str) -> str:
        self._new_tables.spend(TOO_MANY)
        caller = Caller(holder, bots=self.bots)
        return await self._add(transitions.new_table(config_for(setup, caller), caller.random))

    async def play_on(self, request: PlayOn, holder: str) -> str:
        self._new_tables.spend(TOO_MANY)
        caller = Caller(holder)
        config, steps = await self.off_loop(request.game, partial(played_on, request, caller))
        return await self._add(transitions.new_table(config, caller.random, steps))

    def prepare(self, game: str) -> asyncio.Future[None]:
        """Compile a game's rules, once, away from the event loop."""
        if game not in self._compiling:
            self._compiling[game] = asyncio.wrap_future(self._compiler.submit(warm_up, game))
        return self._compiling[game]

    async def off_loop(self, game: str, work: Callable[[], T], lane: str = "") -> T:
        """Slow work with a game's rules. Without a lane, it shares one with all such work."""
        await asyncio.shield(self.prepare(load_game(game).name))
        done: asyncio.Future[Future[T]] = asyncio.get_running_loop().create_future()
        pending = self.scheduler.in_background(lane, work, done.set_result)
        try:
            return (await done).result()
        finally:
            pending.cancel()

    async def room(self, table: str) -> Room:
        while table not in self._rooms:
            if table not in self._opening:
                self._opening[table] = asyncio.create_task(self._open(table))
                self._opening[table].add_done_callback(partial(self._opened, table))
            await asyncio.shield(self._opening[table])
        return self._rooms[table]

    async def record(self, table: str) -> tuple[StoredTable, str]:
        """It needs no room."""

        def write() -> str:
            try:
                current = rebuild(stored)
            except RulesChanged as error:
                if error.result is None:
                    raise
                return record_as_stored(stored, error.result)
            if reason := why_no_record(current):
                raise Error(reason)
            return record_of(current)

        stored = self._load(table)
        return stored, await self.off_loop(stored.config.game, write)

    async def settle_migrated(self) -> None:
        """Store the results of an older database's games, before their rules can change."""
        for table in self.store.unsettled():
            with suppress(Error):  # its game may be missing for now, or it is damaged
                stored = self._load(table)
                rebuilt = await self.off_loop(stored.config.game, partial(rebuild, stored))
                if table not in self._rooms and table not in self._opening:  # a room settles itself
                    if rows := transitions.settle(rebuilt, 0).rows:
                        await stored_by(partial(self.store.add_rows, rows))
                    await stored_by(partial(self.store.mark_settled, table))

    async def _add(self, table: StoredTable) -> str:
        await stored_by(partial(self.store.add_table, table))
        return table.id

    def _load(self, table: str) -> StoredTable:
        if stored := self.store.load(table):
            return stored
        raise NoSuchTable

    async def _open(self, table: str) -> Room:
        stored = self._load(table)
        for seat in stored.config.seats if stored.result is None else ():
            if seat.bot and seat.bot not in self.bots:
                raise Error(f"this game needs the server to be started with --agent {seat.bot}")
        rebuilt, events = await self.off_loop(stored.config.game, partial(reopen, stored), table)
        if self._load(table).version != stored.version:  # it was settled meanwhile
            return await self._open(table)
        if len(self._rooms) >= limits.MOST_OPEN_TABLES:
            self._close_idle(for_seconds=limits.ABSENT_SECONDS)
        if len(self._rooms) >= limits.MOST_OPEN_TABLES:
            raise limits.LimitReached(f"{limits.MOST_OPEN_TABLES:,} tables are in use: try later")
        presence = self._presences.setdefault(stored.series, Presence(self.scheduler))
        resumed = rebuilt.resumed(self.scheduler.now())
        self._rooms[table] = Room(resumed, events, presence, self.store, self.scheduler, self.bots)
        return self._rooms[table]

    def _opened(self, table: str, opening: asyncio.Task[Room]) -> None:
        del self._opening[table]
        if not opening.cancelled():
            opening.exception()  # which is no news if every page has left

    def _tidy(self) -> None:
        self._tidying = self.scheduler.later(TIDY_EVERY_SECONDS, self._tidy)
        self._close_idle(for_seconds=limits.IDLE_SECONDS)
        if self.scheduler.now() - self._swept_at >= SWEEP_EVERY_SECONDS:
            self._swept_at = self.scheduler.now()
            self.store.delete_abandoned(open_series=self._presences)

    def _close_idle(self, for_seconds: float) -> None:
        long_ago = self.scheduler.now() - for_seconds
        for table, room in list(self._rooms.items()):
            emptied = room.empty_since
            if emptied is not None and emptied <= long_ago and not room.runner.is_busy:
                self._rooms.pop(table).close()


def reopen(stored: StoredTable) -> tuple[Table, EventCache]:
    table = rebuild(stored)
    return table, EventCache(table.state)


async def stored_by(write: Callable[[Done], None]) -> None:
    outcome: asyncio.Future[Error | None] = asyncio.get_running_loop().create_future()
    write(outcome.set_result)
    if failure := await asyncio.shield(outcome):
        raise failure
