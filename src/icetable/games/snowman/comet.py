"""The board: sixteen squares in reading order that wrap both ways, and where a tile leads."""

from typing import Final

import numpy as np

from icetable.compiled.bitset import only
from icetable.compiled.jit import rule

SIDE: Final = 4
SQUARES: Final = SIDE * SIDE
SUIT_NAMES: Final = ("suns", "moons", "crowns", "arms")
SUITS: Final = len(SUIT_NAMES)
VALUES: Final = (0, 1, 2, 5)
FARTHEST: Final = max(VALUES) + 1  # squares
# One way along each suit's axis, in squares east and south. Together they make all 8 directions.
AXES: Final = ((0, 1), (1, 0), (1, 1), (1, -1))


def travel(square: int, east: int, south: int) -> int:
    return (square // SIDE + south) % SIDE * SIDE + (square + east) % SIDE


def both_ways(square: int, suit: int, distance: int) -> int:
    """The squares so far away, either way along a suit's axis. A distance of 0 is no move."""
    if distance <= 0:
        return 0
    east, south = AXES[suit][0] * distance, AXES[suit][1] * distance
    return only(travel(square, east, south)) | only(travel(square, -east, -south))


# Worked out once, because listing moves is most of a game's time.
ALONG: Final = np.fromfunction(np.vectorize(both_ways), (SQUARES, SUITS, FARTHEST + 1), dtype=int)
NEIGHBOURS: Final = np.bitwise_or.reduce(ALONG[:, :, 1], axis=1)


@rule
def along(square: int, suit: int, distance: int) -> int:
    return int(ALONG[square, suit, max(distance, 0)])


@rule
def adjusted(square: int, suit: int, value: int) -> int:
    return along(square, suit, value - 1) | along(square, suit, value + 1)


@rule
def free_reach(square: int, suit: int, value: int, is_own_suit: bool) -> int:
    return along(square, suit, value) | adjusted(square, suit, value) * is_own_suit


@rule
def paid_reach(square: int, suit: int, value: int) -> int:
    """What a coin buys: one more or one less, or a single step in any direction."""
    return adjusted(square, suit, value) | int(NEIGHBOURS[square])


def route(square: int, suit: int, value: int, destination: int, is_free: bool) -> tuple[int, int]:
    """How far east and south a snowman walks for a move, by the plainest rule that allows it."""
    on_axis = [(AXES[suit], distance) for distance in (value, value - 1, value + 1) if distance > 0]
    single_steps = [(axis, 1) for axis in AXES]
    walks = (
        (east * distance * way, south * distance * way)
        for (east, south), distance in (on_axis if is_free else single_steps + on_axis)
        for way in (1, -1)
    )
    arriving = [walk for walk in walks if travel(square, *walk) == destination]
    same_length = [walk for walk in arriving if length(walk) == length(arriving[0])]
    return min(same_length, key=lambda walk: wraps(square, walk))


def length(walk: tuple[int, int]) -> int:
    return max(map(abs, walk))


def wraps(square: int, walk: tuple[int, int]) -> int:
    """How many edges a walk crosses."""
    return abs((square % SIDE + walk[0]) // SIDE) + abs((square // SIDE + walk[1]) // SIDE)
