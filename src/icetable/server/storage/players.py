"""Players' rows: who holds which token, and what they have chosen."""

import sqlite3
from dataclasses import replace
from typing import NamedTuple

from icetable.server.storage import credit, queries
from icetable.server.storage.columns import CONFIG, RESULT, as_json, first

COLUMNS = "id, handle, name, is_public, knows_password"
WITH_TOKEN = """
SELECT id, ?1 IN (token, coalesce(next_token, '')) FROM players
WHERE id = ?1 OR token = ?1 OR next_token = ?1
"""
UNCLAIMED = """
SELECT holder, id FROM unclaimed JOIN tables USING (series)
WHERE holder IN (SELECT value FROM json_each(?))
"""
OWN_ROWS = (
    *("player_tables", "player_totals", "player_bests", "rivals", "ratings", "chat"),
    *("solvers", "first_tries", "mistakes", "daily_games"),
)


class PlayerRow(NamedTuple):
    id: str
    handle: str = ""
    """It names their profile in a link. It is empty until they have a row."""
    name: str = ""
    is_public: bool = False
    knows_password: bool = False


def holder_of(database: sqlite3.Connection, token_hash: str) -> str | None:
    """A player's id. A new token is a new player, and one that was replaced is nobody."""
    for player, is_current in database.execute(WITH_TOKEN, [token_hash]).fetchall():
        return str(player) if is_current else None
    return token_hash


def by_id(database: sqlite3.Connection, player: str) -> PlayerRow:
    found = database.execute(f"SELECT {COLUMNS} FROM players WHERE id = ?", [player]).fetchall()
    return PlayerRow(*found[0]) if found else PlayerRow(player)


def by_handle(database: sqlite3.Connection, handle: str) -> PlayerRow | None:
    query = f"SELECT {COLUMNS} FROM players WHERE handle = ?"
    return next(map(PlayerRow._make, database.execute(query, [handle]).fetchall()), None)


def by_ids(database: sqlite3.Connection, players: list[str]) -> list[PlayerRow]:
    query = f"SELECT {COLUMNS} FROM players WHERE id IN (SELECT value FROM json_each(?))"
    return list(map(PlayerRow._make, database.execute(query, [as_json(players)])))


def named_like(database: sqlite3.Connection, part: str, most: int) -> list[PlayerRow]:
    query = f"SELECT {COLUMNS} FROM players WHERE instr(lower(name), lower(?)) LIMIT ?"
    return list(map(PlayerRow._make, database.execute(query, [part, most])))


def count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM players").fetchall()[0][0])


def add(database: sqlite3.Connection, player: str) -> None:
    database.execute(credit.ADD_PLAYER, [player])


def set_choices(database: sqlite3.Connection, player: str, name: str, is_public: bool) -> None:
    change = "UPDATE players SET name = ?, is_public = ? WHERE id = ?"
    database.execute(change, [name, is_public, player])


def offer_token(database: sqlite3.Connection, player: str, token_hash: str) -> None:
    """The present one works until this one has arrived, so a lost answer locks nobody out."""
    database.execute("UPDATE players SET next_token = ? WHERE id = ?", [token_hash, player])


def confirm_token(database: sqlite3.Connection, token_hash: str) -> None:
    change = "UPDATE players SET token = next_token, next_token = NULL WHERE next_token = ?"
    database.execute(change, [token_hash])


def unclaimed_tables(database: sqlite3.Connection, holders: list[str]) -> dict[str, list[str]]:
    """For each of these that is the hash of a release's token, the tables of its series."""
    tables: dict[str, list[str]] = {}
    for holder, table in database.execute(UNCLAIMED, [as_json(holders)]):
        tables.setdefault(holder, []).append(table)
    return tables


def claim(database: sqlite3.Connection, holder: str, player: str) -> None:
    """Once its tables have gone to the player."""
    if database.execute("DELETE FROM unclaimed WHERE holder = ?", [holder]).rowcount:
        credit.merge(database, holder, player)
        delete(database, holder)


def tables_of(database: sqlite3.Connection, player: str, after: int, most: int) -> dict[int, str]:
    """By their numbers, in the order in which they were made."""
    query = "SELECT number, table_id FROM player_tables WHERE player = ? AND number > ?"
    return dict(database.execute(f"{query} ORDER BY number LIMIT ?", [player, after, most]))


def unfinished_with_others(database: sqlite3.Connection, player: str) -> list[str]:
    query = "SELECT table_id FROM player_tables WHERE player = ? AND NOT is_over AND is_with_others"
    return [table for (table,) in database.execute(query, [player])]


def hide(database: sqlite3.Connection, player: str, table: str, is_hidden: bool) -> None:
    change = "UPDATE player_tables SET is_hidden = ? WHERE table_id = ? AND player = ?"
    database.execute(change, [is_hidden, table, player])


def forget_tables(database: sqlite3.Connection, tables: list[str]) -> None:
    """Once a player has gone from them: those that nobody has left go, and the rest lose a name."""
    query = "SELECT config, result FROM tables WHERE id = ? AND result IS NOT NULL"
    for table in tables:
        database.execute("DELETE FROM solo_results WHERE table_id = ?", [table])
        for config_text, result_text in database.execute(query, [table]).fetchall():
            config, result = CONFIG.validate_json(config_text), RESULT.validate_json(result_text)
            names = tuple(seat.credits for seat in config.seats)
            gone = (old for old in result.names if old not in names)
            ending = "" if any(old in result.ending for old in gone) else result.ending
            renamed = RESULT.dump_json(replace(result, names=names, ending=ending)).decode()
            database.execute("UPDATE tables SET result = ? WHERE id = ?", [renamed, table])
    listed = "SELECT table_id FROM player_tables WHERE table_id = ?"
    unused = [table for table in tables if not first(database.execute(listed, [table]))]
    queries.delete_tables(database, unused)


def delete(database: sqlite3.Connection, player: str) -> None:
    for name in OWN_ROWS:
        database.execute(f"DELETE FROM {name} WHERE player = ?", [player])
    database.execute("DELETE FROM rivals WHERE rival = ?", [player])
    database.execute("DELETE FROM players WHERE id = ?", [player])
