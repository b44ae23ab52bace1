"""Finding where penguins touch, or soon may touch, the floor, the walls and each other."""

from math import sqrt
from typing import Annotated, Final

from icetable.compiled.bitset import least_of, without_least
from icetable.compiled.jit import unchecked
from icetable.games.icecool.board.geometry import Box
from icetable.games.icecool.physics.body import EXTENT, PENGUINS, SPHERES, Body, centre, velocity_at
from icetable.games.icecool.physics.vectors import UP, Floats, Vector, dot, get, plus, put, scaled
from icetable.games.icecool.physics.world import beyond

FLOOR: Final = -1
WALL: Final = -2

LONGEST_MOVE: Final = 4.0  # mm that the centre of a sphere may move in one step
LEEWAY: Final = 20.0  # mm that a penguin moves before the boxes near it are found again
TOUCHING: Final = 0.1  # mm: surfaces nearer than this are in contact
# Each sphere may be near the floor and seven boxes, and each pair of penguins in four ways.
MOST_CONTACTS: Final = PENGUINS * 2 * 8 + 6 * 4


class Contact:
    penguin: int
    other: int  # a later penguin, FLOOR or WALL
    gap: float  # negative where they overlap
    normal: Annotated[Floats, 3]  # from the other toward the penguin
    arm: Annotated[Floats, 3]  # from the penguin's centre of mass
    other_arm: Annotated[Floats, 3]
    closing: float  # mm/s at which the gap shrinks

    # The solver's working.
    least_separating_speed: float  # mm/s at which the gap must grow
    normal_mass: float
    sliding_mass: float
    pressure: float  # the impulses so far
    friction: Annotated[Floats, 3]
    rolling: Annotated[Floats, 3]
    spinning: float


@unchecked
def relative_velocity(bodies: list[Body], contact: Contact) -> Vector:
    velocity = velocity_at(bodies[contact.penguin], get(contact.arm))
    if contact.other < 0:
        return velocity
    return plus(velocity, velocity_at(bodies[contact.other], get(contact.other_arm)), -1.0)


@unchecked
def find_contacts(boxes: list[Box], bodies: list[Body], contacts: list[Contact]) -> int:
    """Fill in the contacts, wake whoever is being pushed, and return how many there are."""
    count = 0
    for first in range(PENGUINS):
        for second in range(first + 1, PENGUINS):
            if may_meet(bodies[first], bodies[second]):
                count = add_meeting(bodies, first, second, contacts, count)
    for penguin in range(PENGUINS):
        if bodies[penguin].awake:
            count = add_surroundings(boxes, bodies[penguin], penguin, contacts, count)
    for index in range(count):
        contact = contacts[index]
        contact.closing = -dot(relative_velocity(bodies, contact), get(contact.normal))
    return count


@unchecked
def may_meet(a: Body, b: Body) -> bool:
    if not (a.present and b.present and (a.awake or b.awake)):
        return False
    apart, reach = plus(get(a.position), get(b.position), -1.0), 2 * (EXTENT + LONGEST_MOVE)
    return dot(apart, apart) < reach * reach


@unchecked
def add_meeting(
    bodies: list[Body], first: int, second: int, contacts: list[Contact], count: int
) -> int:
    a, b = bodies[first], bodies[second]
    for rise, radius in SPHERES:
        for other_rise, other_radius in SPHERES:
            apart = plus(centre(a, rise), centre(b, other_rise), -1.0)
            distance = sqrt(dot(apart, apart))
            gap = distance - radius - other_radius
            if gap < 2 * LONGEST_MOVE and distance > 0 and count < len(contacts):
                contact, normal = contacts[count], scaled(apart, 1 / distance)
                contact.penguin, contact.other, contact.gap = first, second, gap
                put(contact.normal, normal)
                put(contact.arm, plus(scaled(get(a.axis), rise), normal, -radius))
                put(contact.other_arm, plus(scaled(get(b.axis), other_rise), normal, other_radius))
                count += 1
                if gap < TOUCHING:
                    a.awake = b.awake = True
    return count


@unchecked
def add_surroundings(
    boxes: list[Box], body: Body, penguin: int, contacts: list[Contact], count: int
) -> int:
    note_near_boxes(boxes, body)
    for rise, radius in SPHERES:
        (x, y, z), reach = centre(body, rise), radius + LONGEST_MOVE
        offset = scaled(get(body.axis), rise)
        if z < reach and count < len(contacts):
            contacts[count].penguin, contacts[count].other = penguin, FLOOR
            describe(contacts[count], offset, radius, z, UP)
            count += 1
        near = body.near_boxes
        while near:
            box, near = boxes[least_of(near)], without_least(near)
            if box.x0 - reach < x < box.x1 + reach and box.y0 - reach < y < box.y1 + reach:
                away = (
                    beyond(x, box.x0, box.x1),
                    beyond(y, box.y0, box.y1),
                    beyond(z, box.z0, box.z1),
                )
                distance = sqrt(dot(away, away))
                if 0 < distance < reach and count < len(contacts):
                    contacts[count].penguin, contacts[count].other = penguin, WALL
                    describe(contacts[count], offset, radius, distance, scaled(away, 1 / distance))
                    count += 1
    return count


@unchecked
def note_near_boxes(boxes: list[Box], body: Body) -> None:
    x, y, _ = get(body.position)
    if max(abs(x - body.anchor[0]), abs(y - body.anchor[1])) > LEEWAY:
        reach, near = EXTENT + LONGEST_MOVE + LEEWAY, 0
        for index in range(len(boxes)):
            box = boxes[index]
            near |= (max(box.x0 - x, x - box.x1, box.y0 - y, y - box.y1) < reach) << index
        put(body.anchor, get(body.position))
        body.near_boxes = near


@unchecked
def describe(
    contact: Contact, offset: Vector, radius: float, distance: float, normal: Vector
) -> None:
    """A sphere, so far from its penguin's centre of mass, near something that cannot move."""
    contact.gap = distance - radius
    put(contact.normal, normal)
    put(contact.arm, plus(offset, normal, -radius))
