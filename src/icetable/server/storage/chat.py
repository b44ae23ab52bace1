"""What has been said at each table."""

import sqlite3

import orjson

from icetable.server.limits import MOST_CHAT_LINES
from icetable.server.storage.columns import as_json
from icetable.server.views.update import Line

TRIM = """
DELETE FROM chat WHERE rowid IN (
    SELECT rowid FROM chat WHERE table_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?
)
"""


def add_line(
    database: sqlite3.Connection, table: str, player: str, line: Line, is_public: bool
) -> None:
    row = table, player, as_json(line), is_public
    database.execute("INSERT INTO chat VALUES (?, ?, ?, ?)", row)
    database.execute(TRIM, [table, MOST_CHAT_LINES])


def lines_at(database: sqlite3.Connection, table: str, is_member: bool) -> list[Line]:
    query = "SELECT line FROM chat WHERE table_id = ? AND (is_public OR ?) ORDER BY rowid"
    return [orjson.loads(line) for (line,) in database.execute(query, [table, is_member])]
