"""Standing the penguins up on whole millimetres, where they overlap nothing."""

from math import floor, hypot
from typing import Final

from icetable.compiled.jit import rule
from icetable.games.icecool.board.geometry import PENGUIN_HEIGHT, Box
from icetable.games.icecool.physics.body import (
    BASE_RADIUS,
    BASE_RISE,
    PENGUINS,
    Body,
    centre,
    stand,
)
from icetable.games.icecool.physics.events import LoggedEvent, Totals, report_out, watch_doors
from icetable.games.icecool.physics.rest import rocking_circle, rocks_freely
from icetable.games.icecool.physics.world import World, clearance, room_at

FARTHEST_SHIFT: Final = 256  # mm that a penguin may be moved to find room to stand
NOBODY: Final = -1


class Place:
    x: int
    y: int
    outside: bool  # of the boxes, or on top of a wall
    moved: bool


@rule
def stand_everyone_up(
    world: World, bodies: list[Body], rest: list[Place], log: list[LoggedEvent], totals: Totals
) -> None:
    standing = waiting = 0
    for penguin in range(PENGUINS):
        body, place = bodies[penguin], rest[penguin]
        if body.aloft:
            report_out(body, penguin, log, totals)
        x, y = destination(world, bodies, penguin)
        place.x, place.y = floor(x + 0.5), floor(y + 0.5)
        place.moved, place.outside = body.awake, body.left_boxes
        if body.present and not place.moved:
            standing |= 1 << penguin
        elif place.moved and not place.outside:
            waiting |= 1 << penguin
    while waiting:
        penguin = nearest_to_a_wall(world.boxes, rest, waiting)
        body, place = bodies[penguin], rest[penguin]
        place.x, place.y = find_room_to_stand(world, rest, standing, place)
        standing, waiting = standing | 1 << penguin, waiting & ~(1 << penguin)
        # Standing up can be what takes it clear of a door frame.
        stand(body, float(place.x), float(place.y))
        watch_doors(world.doorways, body, penguin, log, totals)


@rule
def destination(world: World, bodies: list[Body], penguin: int) -> tuple[float, float]:
    """One that rocks freely rolls upright. One that leans is stood up where its base is."""
    body = bodies[penguin]
    x, y, _ = (
        rocking_circle(body) if rocks_freely(world, bodies, penguin) else centre(body, BASE_RISE)
    )
    return x, y


@rule
def nearest_to_a_wall(boxes: list[Box], rest: list[Place], penguins: int) -> int:
    """It stands up first, because the others could box it in."""
    nearest, least = NOBODY, 1e18
    for penguin in range(PENGUINS):
        if penguins & 1 << penguin:
            space = floor_space(boxes, rest[penguin].x, rest[penguin].y)
            if space < least:
                nearest, least = penguin, space
    return nearest


@rule
def floor_space(boxes: list[Box], x: int, y: int) -> float:
    """The distance to the nearest wall. A penguin fits under a lintel."""
    return clearance(boxes, float(x), float(y), float(PENGUIN_HEIGHT))


@rule
def find_room_to_stand(
    world: World, rest: list[Place], standing: int, wanted: Place
) -> tuple[int, int]:
    """The nearest point in the same room that is clear of the walls and the standing penguins."""
    room = room_at(world.floors, float(wanted.x), float(wanted.y))
    best_x, best_y, best, radius = wanted.x, wanted.y, 1e18, 0
    while radius <= FARTHEST_SHIFT and best > radius / 2:
        for x in range(wanted.x - radius, wanted.x + radius + 1):
            for y in range(wanted.y - radius, wanted.y + radius + 1):
                shift = hypot(float(x - wanted.x), float(y - wanted.y))
                is_better = shift < best and room_at(world.floors, float(x), float(y)) == room
                if is_better and is_free(world.boxes, rest, standing, x, y):
                    best_x, best_y, best = x, y, shift
        radius = max(2 * radius, 1)
    return best_x, best_y


@rule
def is_free(boxes: list[Box], rest: list[Place], standing: int, x: int, y: int) -> bool:
    for other in range(PENGUINS):
        east, south = x - rest[other].x, y - rest[other].y
        if standing & 1 << other and east * east + south * south < 4 * BASE_RADIUS * BASE_RADIUS:
            return False
    return floor_space(boxes, x, y) >= BASE_RADIUS
