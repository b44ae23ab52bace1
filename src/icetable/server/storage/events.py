"""Club nights. Each is one JSON document, beside the results that its tables have reported."""

import sqlite3
from collections.abc import Collection, Sequence

import orjson

from icetable.server.storage import credit, queries
from icetable.server.storage.columns import first
from icetable.table.rows import StoredTable

STAMP = """
SELECT json_extract(event, '$.version') || '.'
    || (SELECT count(*) FROM event_results WHERE event_results.event = id)
FROM events WHERE id = ?
"""
OF_PLAYER = """
SELECT events.event FROM event_players JOIN events ON events.id = event_players.event
WHERE player = ? ORDER BY events.rowid DESC LIMIT ?
"""


def read(database: sqlite3.Connection, event: str) -> str | None:
    return first(database.execute("SELECT event FROM events WHERE id = ?", [event]))


def write(
    database: sqlite3.Connection,
    event: str,
    document: str,
    players: Collection[str],
    new_tables: Sequence[StoredTable],
) -> None:
    """A round and its tables are stored together, or not at all."""
    change = "INSERT INTO events VALUES (?, ?) ON CONFLICT DO UPDATE SET event = excluded.event"
    database.execute(change, [event, document])
    database.execute("DELETE FROM event_players WHERE event = ?", [event])
    database.executemany(credit.ADD_PLAYER, [(each,) for each in players])
    database.executemany("INSERT INTO event_players VALUES (?, ?)", [(p, event) for p in players])
    for table in new_tables:
        queries.add_table(database, table)


def results(database: sqlite3.Connection, event: str) -> dict[str, tuple[int, ...]]:
    """The places, by table."""
    found = database.execute("SELECT table_id, places FROM event_results WHERE event = ?", [event])
    return {table: tuple(orjson.loads(places)) for table, places in found}


def stamp(database: sqlite3.Connection, event: str) -> str | None:
    """It changes whenever the event or its results do."""
    return first(database.execute(STAMP, [event]))


def of_player(database: sqlite3.Connection, player: str, most: int) -> list[str]:
    """The documents, with the latest first."""
    return [document for (document,) in database.execute(OF_PLAYER, [player, most])]


def count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM events").fetchall()[0][0])
