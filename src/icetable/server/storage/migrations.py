"""The database's schema, as the steps that build it. A released step is never edited."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeAlias

from icetable.core.views import JsonObject

Migration: TypeAlias = tuple[str | Callable[[sqlite3.Connection], None], ...]


def convert_version_2_tables(database: sqlite3.Connection) -> None:
    """Its headers and clocks were JSON of another shape. A damaged one is left as it is."""
    earlier = dict(database.execute("SELECT id, follows FROM tables").fetchall())
    series: dict[str, str] = {}
    for table, header, pace, clock in database.execute(
        "SELECT id, config, pace, clock FROM tables ORDER BY rowid"
    ).fetchall():
        series[table] = series.get(earlier[table], table)
        database.execute("UPDATE tables SET series = ? WHERE id = ?", (series[table], table))
        log = database.execute("SELECT step FROM steps WHERE table_id = ? ORDER BY number", [table])
        with suppress(ValueError, LookupError, TypeError):
            steps = 0
            for (line,) in log:
                steps = int(line.split()[-1]) if line.startswith("#") else steps + 1
            config = config_of_header(json.loads(header), pace, steps)
            change = "UPDATE tables SET config = ?, clock = ? WHERE id = ?"
            database.execute(change, (json.dumps(config), clock and converted_clock(clock), table))


def config_of_header(header: JsonObject, pace: str, steps: int) -> dict[str, object]:
    host, seats = header.get("host"), header["seats"]
    hosts_seats = [number for number, seat in enumerate(seats) if seat.get("holder") == host]
    return {
        **{key: header[key] for key in ("game", "options", "settings", "day")},
        "rules_version": 1,
        "host": host,
        "pace": pace,
        "games_before": header.get("games_before", 0),
        "inherited_steps": header.get("head_start", 0),
        "seats": [converted_seat(seat, n, hosts_seats, steps) for n, seat in enumerate(seats)],
    }


def converted_seat(seat: JsonObject, number: int, hosts: list[int], steps: int) -> object:
    player, kept = seat["player"], ("holder", "key", "stand_in", "resigned", "hints_taken", "wins")
    is_named = player["name"] != "You"
    stint = {"name": "Medium bot", "start": steps, "is_stand_in": True}
    return {
        **{key: seat[key] for key in kept if key in seat},
        "name": player["name"] if is_named else f"Player {number + 1}",
        "is_named": is_named,
        "bot": player.get("bot"),
        "stints": [stint] if seat.get("stand_in") else [],
        "hints_allowed_by": hosts if player.get("hints") else [],
        "secrets_seen": max(steps - 1, 0),  # only the last step's can still be waiting
    }


def converted_clock(text: str) -> str:
    clock = json.loads(text)
    return json.dumps(clock | {"turn_used": clock["used"] - clock.pop("turn_began")})


MIGRATIONS: tuple[Migration, ...] = (
    (
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY,
            header TEXT NOT NULL,
            pace TEXT NOT NULL,
            clock TEXT
        )""",
        """CREATE TABLE steps (
            table_id TEXT NOT NULL REFERENCES tables,
            number INTEGER NOT NULL,
            step TEXT NOT NULL,
            PRIMARY KEY (table_id, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE solo_results (
            table_id TEXT PRIMARY KEY REFERENCES tables,
            league TEXT NOT NULL,
            name TEXT NOT NULL,
            score INTEGER NOT NULL,
            turns INTEGER NOT NULL,
            seconds REAL,
            day TEXT NOT NULL
        )""",
        "CREATE INDEX best_first ON solo_results (league, score DESC, seconds, turns)",
    ),
    (
        "ALTER TABLE tables ADD COLUMN follows TEXT REFERENCES tables",
        "CREATE UNIQUE INDEX one_next_game ON tables (follows)",
        "ALTER TABLE tables ADD COLUMN seated_on TEXT",
        "UPDATE tables SET seated_on = date('now')",
        "CREATE INDEX oldest_first ON tables (seated_on)",
        "ALTER TABLE solo_results ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0",
    ),
    (
        "ALTER TABLE tables RENAME COLUMN header TO config",
        "ALTER TABLE tables ADD COLUMN version INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE tables ADD COLUMN result TEXT",
        "ALTER TABLE tables ADD COLUMN series TEXT",
        convert_version_2_tables,
        "ALTER TABLE tables DROP COLUMN pace",
        "CREATE INDEX by_series ON tables (series)",
        "DROP INDEX oldest_first",
        "ALTER TABLE tables RENAME COLUMN seated_on TO changed_on",
        "UPDATE tables SET changed_on = date('now') WHERE id IN (SELECT table_id FROM steps)",
        # To know which games are over takes their rules, so the server goes through these later.
        "CREATE TABLE unsettled (table_id TEXT PRIMARY KEY) WITHOUT ROWID",
        "INSERT INTO unsettled SELECT id FROM tables",
        "ALTER TABLE solo_results RENAME COLUMN league TO category",
        "ALTER TABLE solo_results ADD COLUMN goal_reached INTEGER",
        "UPDATE solo_results SET name = '' WHERE name = 'You'",
    ),
    (
        "ALTER TABLE tables ADD COLUMN wait TEXT",
        "ALTER TABLE tables ADD COLUMN forfeit_at REAL",
        "CREATE INDEX next_forfeit ON tables (forfeit_at) WHERE forfeit_at IS NOT NULL",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # A player's id is the hash of their first token. `token` is that of their present one.
        """CREATE TABLE players (
            id TEXT PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            next_token TEXT UNIQUE,
            handle TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
            name TEXT NOT NULL DEFAULT '',
            is_public INTEGER NOT NULL DEFAULT 0,
            knows_password INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE player_tables (
            player TEXT NOT NULL,
            table_id TEXT NOT NULL,
            game TEXT NOT NULL,
            number INTEGER NOT NULL,
            name TEXT NOT NULL,
            is_over INTEGER NOT NULL,
            is_with_others INTEGER NOT NULL,
            is_hidden INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (table_id, player)
        )""",
        "CREATE INDEX by_player ON player_tables (player, number)",
        "CREATE INDEX history ON player_tables (player, game, number) WHERE is_over",
        """CREATE INDEX under_way ON player_tables (player, is_with_others, number)
            WHERE NOT is_over AND NOT is_hidden""",
        """CREATE TABLE player_totals (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            played INTEGER NOT NULL,
            won INTEGER NOT NULL,
            level_beaten INTEGER NOT NULL,
            PRIMARY KEY (player, game)
        )""",
        """CREATE TABLE rivals (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            rival TEXT NOT NULL,
            won INTEGER NOT NULL,
            drawn INTEGER NOT NULL,
            lost INTEGER NOT NULL,
            PRIMARY KEY (player, game, rival)
        )""",
        "CREATE INDEX by_rival ON rivals (rival)",
        """CREATE TABLE player_bests (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            category TEXT NOT NULL,
            table_id TEXT NOT NULL,
            merit INTEGER NOT NULL,
            PRIMARY KEY (player, game, category)
        )""",
        """CREATE TABLE ratings (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            number INTEGER NOT NULL,
            table_id TEXT NOT NULL,
            mean REAL NOT NULL,
            deviation REAL NOT NULL,
            change INTEGER NOT NULL,
            peak REAL NOT NULL,
            day TEXT NOT NULL DEFAULT (date('now')),
            PRIMARY KEY (player, game, number),
            UNIQUE (table_id, player)
        )""",
        """CREATE TABLE chat (
            table_id TEXT NOT NULL,
            player TEXT NOT NULL,
            line TEXT NOT NULL,
            is_public INTEGER NOT NULL
        )""",
        "CREATE INDEX chat_at ON chat (table_id)",
        "CREATE INDEX chat_by ON chat (player)",
        "CREATE TABLE events (id TEXT PRIMARY KEY, event TEXT NOT NULL)",
        """CREATE TABLE event_players (
            player TEXT NOT NULL,
            event TEXT NOT NULL,
            PRIMARY KEY (player, event)
        )""",
        "CREATE INDEX by_event ON event_players (event)",
        """CREATE TABLE event_results (
            event TEXT NOT NULL,
            table_id TEXT NOT NULL,
            places TEXT NOT NULL,
            PRIMARY KEY (event, table_id)
        )""",
        # Until now a browser had a token for each series. These wait for it to bring them.
        """CREATE TABLE unclaimed (
            holder TEXT NOT NULL,
            series TEXT NOT NULL,
            PRIMARY KEY (holder, series)
        )""",
        """INSERT OR IGNORE INTO unclaimed
            SELECT node.atom, series
            FROM tables, json_tree(iif(json_valid(config), config, '{}')) AS node
            WHERE node.key IN ('host', 'holder') AND node.atom IS NOT NULL""",
    ),
    (
        """CREATE TABLE puzzle_ratings (
            puzzle TEXT PRIMARY KEY,
            mean REAL NOT NULL,
            deviation REAL NOT NULL
        )""",
        """CREATE TABLE solvers (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            mean REAL NOT NULL,
            deviation REAL NOT NULL,
            solved INTEGER NOT NULL,
            PRIMARY KEY (player, game)
        )""",
        """CREATE TABLE first_tries (
            player TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            is_solved INTEGER NOT NULL,
            change INTEGER NOT NULL,
            PRIMARY KEY (player, puzzle)
        )""",
        # A solved one stays, with no time, so that another review does not bring it back.
        """CREATE TABLE mistakes (
            id TEXT PRIMARY KEY,
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            due_at REAL
        )""",
        "CREATE INDEX mistakes_due ON mistakes (player, due_at)",
        """CREATE TABLE daily_games (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            day TEXT NOT NULL,
            table_id TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            score INTEGER,
            PRIMARY KEY (player, game, day)
        )""",
        "CREATE INDEX daily_board ON daily_games (game, day, score DESC)",
    ),
)


def migrate(database: sqlite3.Connection, start: int, stop: int | None = None) -> None:
    """From one version to another, by default the latest: all the way, or not at all."""
    migrations = MIGRATIONS[start:stop]
    with database:
        database.execute("BEGIN IMMEDIATE")
        for step in (step for migration in migrations for step in migration):
            database.execute(step) if isinstance(step, str) else step(database)
        database.execute(f"PRAGMA user_version = {start + len(migrations)}")


def bring_up_to_date(database: sqlite3.Connection, path: Path, version: int) -> None:
    """A copy is left for the release that wrote it."""
    if 0 < version < len(MIGRATIONS):
        with closing(sqlite3.connect(path.with_suffix(f".v{version}.sqlite"))) as copy:
            database.backup(copy)
    if version < len(MIGRATIONS):
        migrate(database, version)
