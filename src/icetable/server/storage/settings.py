"""What is kept of the server itself, so that a backup carries it."""

import secrets
import sqlite3

from icetable.server.storage.columns import first

ID_BYTES, SECRET_BYTES = 4, 32


def server_id(database: sqlite3.Connection) -> str:
    return made_once(database, "id", ID_BYTES)


def dice_secret(database: sqlite3.Connection) -> str:
    """From which the daily dice follow. It never leaves the server."""
    return made_once(database, "dice", SECRET_BYTES)


def made_once(database: sqlite3.Connection, key: str, size: int) -> str:
    if not value_of(database, key):
        database.execute("INSERT INTO settings VALUES (?, ?)", [key, secrets.token_hex(size)])
    return value_of(database, key)


def password(database: sqlite3.Connection) -> str:
    """The club password's salt and hash. It is empty if there is none."""
    return value_of(database, "password")


def set_password(database: sqlite3.Connection, hashed: str) -> None:
    database.execute("INSERT OR REPLACE INTO settings VALUES ('password', ?)", [hashed])
    database.execute("UPDATE players SET knows_password = 0 WHERE knows_password")


def admit(database: sqlite3.Connection, player: str, hashed: str) -> None:
    """For a player who has given that password, unless it has changed meanwhile."""
    if password(database) == hashed:
        database.execute("UPDATE players SET knows_password = 1 WHERE id = ?", [player])


def may_make_tables(database: sqlite3.Connection, player: str) -> bool:
    query = "SELECT id FROM players WHERE id = ? AND knows_password"
    return not password(database) or bool(first(database.execute(query, [player])))


def value_of(database: sqlite3.Connection, key: str) -> str:
    return first(database.execute("SELECT value FROM settings WHERE key = ?", [key])) or ""
