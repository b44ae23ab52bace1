"""Flicks from start to rest, compiled, in memory that the caller owns.

Each sum in a flick waits for the one before it. So a batch keeps a few flicks under way, each in a
lane of its own, and the processor works on one while another waits. They never affect each other.
"""

from typing import Annotated, Final, NamedTuple

from icetable.compiled.intrinsics import stretch
from icetable.compiled.jit import compiled, numeric, rule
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
from icetable.games.icecool.physics.vectors import (
    Floats,
    get,
    normalized,
    plus,
    put,
    scaled,
    turned,
)
from icetable.games.icecool.physics.world import World

LONGEST_FLICK: Final = 8  # s
MOST_STEPS: Final = 20_000  # counting impacts, which take no time
EVENTS_PER_STEP: Final = 128  # more than one step and the standing up could ever report


class Pose:
    centre: Annotated[Floats, 3]  # of the base sphere
    orientation: Annotated[Floats, 4]


class Lane:
    is_moving: bool
    row: int  # of the batch
    steps: int
    contacts: int  # how many there are
    # The contacts that are being solved, and how long the step is. An impact takes no time.
    first: int
    last: int
    seconds: float


class Run(NamedTuple):
    """The result of the last flick, and the memory to work it out in. Each thread needs its own.

    Each array has a stretch for each lane, as `in_lane` gives it. The first lane's comes first.
    """

    lanes: list[Lane]
    rest: list[Place]  # for each penguin
    log: list[LoggedEvent]  # the events in order: the first `totals[0].events` of these
    totals: list[Totals]  # just one
    bodies: list[Body]
    contacts: list[Contact]
    film: list[Pose]  # every penguin's pose in each of `totals[0].frames` frames, for one lane only
    frame_rate: float


def new_run(frame_rate: int = 0, lanes: int = 1) -> Run:
    """Memory for any number of flicks, one after another. With a frame rate, they are filmed."""
    return Run(
        zeroed_structs(Lane, lanes),
        zeroed_structs(Place, lanes * PENGUINS),
        zeroed_structs(LoggedEvent, lanes * MOST_EVENTS),
        zeroed_structs(Totals, lanes),
        zeroed_structs(Body, lanes * PENGUINS),
        zeroed_structs(Contact, lanes * MOST_CONTACTS),
        zeroed_structs(Pose, PENGUINS * frame_rate * LONGEST_FLICK),
        float(frame_rate),
    )


@rule
def in_lane(run: Run, lane: int) -> Run:
    return Run(
        stretch(run.lanes, lane, 1),
        stretch(run.rest, lane, PENGUINS),
        stretch(run.log, lane, MOST_EVENTS),
        stretch(run.totals, lane, 1),
        stretch(run.bodies, lane, PENGUINS),
        stretch(run.contacts, lane, MOST_CONTACTS),
        run.film,
        run.frame_rate,
    )


@rule
def shoot(world: World, run: Run, places: Grid, present: int, flicked: int, flick: Flick) -> int:
    """Flick one of the set of present penguins, fill in the run, and return the number of events.

    `places` is an int64 array of four rows of x and y. Nothing is checked: see `simulate`.
    """
    return strike(world, run, places, present, flicked, impulse_of(flick))


@rule
def strike(
    world: World, run: Run, places: Grid, present: int, flicked: int, impulse: Impulse
) -> int:
    """The same as `shoot`, for any horizontal impulse."""
    begin(world, run, places, present, flicked, impulse)
    move_until_one_rests(world, run)
    return run.totals[0].events


@compiled
def begin(
    world: World, run: Run, places: Grid, present: int, flicked: int, impulse: Impulse
) -> None:
    bodies = run.bodies
    for penguin in range(PENGUINS - 1, -1, -1):  # each looks at the later ones
        stand(bodies[penguin], float(places[penguin][0]), float(places[penguin][1]))
        bodies[penguin].present = present & 1 << penguin != 0
        events.start_watching(world, bodies, penguin)
    launch(bodies[flicked], impulse)
    reset(run.totals[0])
    run.lanes[0].is_moving, run.lanes[0].steps = True, 0


@numeric
def move_until_one_rests(world: World, run: Run) -> None:
    """At least one lane must be moving."""
    lanes, has_rested = range(len(run.lanes)), False
    while not has_rested:
        for lane in lanes:
            if run.lanes[lane].is_moving:
                begin_step(world, in_lane(run, lane))
        for _ in range(solver.ITERATIONS):
            for lane in lanes:
                one, step = in_lane(run, lane), run.lanes[lane]
                solver.relax_all(one.bodies, one.contacts, step.first, step.last)
        for lane in lanes:
            if run.lanes[lane].is_moving:
                move(in_lane(run, lane))
        for lane in lanes:
            if run.lanes[lane].is_moving:
                has_rested |= comes_to_rest(world, in_lane(run, lane))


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
def begin_step(world: World, run: Run) -> None:
    """Choose what to solve: the hardest impact, or else every contact, for a step in time."""
    step, bodies, contacts = run.lanes[0], run.bodies, run.contacts
    record_frames(run.film, run.frame_rate, bodies, run.totals[0])
    step.contacts = count = find_contacts(world.boxes, bodies, contacts)
    watch_contacts(bodies, contacts, count, run.log, run.totals[0])
    impact = solver.hardest_impact(contacts, count)
    if impact == solver.NO_IMPACT:
        step.seconds, step.first, step.last = (
            solver.step_length(bodies, contacts, count, world.longest_step),
            0,
            count,
        )
        solver.begin_step(bodies, contacts, count, step.seconds)
    else:
        step.seconds, step.first, step.last = 0.0, impact, impact + 1
        contacts[impact].least_separating_speed = solver.rebound(contacts[impact])
    solver.prepare_all(bodies, contacts, step.first, step.last)


@rule
def move(run: Run) -> None:
    step = run.lanes[0]
    if step.seconds > 0:
        solver.end_step(run.bodies, run.contacts, step.contacts, step.seconds)
    run.totals[0].time += step.seconds
    step.steps += 1


@rule
def comes_to_rest(world: World, run: Run) -> bool:
    step, totals = run.lanes[0], run.totals[0]
    watch_bodies(world, run.bodies, run.log, totals)
    if is_decided(world, run.bodies, totals.time):
        totals.timed_out = False
    elif (
        totals.time <= LONGEST_FLICK
        and totals.events <= MOST_EVENTS - EVENTS_PER_STEP
        and step.steps < MOST_STEPS
    ):
        return False
    stand_everyone_up(world, run.bodies, run.rest, run.log, totals)
    step.is_moving, step.last = False, 0
    return True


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
            now, then = body.orientation, pose.orientation
            back = turned((now[0], now[1], now[2], now[3]), scaled(get(body.spin), -late))
            then[0], then[1], then[2], then[3] = normalized(back)
        totals.frames += 1
