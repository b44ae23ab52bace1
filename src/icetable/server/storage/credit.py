"""What a table means to its players: their lists, totals, bests and ratings.

All of it is written in the same commit as the table's own change, and so exactly once.
"""

import sqlite3
from itertools import permutations

from icetable.server.storage.columns import CONFIG, RESULT, as_json
from icetable.table.config import Config
from icetable.table.daily import closes_at
from icetable.table.ratings import Rating, bots_rating, first_rating, rated
from icetable.table.results import Result, SoloScore, level_beaten
from icetable.table.seat import DELETED

ADD_PLAYER = "INSERT OR IGNORE INTO players (id, token) VALUES (?1, ?1)"
LIST = """
INSERT INTO player_tables (player, table_id, game, number, name, is_over, is_with_others)
VALUES (:player, :table, :game, :number, :name, :is_over, :is_with_others)
ON CONFLICT DO UPDATE SET name = :name, is_over = :is_over, is_with_others = :is_with_others
"""
UNLIST = """
DELETE FROM player_tables WHERE table_id = ? AND player NOT IN (SELECT value FROM json_each(?))
"""
FOLLOW_NAME = """
UPDATE players SET name = :name WHERE id = :player AND :name != '' AND NOT EXISTS (
    SELECT 1 FROM player_tables WHERE table_id = :table AND player = :player AND name = :name
)
"""
# Each of these three takes rows, and adds them to what is there.
ADD_TOTALS = """
INSERT INTO player_totals {} ON CONFLICT DO UPDATE SET played = played + excluded.played,
    won = won + excluded.won, level_beaten = max(level_beaten, excluded.level_beaten)
"""
ADD_RIVALS = """
INSERT INTO rivals {} ON CONFLICT DO UPDATE SET won = won + excluded.won,
    drawn = drawn + excluded.drawn, lost = lost + excluded.lost
"""
ADD_BESTS = """
INSERT INTO player_bests {} ON CONFLICT DO UPDATE SET table_id = excluded.table_id,
    merit = excluded.merit WHERE excluded.merit > merit
"""
LAST_RATING = """
SELECT mean, deviation FROM ratings WHERE player = ? AND game = ? ORDER BY number DESC LIMIT 1
"""
ADD_RATING = """
INSERT INTO ratings (player, game, number, table_id, mean, deviation, change, peak)
SELECT :player, :game, coalesce(max(number), 0) + 1, :table, :mean, :deviation, :change,
    max(coalesce(peak, 0), :peak)
FROM ratings WHERE player = :player AND game = :game
"""


def list_table(database: sqlite3.Connection, table: str) -> None:
    """Among the games of those who sit at it now. A player's name is the last that they gave."""
    query = "SELECT rowid, config, result IS NOT NULL FROM tables WHERE id = ?"
    [(number, text, is_over)] = database.execute(query, [table]).fetchall()
    config = CONFIG.validate_json(text)
    players = [each for each in config.members if each and each != DELETED]
    database.execute(UNLIST, [table, as_json(players)])
    for player in players:
        own = config.own_seat(player)
        seat = None if own is None else config.seats[own]
        row = {
            "player": player,
            "table": table,
            "game": config.game,
            "number": number,
            "name": seat.name if seat and seat.is_named else "",
            "is_over": is_over or config.is_closed,
            "is_with_others": len(players) > 1,
        }
        database.execute(ADD_PLAYER, [player])
        if not (config.event or config.games_before or row["is_over"]):
            database.execute(FOLLOW_NAME, row)
        database.execute(LIST, row)


def count_result(
    database: sqlite3.Connection, table: str, solo: SoloScore | None, unix_time: float
) -> None:
    query = "SELECT config, result FROM tables WHERE id = ?"
    [(config_text, result_text)] = database.execute(query, [table]).fetchall()
    config, result = CONFIG.validate_json(config_text), RESULT.validate_json(result_text)
    game, players = config.game, own_seats(config)
    for player, seat in players.items():
        has_won = result.credited == result.winners == (seat,)
        totals = player, game, has_won, level_beaten(config, result, seat)
        database.execute(ADD_TOTALS.format("VALUES (?, ?, 1, ?, ?)"), totals)
        if solo and not solo.hinted and solo.goal_reached is not False:
            merit = -solo.turns if solo.goal_reached else solo.score
            best = player, game, solo.category, table, merit
            database.execute(ADD_BESTS.format("VALUES (?, ?, ?, ?, ?)"), best)
    for (player, seat), (rival, other) in permutations(players.items(), 2):
        lead = result.places[other] - result.places[seat]
        outcome = player, game, rival, lead > 0, lead == 0, lead < 0
        database.execute(ADD_RIVALS.format("VALUES (?, ?, ?, ?, ?, ?)"), outcome)
    if config.is_rated:
        rate(database, table, config, result)
    if config.is_daily and unix_time < closes_at(config.day):
        score = "UPDATE daily_games SET score = ? WHERE table_id = ?"
        database.execute(score, [result.scores[0], table])
    if config.event:
        places = config.event, table, as_json(result.places)
        database.execute("INSERT INTO event_results VALUES (?, ?, ?)", places)


def own_seats(config: Config) -> dict[str, int]:
    """By player. A game that was taken up from a review counts for nobody."""
    players = () if config.inherited_steps else filter(None, config.members - {DELETED})
    return {each: seat for each in players if (seat := config.own_seat(each)) is not None}


def rate(database: sqlite3.Connection, table: str, config: Config, result: Result) -> None:
    before = ratings_at(database, config)
    after = rated(before, result.places)
    for player, seat in own_seats(config).items():
        new, row = after[seat], {"player": player, "game": config.game, "table": table}
        change = round(new.mean) - round(before[seat].mean)
        peak = 0 if new.is_provisional else new.mean
        database.execute(ADD_RATING, {**row, **new._asdict(), "change": change, "peak": peak})


def ratings_at(database: sqlite3.Connection, config: Config) -> list[Rating]:
    """The present ones of a rated table's seats."""
    return [
        bots_rating(config.game, seat.level)
        if seat.level
        else rating_of(database, seat.holder, config.game)
        for seat in config.seats
    ]


def rating_of(database: sqlite3.Connection, player: str | None, game: str) -> Rating:
    found = database.execute(LAST_RATING, [player, game]).fetchall()
    return Rating(*found[0]) if found else first_rating(game)


def ratings_from(database: sqlite3.Connection, table: str) -> dict[str, tuple[Rating, int]]:
    """By player: the rating that a finished game left them with, and its change."""
    query = "SELECT player, change, mean, deviation FROM ratings WHERE table_id = ?"
    found = database.execute(query, [table])
    return {player: (Rating(*rating), change) for player, change, *rating in found}


def merge(database: sqlite3.Connection, old: str, new: str) -> None:
    """Add all that one player's games have counted for to another's."""
    for statement, rows in (
        (ADD_TOTALS, ":new, game, played, won, level_beaten FROM player_totals WHERE player"),
        (ADD_BESTS, ":new, game, category, table_id, merit FROM player_bests WHERE player"),
        (ADD_RIVALS, ":new, game, rival, won, drawn, lost FROM rivals WHERE player"),
        (ADD_RIVALS, "player, game, :new, won, drawn, lost FROM rivals WHERE rival"),
    ):
        database.execute(statement.format(f"SELECT {rows} = :old"), {"old": old, "new": new})
    database.execute("DELETE FROM rivals WHERE player = ?1 AND rival = ?1", [new])
