"""Which kind of puzzle a game has, and the puzzles that come with it."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from icetable.analysis.puzzles.best_moves import BestMoves
from icetable.analysis.puzzles.kind import PuzzleKind
from icetable.analysis.puzzles.puzzle import Puzzle

ENTRY_POINT_GROUP = "icetable.puzzles"
SHIPPED = Path(__file__).with_name("games")


@cache
def kind_for(game: str) -> PuzzleKind:
    for entry in entry_points(group=ENTRY_POINT_GROUP, name=game):
        found: PuzzleKind = entry.load()
        return found
    return BestMoves()


def shipped_puzzles() -> dict[str, list[Puzzle]]:
    """By game. They are not replayed here, which would hold up a server's start."""
    return {
        file.stem: list(map(Puzzle.model_validate_json, file.read_bytes().splitlines()))
        for file in sorted(SHIPPED.glob("*.jsonl"))
    }
