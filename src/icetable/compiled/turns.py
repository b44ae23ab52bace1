"""The order of play, and the end of a game."""

from typing import Final

from icetable.compiled.jit import rule
from icetable.compiled.position import OVER, Position

NOBODY: Final = 0


@rule
def seat_after(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.players else 0


@rule
def seen_from(position: Position, observer: int, seat: int) -> int:
    """A seat as an observer counts it: 0 is the observer's own, and 1 the next to play."""
    return seat - observer if seat >= observer else seat - observer + position.players


@rule
def finish(position: Position, winners: int) -> None:
    position.to_move = OVER
    position.winners = winners


@rule
def cut_short(position: Position) -> None:
    """Stop at a cap on the game's length. It is a draw, and to a learner a truncation."""
    finish(position, NOBODY)
    position.is_cut_short = True
