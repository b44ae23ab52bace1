"""What contacts do to motion, by sequential impulses.

A step never runs past an impact, and impacts are resolved one at a time between steps. So a
bounce happens at the surface, and an impact travels down a row of touching penguins.
"""

from math import sqrt
from typing import Final

from icetable.compiled.jit import unchecked
from icetable.games.icecool.physics.body import (
    EXTRA_INVERSE_TWIST_INERTIA,
    GRAVITY,
    HEAD_RISE,
    INVERSE_TILT_INERTIA,
    PENGUINS,
    TWIST_INERTIA,
    Body,
    drift,
    push,
    spin_from,
    twist,
)
from icetable.games.icecool.physics.contacts import (
    FLOOR,
    LONGEST_MOVE,
    TOUCHING,
    WALL,
    Contact,
    relative_velocity,
)
from icetable.games.icecool.physics.vectors import (
    UP,
    ZERO,
    Vector,
    capped,
    cross,
    dot,
    get,
    plus,
    put,
    scaled,
)

FLOOR_FRICTION: Final = 0.25
WALL_FRICTION: Final = 0.2
PENGUIN_FRICTION: Final = 0.15
FLOOR_BOUNCE: Final = 0.35
WALL_BOUNCE: Final = 0.55
PENGUIN_BOUNCE: Final = 0.7
ROLLING_FRICTION: Final = 0.3  # mm
SPINNING_FRICTION: Final = 0.4  # mm

USUAL_STEP: Final = 0.004  # s
SLOW_MOVE: Final = 2.0  # mm: a step is longer than usual only if no penguin moves further in it
ITERATIONS: Final = 4
SLOWEST_IMPACT: Final = 60.0  # mm/s: anything slower presses, and does not bounce
NO_IMPACT: Final = -1


@unchecked
def hardest_impact(contacts: list[Contact], count: int) -> int:
    hardest, speed = NO_IMPACT, SLOWEST_IMPACT
    for index in range(count):
        if contacts[index].gap < TOUCHING and contacts[index].closing > speed:
            hardest, speed = index, contacts[index].closing
    return hardest


@unchecked
def rebound(contact: Contact) -> float:
    if contact.other == FLOOR:
        return FLOOR_BOUNCE * contact.closing
    return (WALL_BOUNCE if contact.other == WALL else PENGUIN_BOUNCE) * contact.closing


@unchecked
def friction_of(contact: Contact) -> float:
    if contact.other == FLOOR:
        return FLOOR_FRICTION
    return WALL_FRICTION if contact.other == WALL else PENGUIN_FRICTION


@unchecked
def step_length(bodies: list[Body], contacts: list[Contact], count: int, longest: float) -> float:
    """Short enough that no penguin moves past a contact that was not found, or into an impact."""
    seconds = longest
    for penguin in range(PENGUINS):
        body = bodies[penguin]
        if body.awake:
            velocity, swing = get(body.velocity), cross(get(body.spin), get(body.axis))
            speed = sqrt(dot(velocity, velocity)) + HEAD_RISE * sqrt(dot(swing, swing))
            if speed * seconds > SLOW_MOVE:
                seconds = max(SLOW_MOVE / speed, min(seconds, USUAL_STEP))
            if speed * seconds > LONGEST_MOVE:
                seconds = LONGEST_MOVE / speed
    for index in range(count):
        contact = contacts[index]
        if contact.closing > SLOWEST_IMPACT:
            seconds = min(seconds, (max(contact.gap, TOUCHING) - TOUCHING / 2) / contact.closing)
    return seconds


@unchecked
def begin_step(bodies: list[Body], contacts: list[Contact], count: int, seconds: float) -> None:
    for penguin in range(PENGUINS):
        if bodies[penguin].awake:
            bodies[penguin].velocity[2] -= GRAVITY * seconds
    for index in range(count):
        contacts[index].least_separating_speed = -max(contacts[index].gap, 0.0) / seconds


@unchecked
def end_step(bodies: list[Body], contacts: list[Contact], count: int, seconds: float) -> None:
    for index in range(count):
        separate(bodies, contacts[index])
    for penguin in range(PENGUINS):
        if bodies[penguin].awake:
            drift(bodies[penguin], seconds)


@unchecked
def separate(bodies: list[Body], contact: Contact) -> None:
    """Undo an overlap by moving, since undoing it by speed would add energy."""
    if contact.gap < 0:
        body, normal = bodies[contact.penguin], get(contact.normal)
        depth = -contact.gap if contact.other < 0 else -contact.gap / 2
        put(body.position, plus(get(body.position), normal, depth))
        if contact.other >= 0:
            other = bodies[contact.other]
            put(other.position, plus(get(other.position), normal, -depth))


