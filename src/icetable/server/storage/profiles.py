"""Reading a player's games. Each query reads a bounded number of rows, however many there are."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

from icetable.server.storage.columns import CONFIG, RESULT, WAIT
from icetable.server.views.profile import (
    ListedTable,
    OwnBest,
    RatingPoint,
    Rival,
    Totals,
    rules_label,
)

MOST_UNDER_WAY, HISTORY_PAGE, GRAPH_POINTS, MOST_RIVALS, MOST_BESTS = 100, 20, 100, 20, 10

LISTED = """
SELECT player_tables.table_id, player_tables.number, config, wait, result, change
FROM player_tables INDEXED BY {} JOIN tables ON id = player_tables.table_id
    LEFT JOIN ratings USING (table_id, player)
WHERE player = :player AND
"""
UNDER_WAY = f"""{LISTED.format("under_way")} NOT is_over AND NOT is_hidden
ORDER BY is_with_others DESC, player_tables.number DESC LIMIT {MOST_UNDER_WAY}
"""
HISTORY = f"""{LISTED.format("history")} is_over AND player_tables.game = :game
    AND player_tables.number < :before ORDER BY player_tables.number DESC LIMIT {HISTORY_PAGE}
"""
TOTALS = "SELECT game, played, won, level_beaten FROM player_totals WHERE player = ?"
LISTED_GAMES = """
WITH RECURSIVE games (name) AS (
    SELECT min(game) FROM player_tables WHERE player = ?1 AND is_over
    UNION ALL SELECT (
        SELECT min(game) FROM player_tables WHERE player = ?1 AND is_over AND game > games.name
    ) FROM games WHERE name IS NOT NULL
) SELECT name FROM games WHERE name IS NOT NULL
"""
RATINGS = f"""
SELECT number, mean, deviation, change, peak, day FROM ratings WHERE player = ? AND game = ?
ORDER BY number DESC LIMIT {GRAPH_POINTS}
"""
RIVALS = f"""
SELECT coalesce(nullif(name, ''), 'A friend'), won, drawn, lost
FROM rivals JOIN players ON id = rival WHERE player = ? AND game = ?
ORDER BY won + drawn + lost DESC LIMIT {MOST_RIVALS}
"""
BESTS = f"""
SELECT player_bests.category, score, turns, goal_reached, day
FROM player_bests JOIN solo_results USING (table_id) WHERE player = ? AND game = ?
ORDER BY day DESC LIMIT {MOST_BESTS}
"""


def under_way(database: sqlite3.Connection, player: str) -> list[ListedTable]:
    return list(listed(database.execute(UNDER_WAY, {"player": player})))


def history(database: sqlite3.Connection, player: str, game: str, before: int) -> list[ListedTable]:
    """With the latest first."""
    asked = {"player": player, "game": game, "before": before}
    return list(listed(database.execute(HISTORY, asked)))


def listed(rows: Iterable[tuple[str, int, str, str, str, int]]) -> Iterator[ListedTable]:
    for table, number, config, wait, result, change in rows:
        with suppress(ValueError):  # one damaged game must not hide the rest
            yield ListedTable(
                table,
                number,
                CONFIG.validate_json(config),
                WAIT.validate_json(wait or "{}"),
                RESULT.validate_json(result) if result else None,
                change,
            )


def totals(database: sqlite3.Connection, player: str) -> dict[str, Totals]:
    """By game, with each of which the player has a finished table."""
    nothing = Totals(played=0, won=0, level_beaten=0)
    return {game: nothing for (game,) in database.execute(LISTED_GAMES, [player])} | {
        game: Totals(played=played, won=won, level_beaten=level)
        for game, played, won, level in database.execute(TOTALS, [player])
    }


def ratings(database: sqlite3.Connection, player: str, game: str) -> list[RatingPoint]:
    """The latest, in the order in which they were reached."""
    found = reversed(database.execute(RATINGS, [player, game]).fetchall())
    return [
        RatingPoint(
            games=n,
            rating=round(mean),
            deviation=round(spread),
            change=change,
            peak=round(peak),
            day=day,
        )
        for n, mean, spread, change, peak, day in found
    ]


def rivals(database: sqlite3.Connection, player: str, game: str) -> list[Rival]:
    found = database.execute(RIVALS, [player, game])
    return [Rival(name=name, won=won, drawn=drawn, lost=lost) for name, won, drawn, lost in found]


def bests(database: sqlite3.Connection, player: str, game: str) -> list[OwnBest]:
    return [
        OwnBest(rules=rules_label(category), score=score, turns=turns, has_goal=bool(goal), day=day)
        for category, score, turns, goal, day in database.execute(BESTS, [player, game])
    ]
