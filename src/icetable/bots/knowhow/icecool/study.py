"""Weighing the moves of the seat to move, by their chance of winning after the next reply.

A flick is judged on many trials with the usual error, and never on how it happened to fall.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import hypot, sqrt
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.knowhow.icecool.flicks import Effort, Heat, Judge, Rehearsal
from icetable.bots.knowhow.icecool.outlook import UNSEEN, after, as_known, chances, skate_in
from icetable.bots.knowhow.icecool.rounds import Array
from icetable.bots.knowledge import Weighed
from icetable.core.position import OVER
from icetable.core.stream import Stream, new_stream, next_word
from icetable.games.icecool import GAME
from icetable.games.icecool.choices import announcements, is_stuck, legal, lines
from icetable.games.icecool.ground import KITCHEN
from icetable.games.icecool.physics import Flick
from icetable.games.icecool.rules import achieves
from icetable.games.icecool.steps import Announce, End, Landed, MoveFish, Place, Step
from icetable.games.icecool.table import Phase, Table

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
    def __init__(self, stream: Stream, least_odds: float = 0.0) -> None:
        self.stream, self.least_odds = stream, least_odds
        # All final trials get the same errors, so that chance favours none of the flicks.
        self.errors = new_stream(int(next_word(stream)), "final trials")

    def prepared_by(self, table: Table, step: Step) -> list[Rating]:
        return [rating._replace(move=step) for rating in self.finalists(after(table, step))]

    def finalists(self, table: Table) -> list[Rating]:
        plans = Rehearsal(table, self.stream).search(SEARCH, judge_for(table))
        flicks = list(dict.fromkeys(plan.flick for plan in plans))[:FINALISTS]
        return [rating for flick in flicks for rating in self.rated(table, flick, with_tasks=True)]

    def rated(self, table: Table, flick: Flick, with_tasks: bool = False) -> list[Rating]:
        """The flick as it is, and after calling each task that it does often enough."""
        outcomes = Rehearsal(table, self.errors.copy()).outcomes(flick, TRIALS)
        sequels = [after(table, landed) for landed in outcomes]
        worths = chances(sequels)[:, table.player]
        replied = [self.after_reply(sequel, table.player) for sequel in sequels[:ANSWERED]]
        plain = Rating(flick, worths, replied - worths[:ANSWERED])
        met = Counter(call for each in outcomes for call in calls_met(table, each) if with_tasks)
        calls = [call for call, count in met.items() if count > self.least_odds * TRIALS]
        ratings = [plain]
        for call in sorted(calls, key=lambda call: call.task):
            called = chances([after(table, call, landed) for landed in outcomes])
            ratings.append(Rating(call, called[:, table.player], plain.surprises))
        return ratings

    def after_reply(self, table: Table, seat: int) -> float:
        """The seat's chance once the next player has made the best flick that they can find."""
        if table.phase == Phase.USING_CARDS and table.to_move != OVER and not skate_in(table):
            table = after(table, End())
        if table.to_move in (OVER, seat) or table.phase != Phase.AIMING:
            return np.nan
        if table.catcher not in (seat, table.player):
            return np.nan  # one Runner's flick hardly touches another's chances
        table = after(table, *lines(table)[:1])
        reply = Rehearsal(table, self.stream).search(REPLY, judge_for(table))[0]
        return float(chances([after(table, landed) for landed in reply.outcomes])[:, seat].mean())


def weigh(real: Table, stream: Stream, played: Step | None, least_odds: float) -> list[Weighed]:
    """A task is called only if a flick does it in more than `least_odds` of its trials."""
    table = as_known(real, real.player)
    allowance = MODEL_ERROR * worth_of_a_card(table)
    if table.phase == Phase.AIMING:
        return weigh_aims(table, Study(stream, least_odds), played, allowance)
    moves = legal(table) or places(table)
    worths = worths_after(table, moves if played is None else [*moves, played])
    # Whoever keeps their 2s can still move that fish later, so waiting is not shown to lose it.
    deferred: dict[Step, float] = {
        m: max(w - worths[End()], 0) for m, w in worths.items() if isinstance(m, MoveFish)
    }
    return [Weighed(m, worth, allowance + deferred.get(m, 0)) for m, worth in worths.items()]


def worths_after(table: Table, moves: Sequence[Step]) -> dict[Step, float]:
    worths = chances([after(table, move) for move in moves])[:, table.player]
    return dict(zip(moves, worths.tolist(), strict=True))


def worth_of_a_card(table: Table) -> float:
    def give(table: Table) -> None:
        table.face_down[table.player] += (UNSEEN,)

    poorer, richer = chances([table, GAME.rules.changed(table, give)])[:, table.player]
    return abs(float(richer - poorer))


def places(table: Table) -> list[Step]:
    kitchen, inset = table.board.rooms[KITCHEN], table.board.line_inset
    xs = np.linspace(kitchen.x0 + inset, kitchen.x1 - inset, GRID[0])
    ys = np.linspace(kitchen.y0 + inset, kitchen.y1 - inset, GRID[1])
    return [Place((round(x), round(y))) for x, y in product(xs, ys)]


def weigh_aims(table: Table, study: Study, played: Step | None, allowance: float) -> list[Weighed]:
    """The played move comes last, so that it changes nothing about the others."""
    ratings = [] if is_stuck(table) else study.finalists(table)
    for step in [*lines(table), *promising_fish_move(table)]:
        ratings += study.prepared_by(table, step)
    # The network expects a medium player's reply, so only a better or worse one than usual counts.
    surprises = np.concatenate([rating.surprises for rating in ratings])
    usual = 0.0 if np.isnan(surprises).all() else float(np.nanmean(surprises))
    if played is not None and all(rating.move != played for rating in ratings):
        ratings += (
            study.rated(table, played)
            if isinstance(played, Flick)
            else study.prepared_by(table, played)
        )
    weighed = sorted((r.weighed(usual, allowance) for r in ratings), key=lambda each: each.worth)
    return list({each.move: each for each in weighed}.values())


def promising_fish_move(table: Table) -> list[Step]:
    moves = [step for step in legal(table) if isinstance(step, MoveFish)]
    if not moves:
        return []
    worths = worths_after(table, moves)
    best = max(worths, key=worths.__getitem__)
    return [best] if worths[best] > chances([table])[0, table.player] else []


def judge_for(table: Table) -> Judge:
    """By the player's chance, as if they had called whichever task an outcome does."""

    def judge(outcomes: list[Landed]) -> Array:
        calls = (list(calls_met(table, landed))[:1] for landed in outcomes)
        sequels = [after(table, *call, each) for call, each in zip(calls, outcomes, strict=True)]
        return chances(sequels)[:, table.player]

    return judge


def calls_met(table: Table, landed: Landed) -> Iterator[Announce]:
    for call in announcements(table):
        if isinstance(call, Announce) and achieves(table, landed, call.task):
            yield call
