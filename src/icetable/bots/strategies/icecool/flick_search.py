"""Successive halving over flicks: simulate many once, and the better ones again with error."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import atan2, degrees, dist
from statistics import fmean
from typing import NamedTuple, TypeAlias

import numpy as np

from icetable.compiled.rng import Stream
from icetable.games.icecool.chance import between, outcome_of, standing
from icetable.games.icecool.physics import (
    Event,
    Flick,
    Point,
    Shot,
    new_run,
    packed,
    with_error,
    world_of,
)
from icetable.games.icecool.physics.batch import LANES, LOG_COLUMNS, Starts, blank_shots, shoot_all
from icetable.games.icecool.physics.events import MOST_EVENTS
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.referee.places import room_of, start_of
from icetable.games.icecool.referee.position import Position
from icetable.games.icecool.referee.steps import Landed

MM_PER_POWER = 9
CANDIDATE_KINDS = 5
REFINING_ERROR = 2.5  # how far a variation strays from a good flick, in usual errors

Scorer: TypeAlias = Callable[[list[Landed]], Iterable[float]]


class Stage(NamedTuple):
    """One stage of a search."""

    kept: int  # the best flicks so far
    varied: int  # the best of those, which each bring a variation
    trials: int  # for each of them


class Effort(NamedTuple):
    candidates: int  # flicks that are tried once, with no error
    stages: tuple[Stage, ...]


class TriedFlick(NamedTuple):
    value: float
    flick: Flick
    outcomes: list[Landed]


class FlickSearch:
    """The player's flicks from one position. Unlike `simulate`, it sets the penguins up once."""

    def __init__(self, position: Position, rng: Stream) -> None:
        self.position, self.rng = position, rng
        self.places = standing(position.board, position.places)
        places, present, flicked = (
            np.array([each]) for each in (*packed(self.places), position.player)
        )
        self.starts = Starts(places, present, flicked, np.asarray(rng)[None])
        self.world, self.run = world_of(position.board), new_run(lanes=LANES)

    def outcomes(self, flick: Flick, trials: int) -> list[Landed]:
        return self.outcomes_of([flick] * trials, 1.0)

    def outcomes_of(self, flicks: Sequence[Flick], error: float) -> list[Landed]:
        """With so many times the usual error."""
        board, count = self.position.board, len(flicks)
        shots = blank_shots(np.array(flicks), self.position.players, len(board.doors))
        log = np.empty((count * MOST_EVENTS, LOG_COLUMNS), np.int32)
        logged = shoot_all(self.world, self.starts, shots, float(error), self.run, log, 0, count)
        events: list[list[Event]] = [[] for _ in flicks]
        for row, kind, penguin, a, b in log[:logged].tolist():
            events[row].append(Event(kind, penguin, a, b))
        rows = shots.flicks.tolist(), shots.places.tolist(), shots.outside.tolist(), events
        return [self._landed(*row) for row in zip(*rows, strict=True)]

    def _landed(
        self, struck: list[int], rests: list[list[int]], outside: list[bool], events: list[Event]
    ) -> Landed:
        ends = [start and (x, y) for start, (x, y) in zip(self.places, rests, strict=True)]
        shot = Shot(Flick(*struck), tuple(ends), tuple(outside), tuple(events), None)
        return outcome_of(self.position.board, self.places, shot)

    def search(self, effort: Effort, score: Scorer, error: float = 1.0) -> list[TriedFlick]:
        """The flicks of the last stage, the best first."""
        ranking = self.ranked(
            list(candidates(self.position, effort.candidates, self.rng)), 1, 0, score
        )
        for stage in effort.stages:
            kept = [tried.flick for tried in ranking[: stage.kept]]
            varied = [perturbed(flick, self.rng, REFINING_ERROR) for flick in kept[: stage.varied]]
            ranking = self.ranked(kept + varied, stage.trials, error, score)
        return ranking

    def ranked(
        self, flicks: Sequence[Flick], trials: int, error: float, score: Scorer
    ) -> list[TriedFlick]:
        landings = self.outcomes_of([flick for flick in flicks for _ in range(trials)], error)
        tried = [landings[start : start + trials] for start in range(0, len(landings), trials)]
        values = iter(score(landings))
        ranking = [
            TriedFlick(fmean([next(values) for _ in outcomes]), flick, outcomes)
            for flick, outcomes in zip(flicks, tried, strict=True)
        ]
        return sorted(ranking, key=lambda tried: -tried.value)


def perturbed(flick: Flick, rng: Stream, error: float) -> Flick:
    """With so many times the usual error."""
    if not error:
        return flick
    # Plain integers draw the same numbers as NumPy's, several times faster.
    words = [int(word) for word in rng]
    struck = with_error(flick, words, error)
    rng[:] = words
    return struck


def candidates(position: Position, count: int, rng: Stream) -> Iterator[Flick]:
    """What a person would think of: straight at things, curves that end near them, and jumps."""
    start, board = position.penguin, position.board
    room, goals = room_of(board, start), goals_of(position)
    doors = [(door.x, door.y) for door in board.doors if room in door.rooms]
    in_sight = [goal for goal in goals if room_of(board, goal) == room] + doors
    for number in range(count):
        target = in_sight[number // CANDIDATE_KINDS % len(in_sight)]
        direction = bearing(start, target)
        power = min(int(dist(start, target) / MM_PER_POWER) + between(rng, 5, 45), FULL)
        match number % CANDIDATE_KINDS:
            case 0 | 1:
                yield Flick((direction + between(rng, -40, 40)) % FULL_TURN, power)
            case 2:
                side = between(rng, -FULL, FULL)
                yield Flick((direction - side * between(rng, 0, 4)) % FULL_TURN, power, side)
            case 3:
                yield Flick(between(rng, 0, FULL_TURN - 1), between(rng, 4, 70))
            case _:
                direction = bearing(start, goals[between(rng, 0, len(goals) - 1)])
                direction += between(rng, -150, 150)
                yield Flick(direction % FULL_TURN, between(rng, 30, 95), 0, FULL)


def goals_of(position: Position) -> list[Point]:
    """The Runners who are still to be caught, or the player's fish."""
    if position.player != position.catcher:
        return [
            (d.x, d.y) for d in position.board.doors if d.rooms in position.fish[position.player]
        ]
    return [place_of(position, seat) for seat in free_runners(position)]


def free_runners(position: Position) -> list[int]:
    return [seat for seat in position.runners if position.catches[seat] < position.catches_needed]


def place_of(position: Position, seat: int) -> Point:
    """A Runner who has not started will do so from the red circle."""
    return position.places[seat] or start_of(position.board)


def bearing(start: Point, target: Point) -> int:
    return round(10 * degrees(atan2(target[0] - start[0], start[1] - target[1]))) % FULL_TURN
