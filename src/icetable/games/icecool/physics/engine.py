"""One flick from start to rest, compiled, in memory that the caller owns."""

from typing import Annotated, Final, NamedTuple

from icetable.compiled.jit import compiled, rule
from icetable.compiled.position import Grid
from icetable.compiled.structs import zeroed_structs
from icetable.games.icecool.physics import events, solver
from icetable.games.icecool.physics.body import (
    BASE_RADIUS,
    BASE_RISE,
    PENGUINS,
    STANDING_HEIGHT,
    Body,
    centre,
    kinetic_energy,
    potential_energy,
    push,
    stand,
)
from icetable.games.icecool.physics.contacts import MOST_CONTACTS, Contact, find_contacts
from icetable.games.icecool.physics.events import MOST_EVENTS, LoggedEvent, Totals
from icetable.games.icecool.physics.flick import Flick, Impulse, impulse_of
from icetable.games.icecool.physics.rest import STILL_ENERGY, is_decided
from icetable.games.icecool.physics.standing import Place, stand_everyone_up
from icetable.games.icecool.physics.vectors import Floats, get, plus, put
from icetable.games.icecool.physics.world import World

LONGEST_FLICK: Final = 8  # s
MOST_STEPS: Final = 20_000  # counting impacts, which take no time
EVENTS_PER_STEP: Final = 128  # more than one step and the standing up could ever report


class Pose:
    centre: Annotated[Floats, 3]  # of the base sphere
    orientation: Annotated[Floats, 4]


class Run(NamedTuple):
    """The result of the last flick, and the memory to work it out in. Each thread needs its own."""

    rest: list[Place]  # for each penguin
    log: list[LoggedEvent]  # the events in order: the first `totals[0].events` of these
    totals: list[Totals]  # just one
    bodies: list[Body]
    contacts: list[Contact]
    film: list[Pose]  # every penguin's pose in each of `totals[0].frames` frames
    frame_rate: float


def new_run(frame_rate: int = 0) -> Run:
    """Memory for any number of flicks, one after another. With a frame rate, they are filmed."""
    return Run(
        zeroed_structs(Place, PENGUINS),
        zeroed_structs(LoggedEvent, MOST_EVENTS),
        zeroed_structs(Totals, 1),
        zeroed_structs(Body, PENGUINS),
        zeroed_structs(Contact, MOST_CONTACTS),
        zeroed_structs(Pose, PENGUINS * frame_rate * LONGEST_FLICK),
        float(frame_rate),
    )


@rule
def shoot(world: World, run: Run, places: Grid, present: int, flicked: int, flick: Flick) -> int:
    """Flick one of the set of present penguins, fill in the run, and return the number of events.

    `places` is an int64 array of four rows of x and y. Nothing is checked: see `simulate`.
    """
    return strike(world, run, places, present, flicked, impulse_of(flick))


@compiled
def strike(
    world: World, run: Run, places: Grid, present: int, flicked: int, impulse: Impulse
) -> int:
    """The same as `shoot`, for any horizontal impulse."""
    bodies, totals = run.bodies, run.totals[0]
    for penguin in range(PENGUINS - 1, -1, -1):  # each looks at the later ones
        stand(bodies[penguin], float(places[penguin][0]), float(places[penguin][1]))
        bodies[penguin].present = present & 1 << penguin != 0
        events.start_watching(world, bodies, penguin)
    launch(bodies[flicked], impulse)
    reset(totals)
    for _ in range(MOST_STEPS):
        record_frames(run.film, run.frame_rate, bodies, totals)
        count = find_contacts(world.boxes, bodies, run.contacts)
        watch_contacts(bodies, run.contacts, count, run.log, totals)
        totals.time += advance(bodies, run.contacts, count)
        watch_bodies(world, bodies, run.log, totals)
        if is_decided(world, bodies, totals.time):
            totals.timed_out = False
            break
        if totals.time > LONGEST_FLICK or totals.events > MOST_EVENTS - EVENTS_PER_STEP:
            break
    stand_everyone_up(world, bodies, run.rest, run.log, totals)
    return totals.events


@rule
def launch(body: Body, impulse: Impulse) -> None:
    east, south, speed, offset, height = impulse
    arm = -south * offset, east * offset, height - STANDING_HEIGHT
    push(body, arm, (east * speed, south * speed, 0.0))
    body.awake = True


@rule
def reset(totals: Totals) -> None:
    totals.events = totals.frames = totals.walled = 0
    totals.time = totals.energy_gain = totals.deepest = 0.0
    totals.lowest_energy, totals.timed_out = 1e18, True


@rule
def advance(bodies: list[Body], contacts: list[Contact], count: int) -> float:
    """Resolve the hardest impact, which takes no time, or else take a step. Return its length."""
    impact = solver.hardest_impact(contacts, count)
    if impact == solver.NO_IMPACT:
        seconds, start, end = solver.step_length(bodies, contacts, count), 0, count
        solver.begin_step(bodies, contacts, count, seconds)
    else:
        seconds, start, end = 0.0, impact, impact + 1
        contacts[impact].least_separating_speed = solver.rebound(contacts[impact])
    solver.solve(bodies, contacts, start, end)
    if impact == solver.NO_IMPACT:
        solver.end_step(bodies, contacts, count, seconds)
    return seconds


@rule
def watch_contacts(
    bodies: list[Body], contacts: list[Contact], count: int, log: list[LoggedEvent], totals: Totals
) -> None:
    for index in range(count):
        contact = contacts[index]
        events.watch_contact(bodies[contact.penguin], contact, log, totals)
        totals.deepest = max(totals.deepest, -contact.gap)


@rule
def watch_bodies(world: World, bodies: list[Body], log: list[LoggedEvent], totals: Totals) -> None:
    energy = 0.0
    for penguin in range(PENGUINS):
        body = bodies[penguin]
        if body.touching:
            events.watch_partings(bodies, penguin)
        if body.awake:
            events.watch_doors(world.doorways, body, penguin, log, totals)
            events.watch_rooms(world, body, penguin, log, totals)
            motion = kinetic_energy(body)
            energy += motion + potential_energy(body)
            if motion > STILL_ENERGY:
                body.last_moved_at = totals.time
    totals.lowest_energy = min(totals.lowest_energy, energy)
    totals.energy_gain = max(totals.energy_gain, energy - totals.lowest_energy)


@rule
def record_frames(film: list[Pose], rate: float, bodies: list[Body], totals: Totals) -> None:
    while totals.frames * PENGUINS < len(film) and totals.frames <= totals.time * rate:
        late = totals.time - totals.frames / rate  # steps do not land on frames
        for penguin in range(PENGUINS):
            body, pose = bodies[penguin], film[totals.frames * PENGUINS + penguin]
            x, y, z = plus(centre(body, BASE_RISE), get(body.velocity), -late)
            put(pose.centre, (x, y, max(z, BASE_RADIUS)))
            put(pose.orientation, get(body.orientation))
            pose.orientation[3] = body.orientation[3]
        totals.frames += 1
