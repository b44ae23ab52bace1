"""First tries at puzzles, the ratings that follow, and players' own mistakes."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from icetable.analysis.puzzles.puzzle import Puzzle
from icetable.server.limits import MOST_MISTAKES
from icetable.server.storage import credit
from icetable.table.ratings import FIRST_DEVIATION, Rating, rated

NEW_SOLVER = Rating(1100, FIRST_DEVIATION)
NEW_PUZZLES_DEVIATION = 150

ADD_SOLVER = """
INSERT INTO solvers VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
SET mean = excluded.mean, deviation = excluded.deviation, solved = solved + excluded.solved
"""
ADD_MISTAKE = f"""
INSERT OR IGNORE INTO mistakes SELECT :id, :player, :game, :puzzle, :due_at
WHERE (SELECT count(*) FROM mistakes WHERE player = :player AND due_at > 0) < {MOST_MISTAKES}
"""


class Solver(NamedTuple):
    rating: Rating = NEW_SOLVER
    solved: int = 0


class FirstTry(NamedTuple):
    is_solved: bool
    change: int


def solver(database: sqlite3.Connection, player: str, game: str) -> Solver:
    query = "SELECT mean, deviation, solved FROM solvers WHERE player = ? AND game = ?"
    for mean, deviation, solved in database.execute(query, [player, game]).fetchall():
        return Solver(Rating(mean, deviation), solved)
    return Solver()


def rating_of(database: sqlite3.Connection, puzzle: Puzzle) -> Rating:
    query = "SELECT mean, deviation FROM puzzle_ratings WHERE puzzle = ?"
    found = database.execute(query, [puzzle.id]).fetchall()
    return Rating(*found[0]) if found else Rating(puzzle.rating, NEW_PUZZLES_DEVIATION)


def changed_ratings(database: sqlite3.Connection) -> dict[str, float]:
    return dict(database.execute("SELECT puzzle, mean FROM puzzle_ratings"))


def tried(database: sqlite3.Connection, player: str) -> set[str]:
    found = database.execute("SELECT puzzle FROM first_tries WHERE player = ?", [player])
    return {puzzle for (puzzle,) in found}


def first_try(database: sqlite3.Connection, player: str, puzzle: str) -> FirstTry | None:
    query = "SELECT is_solved, change FROM first_tries WHERE player = ? AND puzzle = ?"
    found = database.execute(query, [player, puzzle]).fetchall()
    return FirstTry(bool(found[0][0]), found[0][1]) if found else None


def count_try(
    database: sqlite3.Connection, player: str, game: str, puzzle: Puzzle, is_solved: bool
) -> None:
    """Only the first is rated, as a game between the player and the puzzle."""
    if first_try(database, player, puzzle.id):
        return
    before = solver(database, player, game).rating
    own, puzzles = rated([before, rating_of(database, puzzle)], [not is_solved, is_solved])
    change = round(own.mean) - round(before.mean)
    database.execute(credit.ADD_PLAYER, [player])
    database.execute(
        "INSERT INTO first_tries VALUES (?, ?, ?, ?)", [player, puzzle.id, is_solved, change]
    )
    database.execute(ADD_SOLVER, [player, game, *own, is_solved])
    database.execute(
        "INSERT OR REPLACE INTO puzzle_ratings VALUES (?, ?, ?)", [puzzle.id, *puzzles]
    )


def add_mistakes(
    database: sqlite3.Connection, player: str, game: str, puzzles: Sequence[Puzzle], due_at: float
) -> None:
    for puzzle in puzzles:
        row = {"id": puzzle.id, "puzzle": puzzle.model_dump_json(), "due_at": due_at}
        database.execute(ADD_MISTAKE, {**row, "player": player, "game": game})


def mistake(database: sqlite3.Connection, player: str, puzzle: str) -> tuple[str, Puzzle] | None:
    """With its game."""
    query = "SELECT game, puzzle FROM mistakes WHERE id = ? AND player = ?"
    for game, text in database.execute(query, [puzzle, player]).fetchall():
        return game, Puzzle.model_validate_json(text)
    return None


def mistakes_due(database: sqlite3.Connection, player: str, unix_time: float) -> list[str]:
    query = "SELECT id FROM mistakes WHERE player = ? AND due_at <= ? ORDER BY due_at"
    return [puzzle for (puzzle,) in database.execute(query, [player, unix_time])]


def mistakes_waiting(database: sqlite3.Connection, player: str, unix_time: float) -> int:
    query = "SELECT count(*) FROM mistakes WHERE player = ? AND due_at > ?"
    return int(database.execute(query, [player, unix_time]).fetchall()[0][0])


def reschedule(
    database: sqlite3.Connection, puzzle: str, unix_time: float, due_at: float | None
) -> None:
    """Only one that is due, so that a second try straight after a wrong one solves nothing."""
    change = "UPDATE mistakes SET due_at = ? WHERE id = ? AND due_at <= ?"
    database.execute(change, [due_at, puzzle, unix_time])
