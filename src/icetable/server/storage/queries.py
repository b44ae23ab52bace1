"""Tables to and from rows of SQLite."""

import sqlite3
from dataclasses import asdict
from itertools import compress
from typing import NamedTuple

import orjson

from icetable.server.storage import credit
from icetable.server.storage.columns import CLOCK, CONFIG, RESULT, WAIT, as_json, first
from icetable.server.storage.database import StoreError
from icetable.table.config import Config
from icetable.table.results import SoloScore
from icetable.table.rows import Rows, StoredTable
from icetable.table.table import Wait

BESTS_SHOWN = 5

READ_TABLE = """
SELECT series, config, clock, wait, version, result, follows,
    (SELECT id FROM tables AS next WHERE next.follows = tables.id),
    (SELECT json_group_array(step)
        FROM (SELECT step FROM steps WHERE table_id = id ORDER BY number)),
    (SELECT coalesce(max(number) + 1, 0) FROM steps WHERE table_id = id)
FROM tables WHERE id = ?
"""
ADD_TABLE = """
INSERT INTO tables (id, series, config, follows, changed_on) VALUES (?, ?, ?, ?, date('now'))
"""
OUTLINE = """
SELECT config, wait, version, result IS NOT NULL,
    (SELECT coalesce(max(number) + 1, 0) FROM steps WHERE table_id = id)
FROM tables WHERE id = ?
"""
# Each of these three takes all the changes of a commit, as JSON. A statement for each would wait
# its turn for the GIL.
VERSIONS = """
SELECT json_group_object(id, version) FROM tables WHERE id IN (SELECT value FROM json_each(?))
"""
UPDATE_TABLES = """
UPDATE tables SET version = version + 1, changed_on = date('now'),
    config = coalesce(json_extract(value, '$[1]'), config),
    clock = coalesce(json_extract(value, '$[2]'), clock),
    result = coalesce(result, json_extract(value, '$[3]')),
    wait = coalesce(json_extract(value, '$[4]'), wait),
    forfeit_at = json_extract(value, '$[5]')
FROM json_each(?) WHERE tables.id = json_extract(value, '$[0]')
"""
ADD_STEPS = """
INSERT INTO steps
SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM json_each(?)
"""
ADD_SOLO_SCORE = """
INSERT INTO solo_results
    (table_id, category, name, score, turns, seconds, day, hinted, goal_reached)
VALUES (:table, :category, :name, :score, :turns, :seconds, :day, :hinted, :goal_reached)
ON CONFLICT DO UPDATE SET category = :category, goal_reached = :goal_reached
"""
# With a goal, the fewest turns come first, and a game that missed it is no best.
BESTS = f"""
SELECT table_id, category, name, score, turns, seconds, day, hinted, goal_reached FROM solo_results
WHERE category = ? AND goal_reached IS NOT 0
ORDER BY goal_reached IS NULL, goal_reached * turns, score DESC, hinted, seconds, turns, rowid
LIMIT {BESTS_SHOWN}
"""
NEVER_BEGUN = """
SELECT id, series FROM tables
WHERE NOT EXISTS (SELECT 1 FROM steps WHERE table_id = id) AND json_valid(config)
    AND json_extract(config, '$.event') IS NULL
    AND julianday('now') - julianday(changed_on)
        > ? + 1 + coalesce(json_extract(config, '$.days_a_turn'), 0)
"""
DAMAGED = "this table's saved game is damaged, and cannot be read"


class Outline(NamedTuple):
    """What is quick to read of a table, however long its game."""

    config: Config
    wait: Wait
    version: int
    is_over: bool
    log_length: int


def read_outline(database: sqlite3.Connection, table: str) -> Outline | None:
    for config, wait, *rest in database.execute(OUTLINE, [table]).fetchall():
        try:
            return Outline(CONFIG.validate_json(config), WAIT.validate_json(wait or "{}"), *rest)
        except ValueError:
            raise StoreError(DAMAGED) from None
    return None


