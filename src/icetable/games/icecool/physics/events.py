"""Watching a flick for what the referee needs to know.

Seen from above, a penguin is its base sphere: a head that leans into a doorway does not count.
"""

from enum import IntEnum
from math import sqrt
from typing import Final

from icetable.compiled.jit import rule
from icetable.games.icecool.physics.body import (
    BASE_RADIUS,
    BASE_RISE,
    PENGUINS,
    SPHERES,
    Body,
    centre,
)
from icetable.games.icecool.physics.contacts import LONGEST_MOVE, TOUCHING, WALL, Contact
from icetable.games.icecool.physics.solver import SLOWEST_IMPACT
from icetable.games.icecool.physics.vectors import Vector, dot, plus
from icetable.games.icecool.physics.world import NOWHERE, Doorway, World, room_at

# Places are whole millimetres, so penguins that came to rest together may be this far apart.
TOGETHER: Final = 1.0  # mm
PARTED: Final = 2.0  # mm
SCRAPE: Final = 0.1  # s: hits on walls with less than this between them are one
LONG_AGO: Final = -1.0  # s

NOTHING: Final = -1  # in a field that a kind of event does not use
# Repeated WALL and TOUCH events are dropped once the log is this long, to leave room for the rest.
MOST_REPEATS: Final = 64
MOST_EVENTS: Final = 512


class Kind(IntEnum):
    DOOR = 0  # a: the door
    WALL = 1
    JUMP = 2  # a: the room that it left; b: the room that it came down in
    TOUCH = 3  # a: the other penguin, which is the higher of the two
    OUT = 4


class LoggedEvent:
    kind: int
    penguin: int
    a: int
    b: int
    time: float


class Totals:
    """The running totals of one flick."""

    time: float  # s
    events: int
    frames: int
    walled: int  # the set of penguins for which a wall has been reported
    # For checking the simulator.
    lowest_energy: float
    energy_gain: float  # the most that the total ever stood above its lowest so far, in mm²/s²
    deepest: float  # the worst overlap, in mm
    timed_out: bool


@rule
def report(log: list[LoggedEvent], totals: Totals, event: tuple[int, int, int, int]) -> None:
    entry = log[totals.events]
    entry.kind, entry.penguin, entry.a, entry.b = event
    entry.time = totals.time
    totals.events += 1


@rule
def start_watching(world: World, bodies: list[Body], penguin: int) -> None:
    body = bodies[penguin]
    base = centre(body, BASE_RISE)
    body.room = room_at(world.floors, base[0], base[1])
    body.aloft = body.left_boxes = False
    body.last_wall_hit_at = LONG_AGO
    body.under_lintels = body.touching = body.touched = 0
    for door in range(len(world.doorways)):
        body.sides[door] = side_of(world.doorways[door], base)
    for other in range(penguin + 1, PENGUINS):
        if bodies[other].present and gap_between(body, bodies[other]) < TOGETHER:
            body.touching |= 1 << other


@rule
def gap_between(a: Body, b: Body) -> float:
    least = 1e9
    for rise, radius in SPHERES:
        for other_rise, other_radius in SPHERES:
            apart = plus(centre(a, rise), centre(b, other_rise), -1.0)
            least = min(least, sqrt(dot(apart, apart)) - radius - other_radius)
    return least


@rule
def along_and_across(doorway: Doorway, point: Vector) -> tuple[float, float]:
    east, south = point[0] - doorway.x, point[1] - doorway.y
    return (east, south) if doorway.runs_east else (south, east)


@rule
def side_of(doorway: Doorway, base: Vector) -> int:
    """The side of the door's wall that the base is wholly on, or 0."""
    across = along_and_across(doorway, base)[1]
    if abs(across) < doorway.half_depth + BASE_RADIUS - TOUCHING:
        return 0
    return 1 if across > 0 else -1


@rule
def watch_doors(
    doorways: list[Doorway], body: Body, penguin: int, log: list[LoggedEvent], totals: Totals
) -> None:
    base = centre(body, BASE_RISE)
    for door in range(len(doorways)):
        doorway, bit = doorways[door], 1 << door
        side = side_of(doorway, base)
        if side != 0:
            if side == -body.sides[door] and body.under_lintels & bit:
                report(log, totals, (Kind.DOOR.value, penguin, door, NOTHING))
            body.sides[door] = side
            body.under_lintels &= ~bit
        elif is_under_lintel(doorway, base):
            body.under_lintels |= bit


@rule
def is_under_lintel(doorway: Doorway, base: Vector) -> bool:
    along, across = along_and_across(doorway, base)
    in_wall = abs(across) < LONGEST_MOVE  # no step is long enough to skip this
    return in_wall and abs(along) < doorway.half_width and base[2] < doorway.height


@rule
def watch_rooms(
    world: World, body: Body, penguin: int, log: list[LoggedEvent], totals: Totals
) -> None:
    x, y, z = centre(body, BASE_RISE)
    if z > world.wall_height:
        body.aloft = True
        return
    room = room_at(world.floors, x, y)
    if room == NOWHERE:
        report_out(body, penguin, log, totals)
    elif body.aloft and room != body.room and body.room != NOWHERE:
        report(log, totals, (Kind.JUMP.value, penguin, body.room, room))
    body.room, body.aloft = room, False


@rule
def report_out(body: Body, penguin: int, log: list[LoggedEvent], totals: Totals) -> None:
    if not body.left_boxes:
        body.left_boxes = True
        report(log, totals, (Kind.OUT.value, penguin, NOTHING, NOTHING))


@rule
def watch_partings(bodies: list[Body], penguin: int) -> None:
    body = bodies[penguin]
    for other in range(penguin + 1, PENGUINS):
        if body.touching & 1 << other and gap_between(body, bodies[other]) > PARTED:
            body.touching &= ~(1 << other)


@rule
def watch_contact(body: Body, contact: Contact, log: list[LoggedEvent], totals: Totals) -> None:
    if contact.gap >= TOUCHING:
        return
    is_hit, has_room = contact.closing > SLOWEST_IMPACT, totals.events < MOST_REPEATS
    if contact.other == WALL and is_hit:
        is_first = not totals.walled & 1 << contact.penguin
        if is_first or (has_room and totals.time - body.last_wall_hit_at > SCRAPE):
            report(log, totals, (Kind.WALL.value, contact.penguin, NOTHING, NOTHING))
        totals.walled |= 1 << contact.penguin
        body.last_wall_hit_at = totals.time
    elif contact.other >= 0:
        bit = 1 << contact.other
        is_first, had_parted = not body.touched & bit, not body.touching & bit
        if (is_first and (had_parted or is_hit)) or (had_parted and has_room):
            report(log, totals, (Kind.TOUCH.value, contact.penguin, contact.other, NOTHING))
            body.touched |= bit
        body.touching |= bit
