"""Removing old games, when the owner asks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from icetable.server.storage import queries
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.database import StoreError, advice_on, open_for_writing, version_of
from icetable.server.storage.migrations import MIGRATIONS

TABLES_A_COMMIT = 200  # so that a running server never waits long for the lock

# A series goes as a whole, since its invitations lead from one game to the next.
OLD_GAMES = """
SELECT id, version, iif(json_valid(config), json_extract(config, '$.game'), 'damaged'), changed_on,
    result IS NOT NULL
FROM tables WHERE series IN (
    SELECT series FROM tables GROUP BY series
    HAVING max(changed_on) <= date('now', :age) AND (:unfinished OR count(result) = count(*))
) ORDER BY changed_on
"""


class OldGame(NamedTuple):
    table: str
    version: int
    game: str
    changed_on: str
    is_over: bool


def old_games(folder: DataFolder, days: int, unfinished: bool) -> list[OldGame]:
    with opened(folder) as database:
        found = database.execute(OLD_GAMES, {"age": f"-{days} days", "unfinished": unfinished})
        return list(map(OldGame._make, found))


def remove(folder: DataFolder, games: list[OldGame]) -> int:
    """How many went. One that has changed since it was listed stays."""
    removed, query = 0, "SELECT 1 FROM tables WHERE id = ? AND version = ?"
    with opened(folder) as database:
        for start in range(0, len(games), TABLES_A_COMMIT):
            with database:
                database.execute("BEGIN IMMEDIATE")
                listed = games[start : start + TABLES_A_COMMIT]
                same = [
                    each.table for each in listed if database.execute(query, each[:2]).fetchall()
                ]
                queries.delete_tables(database, same)
            removed += len(same)
    return removed


@contextmanager
def opened(folder: DataFolder) -> Iterator[sqlite3.Connection]:
    path = folder.existing_database()
    try:
        if version_of(path) < len(MIGRATIONS):
            raise StoreError(f"an older icetable wrote {path}: start this one's server on it first")
        with closing(open_for_writing(path)) as database:
            yield database
    except sqlite3.Error as error:
        raise StoreError(f"cannot use {path} ({error}): {advice_on(error)}") from None
