"""Who has played each day's game, and their scores."""

import sqlite3
from datetime import date
from typing import NamedTuple

from icetable.server.storage import queries
from icetable.table.daily import ONE_DAY
from icetable.table.rows import StoredTable

BOARD = """
SELECT player, name, score FROM daily_games WHERE game = ? AND day = ? AND score IS NOT NULL
ORDER BY score DESC, rowid LIMIT ?
"""
RANK = """
SELECT count(score), 1 + count(nullif(score > ?, 0)) FROM daily_games WHERE game = ? AND day = ?
"""
DAYS_PLAYED = """
SELECT day FROM daily_games WHERE player = ? AND game = ? AND day <= ? AND score IS NOT NULL
ORDER BY day DESC
"""


class DailyGame(NamedTuple):
    table: str
    score: int | None
    """None until it is over, and if that was after its day."""


def game_of(database: sqlite3.Connection, player: str, game: str, day: date) -> DailyGame | None:
    query = "SELECT table_id, score FROM daily_games WHERE player = ? AND game = ? AND day = ?"
    found = database.execute(query, [player, game, str(day)]).fetchall()
    return DailyGame(*found[0]) if found else None


def begin(database: sqlite3.Connection, player: str, table: StoredTable) -> None:
    """Unless the player has begun that day's already."""
    config, [seat] = table.config, table.config.seats
    row = player, config.game, str(config.day), table.id, seat.name if seat.is_named else ""
    add = "INSERT OR IGNORE INTO daily_games VALUES (?, ?, ?, ?, ?, NULL)"
    if database.execute(add, row).rowcount:
        queries.add_table(database, table)


def board(
    database: sqlite3.Connection, game: str, day: date, most: int
) -> list[tuple[str, str, int]]:
    """The best players, with their names and scores."""
    return database.execute(BOARD, [game, str(day), most]).fetchall()


def count_and_rank(
    database: sqlite3.Connection, game: str, day: date, score: int
) -> tuple[int, int]:
    [(count, rank)] = database.execute(RANK, [score, game, str(day)]).fetchall()
    return count, rank


def streak(database: sqlite3.Connection, player: str, game: str, today: date) -> int:
    """Days in a row. It is not broken until today has been missed."""
    days = {day for (day,) in database.execute(DAYS_PLAYED, [player, game, str(today)])}
    last, length = today if str(today) in days else today - ONE_DAY, 0
    while str(last - length * ONE_DAY) in days:
        length += 1
    return length
