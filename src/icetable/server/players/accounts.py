"""Making, moving and deleting players, and the club password."""

import asyncio
from contextlib import suppress
from functools import partial

from typing_extensions import TypedDict

from icetable.core.errors import Error
from icetable.core.text.words import normalized
from icetable.server import limits
from icetable.server.refusals import Forbidden
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import players, settings
from icetable.server.storage.database import StoreError
from icetable.server.tokens import (
    SHORTEST_TOKEN,
    hashed,
    is_password,
    new_token,
    password_hash,
)
from icetable.table.seat import checked_name
from icetable.table.seat_changes import hand_over, without_player
from icetable.table.turns import withdraw

TABLES_AT_ONCE = 100


class Me(TypedDict):
    name: str
    handle: str  # empty until they have played
    is_public: bool
    needs_password: bool


class Accounts:
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._services, self._store = rooms, rooms.services, rooms.services.store

    def player_with(self, token: str | None) -> str | None:
        if token is None or len(token) < SHORTEST_TOKEN:
            return None
        return self._store.read(players.holder_of, hashed(token))

    def me(self, player: str) -> Me:
        row = self._store.read(players.by_id, player)
        return Me(
            name=row.name,
            handle=row.handle,
            is_public=bool(row.is_public),
            needs_password=not self._store.read(settings.may_make_tables, player),
        )

    def linked(self, key: str) -> Me:
        """The player whose private link has this key."""
        player = self.player_with(key)
        if player is None or not (found := self.me(player))["handle"]:
            raise Forbidden(
                "that private link has been replaced, or its player is deleted or on another server"
            )
        return found

    async def make(self, player: str, visitor: str) -> None:
        """Unless they have a row already, as everyone has who has sat at a table."""
        if not self._store.read(players.by_id, player).handle:
            self._services.usage.count_new_table(visitor)
            count = partial(self._store.read, players.count)
            if await self._services.run_for(visitor, "count", count) >= limits.MOST_PLAYERS:
                raise limits.LimitReached(f"this server keeps {limits.MOST_PLAYERS:,} players")
            await self._services.write(players.add, player)

    async def edit(self, player: str, name: str, is_public: bool, visitor: str) -> None:
        name = checked_name(name)
        await self.make(player, visitor)
        await self._services.write(players.set_choices, player, name, is_public)

    async def offer_token(self, player: str, visitor: str) -> str:
        await self.make(player, visitor)
        await self._services.write(players.offer_token, player, hashed(token := new_token()))
        return token

    async def confirm_token(self, player: str, token: str) -> None:
        """The earlier link stops working, and so does each other browser that has used it."""
        await self._services.write(players.confirm_token, hashed(token))
        self._rooms.reconnect(player)

    async def claim(self, player: str, tokens: list[str]) -> list[str]:
        """The seats that a browser holds from the release join its player. Gives those tokens."""
        by_hash = {hashed(token): token for token in tokens}
        found = self._store.read(players.unclaimed_tables, list(by_hash.keys() - {player}))

        for holder, tables in found.items():
            moved = partial(hand_over, old=holder, new=player)
            readable = filter(self._can_be_read, tables)
            await asyncio.gather(*(self._rooms.amend(table, moved) for table in readable))
            await self._services.write(players.claim, holder, player)
        return [by_hash[holder] for holder in found]

    async def delete(self, player: str) -> None:
        """Running games are resigned. If it is cut off, it can be asked for again."""
        for table in self._store.read(players.unfinished_with_others, player):
            with suppress(Error):  # it cannot be played on in any case
                await self._rooms.update(table, partial(withdraw, holder=player))
        last, leave = 0, partial(without_player, holder=player)
        while found := self._store.read(players.tables_of, player, last, TABLES_AT_ONCE):
            last, tables = max(found), list(filter(self._can_be_read, found.values()))
            await asyncio.gather(*(self._rooms.amend(table, leave) for table in tables))
            await self._services.write(players.forget_tables, tables)
            self._rooms.drop_deleted(tables)
        await self._services.write(players.delete, player)
        self._rooms.reconnect(player)

    async def give_password(self, player: str, given: str, visitor: str) -> None:
        self._services.usage.count_password_try(visitor)
        if known := self._store.read(settings.password):
            check = partial(is_password, given, known)
            if not await self._services.run_for(visitor, "password", check):
                raise Forbidden("that is not the club password")
            await self.make(player, visitor)
            await self._services.write(settings.admit, player, known)

    async def set_password(self, owner: str, password: str, visitor: str) -> None:
        """An empty one lets anyone make tables. Everyone but the owner has to give a new one."""
        work = partial(password_hash, password)
        known = await self._services.run_for(visitor, "password", work)
        await self.make(owner, visitor)
        await self._services.write(settings.set_password, known if normalized(password) else "")
        await self._services.write(settings.admit, owner, known)

    def _can_be_read(self, table: str) -> bool:
        try:
            return self._store.outline(table) is not None
        except StoreError:
            return False