@unchecked
def prepare_all(bodies: list[Body], contacts: list[Contact], start: int, end: int) -> None:
    for index in range(start, end):
        contact = contacts[index]
        if contact.other == FLOOR:  # a branch of its own is compiled for a normal that is known
            prepare(bodies, contact, UP)
        else:
            prepare(bodies, contact, get(contact.normal))


@unchecked
def relax_all(bodies: list[Body], contacts: list[Contact], start: int, end: int) -> None:
    """One of the ITERATIONS that give each contact its least parting speed, with friction."""
    for index in range(start, end):
        contact = contacts[index]
        if contact.other == FLOOR:
            relax(bodies, contact, UP)
        else:
            relax(bodies, contact, get(contact.normal))


@unchecked
def relax(bodies: list[Body], contact: Contact, normal: Vector) -> None:
    if apply_pressure(bodies, contact, normal):
        apply_friction(bodies, contact, normal)
        if contact.other < 0:
            resist_turning(bodies[contact.penguin], contact, normal)


@unchecked
def prepare(bodies: list[Body], contact: Contact, normal: Vector) -> None:
    along, across = inverse_mass(get(bodies[contact.penguin].axis), get(contact.arm), normal)
    if contact.other >= 0:
        more = inverse_mass(get(bodies[contact.other].axis), get(contact.other_arm), normal)
        along, across = along + more[0], across + more[1]
    contact.normal_mass, contact.sliding_mass = 1 / along, 1 / across
    contact.pressure = contact.spinning = 0.0
    put(contact.friction, ZERO)
    put(contact.rolling, ZERO)


@unchecked
def inverse_mass(axis: Vector, arm: Vector, normal: Vector) -> tuple[float, float]:
    """The speed that a unit impulse gives a point: along the normal, and on average across it.

    One figure for every sliding direction keeps friction exactly opposed to the slide.
    """
    lever, off_axis = cross(arm, normal), cross(arm, axis)
    along = 1 + dot(lever, spin_from(axis, lever))
    total = (
        3
        + 2 * INVERSE_TILT_INERTIA * dot(arm, arm)
        + EXTRA_INVERSE_TWIST_INERTIA * dot(off_axis, off_axis)
    )
    return along, (total - along) / 2


@unchecked
def apply_pressure(bodies: list[Body], contact: Contact, normal: Vector) -> bool:
    """Push the surfaces apart. False if they need no push and have had none."""
    before = contact.pressure
    lacking = contact.least_separating_speed - dot(relative_velocity(bodies, contact), normal)
    if lacking <= 0 and before == 0:
        return False
    contact.pressure = max(before + lacking * contact.normal_mass, 0.0)
    exchange(bodies, contact, scaled(normal, contact.pressure - before))
    return True


@unchecked
def apply_friction(bodies: list[Body], contact: Contact, normal: Vector) -> None:
    before = get(contact.friction)
    velocity = relative_velocity(bodies, contact)
    slip = plus(velocity, normal, -dot(velocity, normal))
    after = capped(
        plus(before, slip, -contact.sliding_mass), friction_of(contact) * contact.pressure
    )
    put(contact.friction, after)
    exchange(bodies, contact, plus(after, before, -1.0))


@unchecked
def resist_turning(body: Body, contact: Contact, normal: Vector) -> None:
    spin, before = get(body.spin), get(contact.rolling)
    about_normal, most = dot(spin, normal), SPINNING_FRICTION * contact.pressure
    # The smaller inertia never overshoots, whichever way the penguin lies.
    wanted = plus(before, plus(spin, normal, -about_normal), -TWIST_INERTIA)
    rolling = capped(wanted, ROLLING_FRICTION * contact.pressure)
    spinning = min(max(contact.spinning - about_normal * TWIST_INERTIA, -most), most)
    twist(body, plus(plus(rolling, before, -1.0), normal, spinning - contact.spinning))
    put(contact.rolling, rolling)
    contact.spinning = spinning


@unchecked
def exchange(bodies: list[Body], contact: Contact, impulse: Vector) -> None:
    push(bodies[contact.penguin], get(contact.arm), impulse)
    if contact.other >= 0:
        other = bodies[contact.other]
        push(other, get(contact.other_arm), scaled(impulse, -1.0))
        other.awake = bodies[contact.penguin].awake = True
