"""A penguin: two spheres, weighted low in the larger one.

Lengths are in millimetres and times in seconds. Impulses, inertia and energy are per unit of mass.
"""

from typing import Annotated, Final

from icetable.compiled.jit import rule
from icetable.compiled.position import Ints
from icetable.games.icecool.board.geometry import PENGUIN_RADIUS
from icetable.games.icecool.board.validation import MOST_DOORS
from icetable.games.icecool.physics.vectors import (
    UP,
    ZERO,
    Floats,
    Vector,
    axis_of,
    cross,
    dot,
    get,
    normalized,
    plus,
    put,
    scaled,
    turned,
)

PENGUINS: Final = 4
GRAVITY: Final = 9810.0  # mm/s²
MASS: Final = 0.009  # kg

BASE_RADIUS: Final = PENGUIN_RADIUS
HEAD_RADIUS: Final = 8.5  # mm
BASE_RISE: Final = 3.5  # mm from the centre of mass up to the centre of the base
HEAD_RISE: Final = 17.5  # mm from the centre of mass up to the centre of the head
SPHERES: Final = ((BASE_RISE, BASE_RADIUS), (HEAD_RISE, HEAD_RADIUS))
EXTENT: Final = HEAD_RISE + HEAD_RADIUS  # mm from the centre of mass to the farthest point
STANDING_HEIGHT: Final = BASE_RADIUS - BASE_RISE  # mm, of the centre of mass

TILT_INERTIA: Final = 0.8 / MASS  # mm², from 0.8 kg mm²
TWIST_INERTIA: Final = 0.42 / MASS  # mm², about its own axis
INVERSE_TILT_INERTIA: Final = 1 / TILT_INERTIA
EXTRA_INVERSE_TWIST_INERTIA: Final = 1 / TWIST_INERTIA - 1 / TILT_INERTIA
FAR_AWAY: Final = (1e9, 1e9, 1e9)


class Body:
    position: Annotated[Floats, 3]  # of the centre of mass
    velocity: Annotated[Floats, 3]
    spin: Annotated[Floats, 3]  # rad/s
    orientation: Annotated[Floats, 4]
    axis: Annotated[Floats, 3]  # from base to head
    present: bool
    awake: bool  # it has been flicked or pushed. Until then it costs nothing.
    last_moved_at: float  # when it last moved noticeably

    near_boxes: int  # the set of those that it can reach until it strays from `anchor`
    anchor: Annotated[Floats, 3]

    # What the events need to remember.
    room: int  # the last that it was in, below the top of the walls
    aloft: bool  # it has been above the walls since then
    left_boxes: bool
    last_wall_hit_at: float  # when it last touched a wall
    sides: Annotated[Ints, MOST_DOORS]  # of each door, the last it was wholly on: -1, 1, or 0
    under_lintels: int  # the set of doors whose wall it last crossed through the opening
    touching: int  # the set of later penguins that it has not parted from
    touched: int  # the set of later penguins with which a touch has been reported


@rule
def stand(body: Body, x: float, y: float) -> None:
    put(body.position, (x, y, STANDING_HEIGHT))
    put(body.velocity, ZERO)
    put(body.spin, ZERO)
    put(body.axis, UP)
    put(body.orientation, ZERO)
    body.orientation[3] = 1.0
    put(body.anchor, FAR_AWAY)
    body.awake, body.last_moved_at = False, 0.0


@rule
def centre(body: Body, rise: float) -> Vector:
    return plus(get(body.position), get(body.axis), rise)


@rule
def velocity_at(body: Body, arm: Vector) -> Vector:
    return plus(get(body.velocity), cross(get(body.spin), arm), 1.0)


@rule
def spin_from(axis: Vector, momentum: Vector) -> Vector:
    return plus(
        scaled(momentum, INVERSE_TILT_INERTIA),
        axis,
        EXTRA_INVERSE_TWIST_INERTIA * dot(axis, momentum),
    )


@rule
def angular_momentum(body: Body) -> Vector:
    axis, spin = get(body.axis), get(body.spin)
    return plus(scaled(spin, TILT_INERTIA), axis, (TWIST_INERTIA - TILT_INERTIA) * dot(axis, spin))


@rule
def twist(body: Body, momentum: Vector) -> None:
    put(body.spin, plus(get(body.spin), spin_from(get(body.axis), momentum), 1.0))


@rule
def push(body: Body, arm: Vector, impulse: Vector) -> None:
    put(body.velocity, plus(get(body.velocity), impulse, 1.0))
    twist(body, cross(arm, impulse))


@rule
def kinetic_energy(body: Body) -> float:
    velocity = get(body.velocity)
    return (dot(velocity, velocity) + dot(get(body.spin), angular_momentum(body))) / 2


@rule
def potential_energy(body: Body) -> float:
    """Above that of standing on the floor."""
    return GRAVITY * (body.position[2] - STANDING_HEIGHT)


@rule
def drift(body: Body, seconds: float) -> None:
    """Move as a free symmetric top does, which keeps both its energy and its angular momentum."""
    put(body.position, plus(get(body.position), get(body.velocity), seconds))
    axis, momentum, stored = get(body.axis), angular_momentum(body), body.orientation
    q = stored[0], stored[1], stored[2], stored[3]
    q = turned(q, scaled(axis, EXTRA_INVERSE_TWIST_INERTIA * dot(axis, momentum) * seconds))
    q = normalized(turned(q, scaled(momentum, INVERSE_TILT_INERTIA * seconds)))
    stored[0], stored[1], stored[2], stored[3] = q
    axis = axis_of(q)
    put(body.axis, axis)
    put(body.spin, spin_from(axis, momentum))
