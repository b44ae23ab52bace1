"""Monte Carlo evaluation of moves, by the mover's chance of winning once they have landed.

A flick is judged on many trials with the usual error, and never on how it happened to fall.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import hypot, sqrt
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.strategies.icecool.flick_search import Effort, FlickSearch, Scorer, Stage
from icetable.bots.strategies.icecool.forecast import UNSEEN, Forecaster, after, as_known
from icetable.bots.strategies.icecool.round_network import Array
from icetable.bots.strategy import MoveValue
from icetable.compiled.rng import Stream, next_word
from icetable.core.seeds import new_rng
from icetable.games.icecool import GAME
from icetable.games.icecool.physics import Flick
from icetable.games.icecool.referee.legal_moves import announcements, is_stuck, legal, lines
from icetable.games.icecool.referee.places import KITCHEN
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.rules import achieves
from icetable.games.icecool.referee.steps import Announce, End, Landed, MoveFish, Place, Step

DEVIATIONS: Final = 2.0  # standard errors that count as noise
MODEL_ERROR: Final = 0.125  # cards: our allowance for the network's misjudging a position
GRID: Final = (7, 4)  # of places for the Catcher


QUICK_SEARCH: Final = Effort(candidates=70, stages=(Stage(6, 2, 3),))


class Manner(NamedTuple):
    """How moves are looked for."""

    forecaster: Forecaster
    effort: Effort = Effort(candidates=220, stages=(Stage(24, 12, 3), Stage(10, 5, 8)))
    finalists: int = 3
    trials: int = 32  # of each finalist
    error: float = 1.0  # that the finalists are chosen to stand, in usual errors
    least_odds: float = 0.0  # a task is called only if a flick does it more often


def hasty(forecaster: Forecaster) -> Manner:
    return Manner(forecaster, QUICK_SEARCH, finalists=1, trials=4)


class Rating(NamedTuple):
    """A move, by the player's chances in trials of the flick that it is or leads to."""

    move: Step
    values: Array

    def value(self, allowance: float) -> MoveValue[Step]:
        error = DEVIATIONS * self.values.std() / sqrt(len(self.values))
        return MoveValue(self.move, float(self.values.mean()), hypot(allowance, error))


class FlickEvaluator:
    def __init__(self, rng: Stream, manner: Manner) -> None:
        self.rng, self.manner, self.chances = rng, manner, manner.forecaster.chances
        # All final trials get the same errors, so that chance favours none of the flicks.
        self.errors = new_rng(int(next_word(rng)), "final trials")

    def prepared_by(self, position: Position, step: Step) -> list[Rating]:
        return [rating._replace(move=step) for rating in self.finalists(after(position, step))]

    def finalists(self, position: Position) -> list[Rating]:
        score = scorer_for(position, self.manner.forecaster)
        search = FlickSearch(position, self.rng)
        ranking = search.search(self.manner.effort, score, self.manner.error)
        flicks = list(dict.fromkeys(tried.flick for tried in ranking))[: self.manner.finalists]
        return [
            rating for flick in flicks for rating in self.rated(position, flick, with_tasks=True)
        ]

    def rated(self, position: Position, flick: Flick, with_tasks: bool = False) -> list[Rating]:
        """The flick as it is, and after calling each task that it does often enough."""
        outcomes = FlickSearch(position, self.errors.copy()).outcomes(flick, self.manner.trials)
        plain = self.chances([after(position, landed) for landed in outcomes])
        met = Counter(call for each in outcomes for call in calls_met(position, each) if with_tasks)
        calls = [
            call for call, count in met.items() if count > self.manner.least_odds * len(outcomes)
        ]
        ratings = [Rating(flick, plain[:, position.player])]
        for call in sorted(calls, key=lambda call: call.task):
            called = self.chances([after(position, call, landed) for landed in outcomes])
            ratings.append(Rating(call, called[:, position.player]))
        return ratings


def best_move(position: Position, rng: Stream, manner: Manner) -> Step:
    return max(move_values(position, rng, (), manner), key=lambda each: each.value).move


def move_values(
    real: Position, rng: Stream, also: Sequence[Step], manner: Manner
) -> list[MoveValue[Step]]:
    position = as_known(real, real.player)
    allowance = MODEL_ERROR * value_of_a_card(position, manner.forecaster)
    if position.phase == Phase.AIMING:
        return aiming_values(position, FlickEvaluator(rng, manner), also, allowance)
    moves = legal(position) or places(position)
    values = values_after(position, [*moves, *also], manner.forecaster)
    # Whoever keeps their 2s can still move that fish later, so waiting is not shown to lose it.
    deferred: dict[Step, float] = {
        m: max(w - values[End()], 0) for m, w in values.items() if isinstance(m, MoveFish)
    }
    return [MoveValue(m, value, allowance + deferred.get(m, 0)) for m, value in values.items()]


def values_after(
    position: Position, moves: Sequence[Step], forecaster: Forecaster
) -> dict[Step, float]:
    values = forecaster.chances([after(position, move) for move in moves])[:, position.player]
    return dict(zip(moves, values.tolist(), strict=True))


def value_of_a_card(position: Position, forecaster: Forecaster) -> float:
    def give(position: Position) -> None:
        position.face_down[position.player] += (UNSEEN,)

    both = [position, GAME.rules.changed(position, give)]
    poorer, richer = forecaster.chances(both)[:, position.player]
    return abs(float(richer - poorer))


def places(position: Position) -> list[Step]:
    kitchen, inset = position.board.rooms[KITCHEN], position.board.line_inset
    xs = np.linspace(kitchen.x0 + inset, kitchen.x1 - inset, GRID[0])
    ys = np.linspace(kitchen.y0 + inset, kitchen.y1 - inset, GRID[1])
    return [Place((round(x), round(y))) for x, y in product(xs, ys)]


def aiming_values(
    position: Position, evaluator: FlickEvaluator, also: Sequence[Step], allowance: float
) -> list[MoveValue[Step]]:
    """`also` come last, so that they change nothing about the others."""
    ratings = [] if is_stuck(position) else evaluator.finalists(position)
    for step in [*lines(position), *promising_fish_move(position, evaluator.manner.forecaster)]:
        ratings += evaluator.prepared_by(position, step)
    for step in also:
        if all(rating.move != step for rating in ratings):
            ratings += (
                evaluator.rated(position, step)
                if isinstance(step, Flick)
                else evaluator.prepared_by(position, step)
            )
    ranked = sorted((r.value(allowance) for r in ratings), key=lambda each: each.value)
    return list({each.move: each for each in ranked}.values())


def promising_fish_move(position: Position, forecaster: Forecaster) -> list[Step]:
    moves = [step for step in legal(position) if isinstance(step, MoveFish)]
    if not moves:
        return []
    values = values_after(position, moves, forecaster)
    best = max(values, key=values.__getitem__)
    return [best] if values[best] > forecaster.chances([position])[0, position.player] else []


def scorer_for(position: Position, forecaster: Forecaster) -> Scorer:
    """By the player's chance, as if they had called whichever task an outcome does."""

    def score(outcomes: list[Landed]) -> Array:
        calls = (list(calls_met(position, landed))[:1] for landed in outcomes)
        successors = [
            after(position, *call, each) for call, each in zip(calls, outcomes, strict=True)
        ]
        return forecaster.chances(successors)[:, position.player]

    return score


def calls_met(position: Position, landed: Landed) -> Iterator[Announce]:
    for call in announcements(position):
        if isinstance(call, Announce) and achieves(position, landed, call.task):
            yield call
