"""How much each chance step gave each seat, to be taken off a match's results.

Luck is the value after the step, less the mean value after the steps that could have come. However
good the values are, its mean is 0. So it leaves a result unbiased, and spares most of the games.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias, cast

import numpy as np

from icetable.analysis.review import outcome
from icetable.bots.arrays import Values
from icetable.bots.search.value_network import evaluate
from icetable.bots.search.workspace import ROOT, Workspace
from icetable.bots.strategies.icedice.expectimax import WHOLE_TURN, expectimax
from icetable.bots.strategies.icedice.features import SEARCH_SPEC
from icetable.bots.strategies.icepack.expectimax import with_horizon
from icetable.bots.strategies.icepack.turn_endings import turns_from
from icetable.bots.strategies.registry import strategy_for
from icetable.compiled.position import Packed
from icetable.compiled.rng import Stream
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.games.icedice.rules import RULES as ICEDICE
from icetable.games.icepack.patterns import CELLS, VALUES
from icetable.games.icepack.position import HAND
from icetable.games.icepack.rules import RULES as ICEPACK

Meter: TypeAlias = Callable[[State, Move], Values]

OTHER_STEPS = 12  # that are drawn, to stand for all


def luck_meter(start: State, seed: int) -> Meter:
    """For one game. Where games are cheap or have no dice, it measures nothing."""
    if start.game.name == "icedice":
        return partial(icedice_luck, SEARCH_SPEC.workspace(cast(Packed, start.stored)))
    if start.game.name == "icepack":
        return icepack_luck
    if start.game.name == "icecool":
        return partial(sampled_luck, new_rng(seed, "luck"))
    return lambda state, _: np.zeros(state.players)


def icedice_luck(workspace: Workspace, state: State, step: Move) -> Values:
    def value_after(roll: Move) -> Values:
        workspace.line[ROOT] = packed = ICEDICE.after(cast(Packed, state.stored), cast(int, roll))
        if ICEDICE.to_move_in(packed) < 0:
            evaluate(workspace, ROOT)
        else:
            expectimax(workspace, ROOT, WHOLE_TURN)
        return workspace.chances[ROOT, : state.players].copy()

    values = {roll: value_after(roll) for roll in state.legal}  # which are equally likely
    return np.asarray(values[step] - np.mean(list(values.values()), axis=0))


def icepack_luck(state: State, step: Move) -> Values:
    objective, packed = with_horizon(cast(Packed, state.stored))
    before, after = map(ICEPACK.position_in, (packed, ICEPACK.after(packed, cast(int, step))))
    if before.dealt < CELLS or (state.players == 1 and before.has_goals):
        return np.zeros(state.players)
    turns = turns_from(packed[None])
    endings = objective.values(turns.endings, depth=1)
    values = endings[turns.picks(endings)].reshape((VALUES,) * HAND)
    # The table of rolls goes by the places of the hand, which a roll sorts.
    rolled = sorted(zip(after.colours[CELLS:], after.values[CELLS:], strict=True))
    ranks = np.argsort(np.argsort(before.colours[CELLS:], kind="stable"))
    luck = values[tuple(rolled[rank][1] - 1 for rank in ranks)] - values.mean()
    return np.array([luck, -luck][: state.players])


def sampled_luck(rng: Stream, state: State, step: Move) -> Values:
    def value_after(step: Move) -> Values:
        after = state.copy()
        after.apply(step)
        if after.to_move is None:
            return np.array(outcome(after))
        return np.array(strategy_for(state.game.name).forecast(after, rng))

    others = [state.sample(rng) for _ in range(OTHER_STEPS)]
    values = {each: value_after(each) for each in dict.fromkeys([step, *others])}
    return np.asarray(values[step] - np.mean([values[each] for each in others], axis=0))
