"""Weighing the moves of the seat to move, by their chance of winning after the next reply.

A flick is judged on many trials with the usual error, and never on how it happened to fall.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import hypot, sqrt
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.strategies.icecool.flicks import Effort, Heat, Judge, Rehearsal
from icetable.bots.strategies.icecool.outlook import UNSEEN, after, as_known, chances, skate_in
from icetable.bots.strategies.icecool.rounds import Array
from icetable.bots.strategy import Weighed
from icetable.compiled.position import OVER
from icetable.compiled.rng import Stream, next_word
from icetable.core.seeds import new_rng
from icetable.games.icecool import GAME
from icetable.games.icecool.physics import Flick
from icetable.games.icecool.referee.legal_moves import announcements, is_stuck, legal, lines
from icetable.games.icecool.referee.places import KITCHEN
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.rules import achieves
from icetable.games.icecool.referee.steps import Announce, End, Landed, MoveFish, Place, Step

SEARCH: Final = Effort(ideas=220, heats=(Heat(24, 12, 3), Heat(10, 5, 8)))
FINALISTS: Final = 3
TRIALS: Final = 32  # of each finalist
ANSWERED: Final = 8  # of those trials, to which the next player looks for a reply
REPLY: Final = Effort(ideas=15, heats=(Heat(1, 0, 2),))
TRUST_IN_REPLIES: Final = 0.5  # so few are noisy, and the network knows an average reply
DEVIATIONS: Final = 2.0  # standard errors that count as noise
MODEL_ERROR: Final = 0.125  # cards: our allowance for the network's misjudging a position
GRID: Final = (7, 4)  # of places for the Catcher


class Rating(NamedTuple):
    """A move, by the player's chances in trials of the flick that it is or leads to."""

    move: Step
    worths: Array
    surprises: Array
    """What a reply changed, for the first few trials. NaN where none follows."""

    def weighed(self, usual_surprise: float, allowance: float) -> Weighed:
        shifts = TRUST_IN_REPLIES * np.nan_to_num(self.surprises - usual_surprise)
        errors = (DEVIATIONS * each.std() / sqrt(len(each)) for each in (self.worths, shifts))
        worth = float(np.clip(self.worths.mean() + shifts.mean(), 0, 1))
        return Weighed(self.move, worth, hypot(allowance, *errors))


class Study:
    def __init__(self, rng: Stream, least_odds: float = 0.0) -> None:
        self.rng, self.least_odds = rng, least_odds
        # All final trials get the same errors, so that chance favours none of the flicks.
        self.errors = new_rng(int(next_word(rng)), "final trials")

    def prepared_by(self, position: Position, step: Step) -> list[Rating]:
        return [rating._replace(move=step) for rating in self.finalists(after(position, step))]

    def finalists(self, position: Position) -> list[Rating]:
        plans = Rehearsal(position, self.rng).search(SEARCH, judge_for(position))
        flicks = list(dict.fromkeys(plan.flick for plan in plans))[:FINALISTS]
        return [
            rating for flick in flicks for rating in self.rated(position, flick, with_tasks=True)
        ]

    def rated(self, position: Position, flick: Flick, with_tasks: bool = False) -> list[Rating]:
        """The flick as it is, and after calling each task that it does often enough."""
        outcomes = Rehearsal(position, self.errors.copy()).outcomes(flick, TRIALS)
        sequels = [after(position, landed) for landed in outcomes]
        worths = chances(sequels)[:, position.player]
        replied = [self.after_reply(sequel, position.player) for sequel in sequels[:ANSWERED]]
        plain = Rating(flick, worths, replied - worths[:ANSWERED])
        met = Counter(call for each in outcomes for call in calls_met(position, each) if with_tasks)
        calls = [call for call, count in met.items() if count > self.least_odds * TRIALS]
        ratings = [plain]
        for call in sorted(calls, key=lambda call: call.task):
            called = chances([after(position, call, landed) for landed in outcomes])
            ratings.append(Rating(call, called[:, position.player], plain.surprises))
        return ratings

    def after_reply(self, position: Position, seat: int) -> float:
        """The seat's chance once the next player has made the best flick that they can find."""
        if (
            position.phase == Phase.USING_CARDS
            and position.to_move != OVER
            and not skate_in(position)
        ):
            position = after(position, End())
        if position.to_move in (OVER, seat) or position.phase != Phase.AIMING:
            return np.nan
        if position.catcher not in (seat, position.player):
            return np.nan  # one Runner's flick hardly touches another's chances
        position = after(position, *lines(position)[:1])
        reply = Rehearsal(position, self.rng).search(REPLY, judge_for(position))[0]
        return float(
            chances([after(position, landed) for landed in reply.outcomes])[:, seat].mean()
        )


