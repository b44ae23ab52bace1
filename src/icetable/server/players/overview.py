"""What the server's owner sees of it."""

from collections.abc import Collection
from heapq import nlargest

import psutil
from typing_extensions import TypedDict

from icetable.server.limits import MB
from icetable.server.sockets.room import Room
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import players, settings
from icetable.server.storage.data_folder import DataFolder

MOST_LISTED = 100  # of the players, and of the tables

PROCESS = psutil.Process()


class Person(TypedDict):
    handle: str
    name: str
    is_on: bool


class OpenTable(TypedDict):
    table: str
    game: str
    players: list[str]
    steps: int
    pages: int
    is_over: bool


class Load(TypedDict):
    cpu_percent: float  # of one core, since the last look
    memory_mb: int
    pages: int
    people: int
    open_tables: int
    stored_tables: int


class Overview(TypedDict):
    people: list[Person]  # those who are at a table, or else those who were searched for
    tables: list[OpenTable]  # with the most watched first
    load: Load
    last_backup: str  # a time in ISO 8601, or nothing
    has_password: bool
    trouble: str  # why games cannot be saved


def holders_on(rooms: RoomRegistry) -> set[str]:
    return {page.holder for room in rooms for page in room.pages}


def people(rooms: RoomRegistry, on: Collection[str], search: str) -> list[Person]:
    store = rooms.services.store
    rows = (
        store.read(players.named_like, search, MOST_LISTED)
        if search
        else store.read(players.by_ids, list(on))
    )
    found = [Person(handle=row.handle, name=row.name, is_on=row.id in on) for row in rows]
    return sorted(found, key=lambda each: (not each["name"], each["name"].casefold()))[:MOST_LISTED]


def overview(rooms: RoomRegistry, folder: DataFolder, listed: list[Person]) -> Overview:
    store, shown = rooms.services.store, (each for each in rooms if not each.table.config.is_closed)
    return Overview(
        people=listed,
        tables=list(map(open_table, nlargest(MOST_LISTED, shown, lambda room: len(room.pages)))),
        load=Load(
            cpu_percent=PROCESS.cpu_percent(),
            memory_mb=PROCESS.memory_info().rss // MB,
            pages=rooms.services.usage.sockets.total,
            people=len(holders_on(rooms)),
            open_tables=len(rooms),
            stored_tables=store.table_count,
        ),
        last_backup=folder.last_backup(),
        has_password=bool(store.read(settings.password)),
        trouble=store.trouble,
    )


def open_table(room: Room) -> OpenTable:
    table = room.table
    return OpenTable(
        table=table.id,
        game=table.config.game,
        players=table.config.names,
        steps=table.state.steps,
        pages=len(room.pages),
        is_over=table.is_over,
    )
