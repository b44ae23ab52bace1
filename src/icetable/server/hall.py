"""All of a server's tables: making them, and bringing them back from the store."""

import asyncio
import secrets
import sqlite3
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pydantic import TypeAdapter, ValidationError

from icetable.bots.levels import warm_up
from icetable.core.errors import Error
from icetable.core.game import load_game
from icetable.server.protocol import Setup, Ticket
from icetable.server.room import Room
from icetable.server.scheduler import Scheduler
from icetable.server.seating import seat_players
from icetable.server.store import SavedTable, Store

ID_BYTES = 6
TOKEN_BYTES = 24


class NoSuchTable(Error):
    pass


class Hall:
    def __init__(self, store: Store, scheduler: Scheduler) -> None:
        self._store, self._scheduler = store, scheduler
        self._rooms: dict[str, Room] = {}
        self._compiler = ThreadPoolExecutor(thread_name_prefix="compiler")
        self._compiling: dict[str, asyncio.Future[None]] = {}

    def close(self) -> None:
        self._compiler.shutdown(wait=False, cancel_futures=True)
        for room in self._rooms.values():
            room.close()

    def create(self, setup: Setup) -> Ticket:
        ticket = Ticket(table=secrets.token_hex(ID_BYTES), token=secrets.token_urlsafe(TOKEN_BYTES))
        self._store.add_table(ticket.table, seat_players(setup, ticket.token))
        return ticket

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
            try:
                self._rooms[table] = Room(saved, self._store, self._scheduler)
            except Error as error:
                raise Error(f"this table's saved game is damaged: {error}") from None
        return self._rooms[table]

    async def practise(self, name: str, question: object) -> Mapping[str, Any]:
        game = load_game(name)
        if game.practice is None:
            raise Error(f"{game.about.title} has no practice")
        checked: Any = TypeAdapter(game.practice.question_type).validate_python(question)
        await asyncio.shield(self.prepare(game.name))
        return await asyncio.to_thread(game.practice.answer, checked)

    def _load(self, table: str) -> SavedTable:
        try:
            saved = self._store.load(table)
        except (sqlite3.Error, ValidationError):
            raise Error("this table's saved game is damaged, and cannot be read") from None
        if saved is None:
            raise NoSuchTable("there is no such table on this server")
        return saved
