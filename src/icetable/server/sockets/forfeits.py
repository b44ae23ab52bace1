"""Ending the rated turns whose time is up, at tables that may have nobody at them."""

import asyncio
from contextlib import suppress
from functools import partial

from icetable.core.errors import Error
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import queries
from icetable.table.config import RATED_TURN_SECONDS
from icetable.table.turns import time_up

EVERY_SECONDS = 2
SLEEP_SECONDS = 60  # a longer gap between two checks means that the computer slept
MOST_AT_ONCE = 20


class Forfeits:
    """Nobody loses while the server is down, nor for a turn's time after it is back."""

    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._time = rooms, rooms.services.scheduler.unix_time
        self._awake_since = self._checked_at = self._time()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            with suppress(Error):
                await self.check()

    async def check(self) -> None:
        now = self._time()
        if now - self._checked_at > SLEEP_SECONDS:
            self._awake_since = now
        self._checked_at = now
        if now - self._awake_since >= RATED_TURN_SECONDS:
            for table in self._rooms.services.store.read(queries.forfeits_due, now, MOST_AT_ONCE):
                with suppress(Error):  # it cannot be opened for now
                    await self._rooms.update(table, partial(time_up, unix_time=now))