def read_table(database: sqlite3.Connection, table: str) -> StoredTable | None:
    found = database.execute(READ_TABLE, [table]).fetchall()
    if not found:
        return None
    [(series, config, clock, wait, version, result, follows, next_table, log, lines)] = found
    try:
        stored = StoredTable(
            id=table,
            series=series,
            config=CONFIG.validate_json(config),
            log=list(map(str, orjson.loads(log))),
            clock=CLOCK.validate_json(clock or "{}"),
            wait=WAIT.validate_json(wait or "{}"),
            version=version,
            result=RESULT.validate_json(result) if result else None,
            follows=follows,
            next_table=next_table,
        )
        is_whole = len(stored.steps) <= len(stored.log) == lines
    except ValueError:
        is_whole = False
    if not is_whole:
        raise StoreError(DAMAGED)
    return stored


def add_table(database: sqlite3.Connection, table: StoredTable) -> None:
    config = CONFIG.dump_json(table.config).decode()
    database.execute(ADD_TABLE, (table.id, table.series, config, table.follows))
    database.execute(ADD_STEPS, [as_json([(table.id, *line) for line in enumerate(table.log)])])
    credit.list_table(database, table.id)


def add_rows(database: sqlite3.Connection, changes: list[Rows]) -> list[bool]:
    """Whether each was stored: only if its table still has the version that it was made from."""
    [(found,)] = database.execute(VERSIONS, [as_json([rows.table for rows in changes])]).fetchall()
    versions = orjson.loads(found)
    is_current = [versions.pop(rows.table, None) == rows.version for rows in changes]
    current = list(compress(changes, is_current))
    database.execute(UPDATE_TABLES, [as_json(list(map(changed_columns, current)))])
    lines = [(rows.table, *rows.log_line) for rows in current if rows.log_line]
    database.execute(ADD_STEPS, [as_json(lines)])
    for rows in current:
        if rows.solo_score:
            database.execute(ADD_SOLO_SCORE, {"table": rows.table, **asdict(rows.solo_score)})
        if rows.is_reseated or rows.result:
            credit.list_table(database, rows.table)
        if rows.result:
            credit.count_result(database, rows.table, rows.solo_score, rows.made_at)
        if rows.new_table:
            add_table(database, rows.new_table)
    return is_current


def changed_columns(rows: Rows) -> tuple[str | float | None, ...]:
    return (
        rows.table,
        CONFIG.dump_json(rows.config).decode() if rows.config else None,
        CLOCK.dump_json(rows.clock).decode() if rows.clock else None,
        RESULT.dump_json(rows.result).decode() if rows.result else None,
        WAIT.dump_json(rows.wait).decode() if rows.wait else None,
        rows.forfeit_at,
    )


def delete_tables(database: sqlite3.Connection, tables: list[str]) -> None:
    """Their solo scores stay, and all that they have counted towards."""
    ids = [(table,) for table in tables]
    for name in ("steps", "unsettled", "player_tables", "chat"):
        database.executemany(f"DELETE FROM {name} WHERE table_id = ?", ids)
    database.executemany("DELETE FROM tables WHERE id = ?", ids)


def mark_settled(database: sqlite3.Connection, table: str) -> None:
    database.execute("DELETE FROM unsettled WHERE table_id = ?", [table])


def unsettled(database: sqlite3.Connection) -> list[str]:
    return [table for (table,) in database.execute("SELECT table_id FROM unsettled")]


def table_count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM tables").fetchall()[0][0])


def latest_of_series(database: sqlite3.Connection, table: str) -> str | None:
    query = "SELECT id FROM tables WHERE series = (SELECT series FROM tables WHERE id = ?)"
    return first(database.execute(f"{query} ORDER BY rowid DESC LIMIT 1", [table]))


def forfeits_due(database: sqlite3.Connection, unix_time: float, most: int) -> list[str]:
    query = "SELECT id FROM tables WHERE forfeit_at <= ? ORDER BY random() LIMIT ?"
    return [table for (table,) in database.execute(query, [unix_time, most])]


def never_begun(database: sqlite3.Connection, days: int) -> dict[str, str]:
    """The series of each table that has no step, and has not changed for so long, and a turn."""
    return dict(database.execute(NEVER_BEGUN, [days]))


def bests(database: sqlite3.Connection, category: str) -> dict[str, SoloScore]:
    """By their tables, with the best first."""
    return {table: SoloScore(*score) for table, *score in database.execute(BESTS, [category])}
