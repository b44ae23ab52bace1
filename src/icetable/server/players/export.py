"""All of a player's games as one ZIP file, made while it is sent."""

import io
from collections.abc import AsyncGenerator
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from icetable.core.errors import Error
from icetable.server.players.profiles import profile_for
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import players
from icetable.table.record import file_name, record_as_stored

TABLES_AT_ONCE = 50
LEFT_OUT = "These games are not here:\n\n"


class Pipe(io.RawIOBase):
    """It keeps what is written until that is taken."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self._waiting = bytes(self._waiting), bytearray()
        return taken


async def all_games(rooms: RoomRegistry, player: str, visitor: str) -> AsyncGenerator[bytes, None]:
    """A running game is in it only if anyone may have its record."""
    services, store, pipe = rooms.services, rooms.services.store, Pipe()
    last, left_out = 0, list[str]()

    def add_finished(tables: list[str]) -> list[str]:
        """They need no replay. Gives the rest."""
        rest = []
        for table in tables:
            try:
                if (stored := store.load(table)) and stored.result:
                    record = record_as_stored(stored, stored.result)
                    archive.writestr(file_name(stored.config, table), record)
                else:
                    rest.append(table)
            except Error as error:
                left_out.append(f"{table}: {error}\n")
        return rest

    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        while found := store.read(players.tables_of, player, last, TABLES_AT_ONCE):
            last, work = max(found), partial(add_finished, list(found.values()))
            for table in await services.run_for(visitor, "export", work):
                try:
                    config, record = await rooms.record(table, visitor)
                    archive.writestr(file_name(config, table), record)
                except Error as error:
                    left_out.append(f"{table}: {error}\n")
            yield pipe.take()
        profile = await services.run_for(visitor, "profile", partial(profile_for, store, player))
        archive.writestr("profile.json", orjson.dumps(profile, option=orjson.OPT_INDENT_2))
        if left_out:
            archive.writestr("left-out.txt", LEFT_OUT + "".join(left_out))
    yield pipe.take()
