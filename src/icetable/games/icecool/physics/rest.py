"""Knowing that a flick's outcome is clear, long before the wobble dies."""

from math import acos, sin, sqrt
from typing import Final

from icetable.compiled.jit import rule
from icetable.games.icecool.physics.body import (
    BASE_RADIUS,
    BASE_RISE,
    GRAVITY,
    HEAD_RADIUS,
    HEAD_RISE,
    PENGUINS,
    Body,
    centre,
    kinetic_energy,
    potential_energy,
    velocity_at,
)
from icetable.games.icecool.physics.contacts import TOUCHING
from icetable.games.icecool.physics.vectors import UP, dot, get, plus, scaled
from icetable.games.icecool.physics.world import World, clearance

LEVEL_ENERGY: Final = GRAVITY * BASE_RISE  # mm²/s² that it takes to lie level
ROCKING_ENERGY: Final = 0.5 * LEVEL_ENERGY  # enough to rock 60° from upright
STILL_ENERGY: Final = 100.0  # mm²/s² of motion, as in sliding at 14 mm/s
STILL_TIME: Final = 0.1  # s: longer than the pause at the end of a swing
SLOWEST_SLIP: Final = 10.0  # mm/s


@rule
def is_decided(world: World, bodies: list[Body], time: float) -> bool:
    """Whether every penguin is still, or can only rock where it reaches nothing."""
    for penguin in range(PENGUINS):  # a quick test first, which nearly every step fails
        body = bodies[penguin]
        if body.awake and time - body.last_moved_at <= STILL_TIME and not is_rocking(body):
            return False
    for penguin in range(PENGUINS):
        body = bodies[penguin]
        is_still = time - body.last_moved_at > STILL_TIME
        if body.awake and not is_still and not rocks_freely(world, bodies, penguin):
            return False
    return True


@rule
def rocks_freely(world: World, bodies: list[Body], penguin: int) -> bool:
    body = bodies[penguin]
    if not is_rocking(body):
        return False
    x, y, reach = rocking_circle(body)
    # Lintels count too, because rocking in a doorway could still pass the door.
    if clearance(world.boxes, x, y, world.wall_height) < reach:
        return False
    for other in range(PENGUINS):
        if other != penguin and bodies[other].present:
            other_x, other_y, other_reach = rocking_circle(bodies[other])
            if (x - other_x) ** 2 + (y - other_y) ** 2 < (reach + other_reach) ** 2:
                return False
    return True


@rule
def is_rocking(body: Body) -> bool:
    if kinetic_energy(body) + potential_energy(body) > ROCKING_ENERGY:
        return False
    slip = velocity_at(body, plus(scaled(get(body.axis), BASE_RISE), UP, -BASE_RADIUS))
    on_floor = centre(body, BASE_RISE)[2] < BASE_RADIUS + TOUCHING
    return on_floor and dot(slip, slip) < SLOWEST_SLIP * SLOWEST_SLIP


@rule
def rocking_circle(body: Body) -> tuple[float, float, float]:
    """Where the penguin stands if it rolls upright, and how far from there its swings can reach."""
    (x, y, _), (east, south, up) = centre(body, BASE_RISE), get(body.axis)
    lean = sqrt(east * east + south * south)
    roll = BASE_RADIUS * acos(min(max(up, -1.0), 1.0)) / lean if lean > 0 else 0.0
    energy = kinetic_energy(body) + potential_energy(body)
    swing = acos(1 - min(max(energy / LEVEL_ENERGY, 0.0), 1.0))
    width = max(BASE_RADIUS, (HEAD_RISE - BASE_RISE) * sin(swing) + HEAD_RADIUS)
    return x - east * roll, y - south * roll, BASE_RADIUS * swing + width