def weigh(real: Position, rng: Stream, played: Step | None, least_odds: float) -> list[Weighed]:
    """A task is called only if a flick does it in more than `least_odds` of its trials."""
    position = as_known(real, real.player)
    allowance = MODEL_ERROR * worth_of_a_card(position)
    if position.phase == Phase.AIMING:
        return weigh_aims(position, Study(rng, least_odds), played, allowance)
    moves = legal(position) or places(position)
    worths = worths_after(position, moves if played is None else [*moves, played])
    # Whoever keeps their 2s can still move that fish later, so waiting is not shown to lose it.
    deferred: dict[Step, float] = {
        m: max(w - worths[End()], 0) for m, w in worths.items() if isinstance(m, MoveFish)
    }
    return [Weighed(m, worth, allowance + deferred.get(m, 0)) for m, worth in worths.items()]


def worths_after(position: Position, moves: Sequence[Step]) -> dict[Step, float]:
    worths = chances([after(position, move) for move in moves])[:, position.player]
    return dict(zip(moves, worths.tolist(), strict=True))


def worth_of_a_card(position: Position) -> float:
    def give(position: Position) -> None:
        position.face_down[position.player] += (UNSEEN,)

    poorer, richer = chances([position, GAME.rules.changed(position, give)])[:, position.player]
    return abs(float(richer - poorer))


def places(position: Position) -> list[Step]:
    kitchen, inset = position.board.rooms[KITCHEN], position.board.line_inset
    xs = np.linspace(kitchen.x0 + inset, kitchen.x1 - inset, GRID[0])
    ys = np.linspace(kitchen.y0 + inset, kitchen.y1 - inset, GRID[1])
    return [Place((round(x), round(y))) for x, y in product(xs, ys)]


def weigh_aims(
    position: Position, study: Study, played: Step | None, allowance: float
) -> list[Weighed]:
    """The played move comes last, so that it changes nothing about the others."""
    ratings = [] if is_stuck(position) else study.finalists(position)
    for step in [*lines(position), *promising_fish_move(position)]:
        ratings += study.prepared_by(position, step)
    # The network expects a medium player's reply, so only a better or worse one than usual counts.
    surprises = np.concatenate([rating.surprises for rating in ratings])
    usual = 0.0 if np.isnan(surprises).all() else float(np.nanmean(surprises))
    if played is not None and all(rating.move != played for rating in ratings):
        ratings += (
            study.rated(position, played)
            if isinstance(played, Flick)
            else study.prepared_by(position, played)
        )
    weighed = sorted((r.weighed(usual, allowance) for r in ratings), key=lambda each: each.worth)
    return list({each.move: each for each in weighed}.values())


def promising_fish_move(position: Position) -> list[Step]:
    moves = [step for step in legal(position) if isinstance(step, MoveFish)]
    if not moves:
        return []
    worths = worths_after(position, moves)
    best = max(worths, key=worths.__getitem__)
    return [best] if worths[best] > chances([position])[0, position.player] else []


def judge_for(position: Position) -> Judge:
    """By the player's chance, as if they had called whichever task an outcome does."""

    def judge(outcomes: list[Landed]) -> Array:
        calls = (list(calls_met(position, landed))[:1] for landed in outcomes)
        sequels = [after(position, *call, each) for call, each in zip(calls, outcomes, strict=True)]
        return chances(sequels)[:, position.player]

    return judge


def calls_met(position: Position, landed: Landed) -> Iterator[Announce]:
    for call in announcements(position):
        if isinstance(call, Announce) and achieves(position, landed, call.task):
            yield call
