"""All of a server's tables: making them, bringing them back from the store, and tidying up."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from icetable.bots.levels import LEVELS, warm_up
from icetable.core.errors import Error
from icetable.core.registry import load_game
from icetable.server import limits
from icetable.server.forms import PlayOn, Setup, Ticket
from icetable.server.header import Header
from icetable.server.room import Room
from icetable.server.scheduler import Scheduler
from icetable.server.seating import seat_players
from icetable.server.sequel import sequel
from icetable.server.store import SavedTable, Store, StoreError
from icetable.server.tokens import hashed, new_table_id, new_token

T = TypeVar("T")

TIDY_EVERY_SECONDS = 60
STEPS_AT_A_TIME = 10  # of an old game's story, before the other tables get a turn
TOO_MANY = "too many tables are being made: try again in a moment"


class NoSuchTable(Error):
    pass


class Hall:
    def __init__(self, store: Store, scheduler: Scheduler, agents: Sequence[str] = ()) -> None:
        self.bots, self.scheduler, self._store = [*LEVELS, *agents], scheduler, store
        self._rooms: dict[str, Room] = {}
        self._compiler = ThreadPoolExecutor(thread_name_prefix="compiler")
        self._compiling: dict[str, asyncio.Future[None]] = {}
        self._new_tables = limits.Allowance(
            limits.NEW_TABLES_AT_ONCE, limits.NEW_TABLES_A_SECOND, scheduler.now
        )
        self._tidying = scheduler.later(TIDY_EVERY_SECONDS, self._tidy)

    def close(self) -> None:
        self._tidying.cancel()
        self._compiler.shutdown(wait=False, cancel_futures=True)
        for room in self._rooms.values():
            room.close()

    def create(self, setup: Setup) -> Ticket:
        self._new_tables.spend(TOO_MANY)
        token = new_token()
        return self._add(token, seat_players(setup, hashed(token), self.bots))

    async def play_on(self, wish: PlayOn) -> Ticket:
        self._new_tables.spend(TOO_MANY)
        token = new_token()
        header, steps = await self.aside(wish.game, partial(sequel, wish, hashed(token)))
        return self._add(token, header, steps)

    def evening_from(self, table: str) -> list[str]:
        """This table, and each that its people have moved on to."""
        tables = [table]
        while following := self._store.next_table(tables[-1]):
            tables.append(following)
        return tables

    def prepare(self, game: str) -> asyncio.Future[None]:
        """Compile a game's rules, once, away from the event loop."""
        if game not in self._compiling:
            job = self._compiler.submit(warm_up, game)
            self._compiling[game] = asyncio.wrap_future(job)
        return self._compiling[game]

    async def room(self, table: str) -> Room:
        """A table's room. The first of each game waits for its rules to compile."""
        if table not in self._rooms:
            saved = self._load(table)
            await asyncio.shield(self.prepare(saved.header.game))
        if table not in self._rooms:  # asked again, as another visitor may have opened it meanwhile
            self._rooms[table] = self._open(saved)
        room = self._rooms[table]
        while (told := len(room.chronicle)) + STEPS_AT_A_TIME < room.state.steps:
            room.chronicle.catch_up(room.state.rewound(told + STEPS_AT_A_TIME))
            await asyncio.sleep(0)
        return room if self._rooms.get(table) is room else await self.room(table)

    async def aside(self, game: str, work: Callable[[], T]) -> T:
        """Do what belongs to no table. All such work together gets one table's share of threads."""
        await asyncio.shield(self.prepare(load_game(game).name))
        done: asyncio.Future[Future[T]] = asyncio.get_running_loop().create_future()
        pending = self.scheduler.in_background("aside", work, done.set_result)
        try:
            return (await done).result()
        finally:
            pending.cancel()

    def _add(self, token: str, header: Header, steps: Sequence[str] = ()) -> Ticket:
        self._store.add_table(table := new_table_id(), header, steps)
        return Ticket(table=table, token=token)

    def _load(self, table: str) -> SavedTable:
        saved = self._store.load(table)
        if saved is None:
            raise NoSuchTable("there is no such table on this server")
        return saved

    def _open(self, saved: SavedTable) -> Room:
        if len(self._rooms) >= limits.MOST_OPEN_TABLES:
            self._close_idle(for_seconds=limits.ABSENT_SECONDS)
        if len(self._rooms) >= limits.MOST_OPEN_TABLES:
            raise limits.LimitReached(f"{limits.MOST_OPEN_TABLES:,} tables are in use: try later")
        for seat in saved.header.seats:
            if seat.bot and seat.bot not in self.bots:
                raise Error(f"this game needs the server to be started with --agent {seat.bot}")
        try:
            return Room(saved, self._store, self.scheduler, self.bots)
        except Error as error:
            raise Error(f"this table's saved game is damaged: {error}") from None

    def _tidy(self) -> None:
        self._tidying = self.scheduler.later(TIDY_EVERY_SECONDS, self._tidy)
        self._close_idle(for_seconds=limits.IDLE_SECONDS)
        with suppress(StoreError):  # they can wait
            self._store.delete_abandoned(in_use=self._rooms)

    def _close_idle(self, for_seconds: float) -> None:
        long_ago = self.scheduler.now() - for_seconds
        for table, room in list(self._rooms.items()):
            emptied = room.visitors.empty_since
            if emptied is not None and emptied <= long_ago and not room.dealer.is_busy:
                self._rooms.pop(table).close()
