"""The comet's 128 symmetries. It has no edges, and turning it only changes which suit is which."""

from collections.abc import Iterator
from itertools import product
from typing import Final

from icetable.compiled.moves import move_of, parts
from icetable.compiled.squares import Symmetry
from icetable.games.snowman.comet import AXES, SIDE, SQUARES, travel
from icetable.games.snowman.rules import Step

QUARTER_TURNS: Final = 4


def symmetries() -> Iterator[Symmetry]:
    for mirrors, turns, shift in product((0, 1), range(QUARTER_TURNS), range(SQUARES)):
        if mirrors or turns or shift:
            yield symmetry(mirrors, turns, shift)


def symmetry(mirrors: int, turns: int, shift: int) -> Symmetry:
    """Mirror east and west, turn clockwise about a1, and then slide a1 to the square `shift`."""

    def turned(east: int, south: int) -> tuple[int, int]:
        east = -east if mirrors else east
        for _ in range(turns):
            east, south = -south, east
        return east, south

    squares = [travel(shift, *turned(square % SIDE, square // SIDE)) for square in range(SQUARES)]
    ways = [turned(*axis) for axis in AXES]
    suits = [AXES.index(way if way in AXES else (-way[0], -way[1])) for way in ways]

    def move(move: int) -> int:
        step, first, height, destination = parts(move)
        match step:
            case Step.MOVE:
                return move_of(step, squares[first], height, squares[destination])
            case Step.MELT | Step.FIELD:
                return move_of(step, squares[first], height)
            case Step.ATTACK | Step.HOLDUP:
                return move_of(step, suits[first], height)
        return move

    name = f"mirror {mirrors}, turn {turns}, shift {shift}"
    return Symmetry(name, squares, move, {("suits", 1): suits, ("tile_suits", 0): suits})
