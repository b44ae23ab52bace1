"""Random flicks, and the faults to look for in their outcomes. The tests use them too."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from random import Random
from typing import Final, NamedTuple

from icetable.games.icecool.board import Board
from icetable.games.icecool.physics import (
    PENGUINS,
    Flick,
    Kind,
    Point,
    Run,
    can_stand,
    events_of,
    packed,
    shoot,
    world_of,
)
from icetable.games.icecool.physics.body import BASE_RADIUS, GRAVITY

DEEPEST_OVERLAP: Final = 1.0  # mm in passing. Tunnelling would take 8.5, the radius of the head.
LARGEST_GAIN: Final = GRAVITY * 0.2  # mm²/s²: the energy that lifts a penguin by 0.2 mm
CHAIN_LENGTH: Final = 10


class Trial(NamedTuple):
    places: tuple[Point, ...]
    flicked: int
    flick: Flick


def random_flick(random: Random) -> Flick:
    """Half are slides, a quarter jumps, and the rest in between. Half of each kind have side."""
    side = random.choice((0, random.randint(-100, 100)))
    height = random.choice((0, 0, 100, random.randint(0, 100)))
    return Flick(random.randrange(3600), random.randint(1, 100), side, height)


def random_places(board: Board, random: Random) -> tuple[Point, ...]:
    """Half of the time all four share a room, so that they often collide."""
    rooms = random.choice((board.rooms, [random.choice(board.rooms)]))
    places: list[Point] = []
    while len(places) < PENGUINS:
        room = random.choice(rooms)
        place = random.randint(room.x0, room.x1), random.randint(room.y0, room.y1)
        if can_stand(board, place, places):
            places.append(place)
    return tuple(places)


def play(board: Board, run: Run, trial: Trial) -> None:
    shoot(world_of(board), run, *packed(trial.places), trial.flicked, trial.flick)


def played_trials(board: Board, run: Run, count: int, seed: int) -> Iterator[Trial]:
    """Each trial, with its outcome in the run. Most start where the last one came to rest."""
    random = Random(seed)
    for number in range(count):
        if number % CHAIN_LENGTH == 0 or any(place.outside for place in run.rest):
            places = random_places(board, random)
        else:
            places = tuple((int(place.x), int(place.y)) for place in run.rest)
        trial = Trial(places, random.randrange(PENGUINS), random_flick(random))
        play(board, run, trial)
        yield trial


def faults(board: Board, run: Run, trial: Trial) -> list[str]:
    totals = run.totals[0]
    inside = {
        penguin: (int(place.x), int(place.y))
        for penguin, place in enumerate(run.rest[: len(trial.places)])
        if not place.outside
    }
    found = {
        "tunnelling": totals.deepest > DEEPEST_OVERLAP
        or not all(is_explained(board, run, p, trial.places[p], end) for p, end in inside.items()),
        "overlap at rest": not all(can_stand(board, place) for place in inside.values())
        or any(dist(a, b) < 2 * BASE_RADIUS for a, b in combinations(inside.values(), 2)),
        "energy gain": totals.energy_gain > LARGEST_GAIN,
        "endless wobble": totals.timed_out,
    }
    return [fault for fault, is_found in found.items() if is_found]


def is_explained(board: Board, run: Run, penguin: int, start: Point, end: Point) -> bool:
    """Whether the reported doors and jumps lead from the one place to the other."""
    if start == end:
        return True
    rooms = rooms_at(board, start)
    for event in events_of(run):
        if event.penguin == penguin and event.kind == Kind.DOOR:
            pair = board.doors[event.a].rooms
            rooms = {pair[1 - pair.index(room)] for room in rooms if room in pair}
        elif event.penguin == penguin and event.kind == Kind.JUMP:
            rooms = {event.b} if event.a in rooms else set()
    return bool(rooms & rooms_at(board, end))


def rooms_at(board: Board, place: Point) -> set[int]:
    """A penguin in a door frame is in both rooms."""
    reach = BASE_RADIUS + board.wall_thickness / 2
    return {index for index, room in enumerate(board.rooms) if room.holds(*place, inset=-reach)}
