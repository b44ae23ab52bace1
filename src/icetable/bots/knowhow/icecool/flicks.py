"""Finding a good flick: try many once in the simulator, and the better ones again with error."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import atan2, degrees, dist
from statistics import fmean
from typing import NamedTuple, TypeAlias

import numpy as np

from icetable.core.stream import Stream
from icetable.games.icecool.chance import between, outcome_of, standing
from icetable.games.icecool.ground import room_of, start_of
from icetable.games.icecool.physics import (
    Event,
    Flick,
    Point,
    Shot,
    new_run,
    packed,
    shoot,
    with_error,
    world_of,
)
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.steps import Landed
from icetable.games.icecool.table import Table

MM_FOR_A_POWER = 9
KINDS_OF_IDEA = 5
REFINING_ERROR = 2.5  # how far a variation strays from a good flick, in usual errors

Judge: TypeAlias = Callable[[list[Landed]], Iterable[float]]


class Heat(NamedTuple):
    """One stage of a search."""

    kept: int  # the best flicks so far
    varied: int  # the best of those, which each bring a variation
    trials: int  # for each of them


class Effort(NamedTuple):
    ideas: int  # flicks that are tried once, with no error
    heats: tuple[Heat, ...]


class Plan(NamedTuple):
    worth: float
    flick: Flick
    outcomes: list[Landed]


class Rehearsal:
    """The player's flicks from one position. Unlike `simulate`, it sets the penguins up once."""

    def __init__(self, table: Table, stream: Stream) -> None:
        self.table, self.stream = table, stream
        self.places = standing(table.board, table.places)
        self.start = world_of(table.board), new_run(), *packed(self.places), table.player
        run = self.start[1]
        self.rest, self.log = np.asarray(run.rest)[: table.players], np.asarray(run.log)

    def outcomes(self, flick: Flick, trials: int, error: float = 1.0) -> list[Landed]:
        return [self.outcome(shaken(flick, self.stream, error)) for _ in range(trials)]

    def outcome(self, struck: Flick) -> Landed:
        count = shoot(*self.start, struck)
        log = self.log[["kind", "penguin", "a", "b"]][:count].tolist()
        rest = self.rest[["x", "y", "outside"]].tolist()
        ends = tuple(start and (x, y) for start, (x, y, _) in zip(self.places, rest, strict=True))
        outside = tuple(is_outside for _, _, is_outside in rest)
        shot = Shot(struck, ends, outside, tuple(Event(*entry) for entry in log), None)
        return outcome_of(self.table.board, self.places, shot)

    def search(self, effort: Effort, judge: Judge, error: float = 1.0) -> list[Plan]:
        """The flicks of the last heat, the best first."""
        plans = self.ranked(list(ideas(self.table, effort.ideas, self.stream)), 1, 0, judge)
        for heat in effort.heats:
            kept = [plan.flick for plan in plans[: heat.kept]]
            varied = [shaken(flick, self.stream, REFINING_ERROR) for flick in kept[: heat.varied]]
            plans = self.ranked(kept + varied, heat.trials, error, judge)
        return plans

    def ranked(
        self, flicks: Sequence[Flick], trials: int, error: float, judge: Judge
    ) -> list[Plan]:
        tried = [self.outcomes(flick, trials, error) for flick in flicks]
        worths = iter(judge([landed for outcomes in tried for landed in outcomes]))
        plans = [
            Plan(fmean([next(worths) for _ in outcomes]), flick, outcomes)
            for flick, outcomes in zip(flicks, tried, strict=True)
        ]
        return sorted(plans, key=lambda plan: -plan.worth)


def shaken(flick: Flick, stream: Stream, error: float) -> Flick:
    """With so many times the usual error."""
    if not error:
        return flick
    # Plain integers draw the same numbers as NumPy's, several times faster.
    words = [int(word) for word in stream]
    struck = with_error(flick, words, error)
    stream[:] = words
    return struck


def ideas(table: Table, count: int, stream: Stream) -> Iterator[Flick]:
    """What a person would think of: straight at things, curves that end near them, and jumps."""
    start, board = table.penguin, table.board
    room, goals = room_of(board, start), goals_of(table)
    doors = [(door.x, door.y) for door in board.doors if room in door.rooms]
    in_sight = [goal for goal in goals if room_of(board, goal) == room] + doors
    for number in range(count):
        target = in_sight[number // KINDS_OF_IDEA % len(in_sight)]
        direction = bearing(start, target)
        power = min(int(dist(start, target) / MM_FOR_A_POWER) + between(stream, 5, 45), FULL)
        match number % KINDS_OF_IDEA:
            case 0 | 1:
                yield Flick((direction + between(stream, -40, 40)) % FULL_TURN, power)
            case 2:
                side = between(stream, -FULL, FULL)
                yield Flick((direction - side * between(stream, 0, 4)) % FULL_TURN, power, side)
            case 3:
                yield Flick(between(stream, 0, FULL_TURN - 1), between(stream, 4, 70))
            case _:
                direction = bearing(start, goals[between(stream, 0, len(goals) - 1)])
                direction += between(stream, -150, 150)
                yield Flick(direction % FULL_TURN, between(stream, 30, 95), 0, FULL)


def goals_of(table: Table) -> list[Point]:
    """The Runners who are still to be caught, or the player's fish."""
    if table.player != table.catcher:
        return [(d.x, d.y) for d in table.board.doors if d.rooms in table.fish[table.player]]
    return [place_of(table, seat) for seat in free_runners(table)]


def free_runners(table: Table) -> list[int]:
    return [seat for seat in table.runners if table.catches[seat] < table.catches_needed]


def place_of(table: Table, seat: int) -> Point:
    """A Runner who has not started will do so from the red circle."""
    return table.places[seat] or start_of(table.board)


def bearing(start: Point, target: Point) -> int:
    return round(10 * degrees(atan2(target[0] - start[0], start[1] - target[1]))) % FULL_TURN
