"""A board in the form that compiled code reads."""

from functools import lru_cache
from math import sqrt
from typing import Final, NamedTuple

from icetable.compiled.jit import rule
from icetable.compiled.structs import read_only_structs
from icetable.games.icecool.board import Board
from icetable.games.icecool.board.geometry import Box, Door

LONGEST_STEP: Final = 0.01  # s
NOWHERE: Final = -1  # the room of a point outside the boxes


class Floor(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float


class Doorway(NamedTuple):
    x: float
    y: float
    runs_east: bool
    half_width: float
    half_depth: float
    height: float


class World(NamedTuple):
    """Read-only, so threads may share it."""

    boxes: list[Box]
    floors: list[Floor]
    doorways: list[Doorway]
    wall_height: float
    longest_step: float  # s


@lru_cache(maxsize=32)
def world_of(board: Board, longest_step: float = LONGEST_STEP) -> World:
    return World(
        read_only_structs(Box, list(board.boxes)),
        read_only_structs(
            Floor, [Floor(room.x0, room.y0, room.x1, room.y1) for room in board.rooms]
        ),
        read_only_structs(Doorway, [doorway_of(board, door) for door in board.doors]),
        float(board.wall_height),
        longest_step,
    )


def doorway_of(board: Board, door: Door) -> Doorway:
    runs_east, half_depth = board.wall_of(door).runs_east, board.wall_thickness / 2
    return Doorway(door.x, door.y, runs_east, door.width / 2, half_depth, board.door_height)


@rule
def room_at(floors: list[Floor], x: float, y: float) -> int:
    for room in range(len(floors)):
        floor = floors[room]
        if floor.x0 <= x <= floor.x1 and floor.y0 <= y <= floor.y1:
            return room
    return NOWHERE


@rule
def beyond(value: float, low: float, high: float) -> float:
    """How far a value lies outside a range: negative below it, and zero within."""
    return value - min(max(value, low), high)


@rule
def clearance(boxes: list[Box], x: float, y: float, below: float) -> float:
    """The distance, seen from above, to the nearest box that reaches below a height."""
    least = 1e18
    for index in range(len(boxes)):
        box = boxes[index]
        if box.z0 < below:
            east, south = beyond(x, box.x0, box.x1), beyond(y, box.y0, box.y1)
            least = min(least, east * east + south * south)
    return sqrt(least)
