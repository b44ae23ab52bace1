"""A small learned judge of positions. `scripts/train.py` fits its weights.

A game describes each seat by a head start and a few features. A feature names a row of weights, and
the rows add up to a hidden layer, which the READOUT row turns into a strength. The softmax of the
seats' strengths is their chances of winning.
"""

from math import exp, log, tanh
from typing import Final

from icetable.bots.desk import HIDDEN, SEATS, Desk, at
from icetable.bots.strategy import Weighed
from icetable.compiled.bitset import has, size_of
from icetable.compiled.jit import call, compiled, rule
from icetable.compiled.position import OVER

READOUT: Final = 0
HEAD_START_UNIT: Final = 0.01  # of log-odds
OUT: Final = -(10**6)  # the head start of a seat that cannot win
TINY: Final = 1e-15  # a chance


def log_odds(chance: float) -> float:
    return log(max(chance, TINY) / max(1 - chance, TINY))


def chance_of(lead: float) -> float:
    """From log-odds."""
    return (1 + tanh(lead / 2)) / 2


def weighed(move: int, lead: float, noise: float) -> Weighed:
    """From log-odds. So the surer a result is, the less noise its chance has."""
    return Weighed(move, chance_of(lead), (chance_of(lead + noise) - chance_of(lead - noise)) / 2)


@compiled
def appraise(desk: Desk, ply: int) -> None:
    """Fill `worths[ply]` with the result, or else with the network's guess at it."""
    here, worths = at(desk, ply), desk.worths[ply]
    if here.to_move == OVER:
        winners = here.winners or (1 << here.players) - 1
        for seat in range(here.players):
            worths[seat] = has(winners, seat) / size_of(winners)
        return
    measure_strengths(desk, ply)
    most, total = worths[0], 0.0
    for seat in range(here.players):
        most = max(most, worths[seat])
    for seat in range(here.players):
        worths[seat] = exp(worths[seat] - most)
        total += worths[seat]
    for seat in range(here.players):
        worths[seat] /= total


@rule
def measure_strengths(desk: Desk, ply: int) -> None:
    """Fill `worths[ply]` with strengths, whose differences are log-odds."""
    call(desk.describe, desk.line[ply], (desk.features[:],))
    width = len(desk.features) // SEATS
    for seat in range(at(desk, ply).players):
        first = seat * width
        strength = desk.features[first] * HEAD_START_UNIT
        for unit in range(HIDDEN):
            hidden = desk.weights[desk.features[first + 1], unit]
            for feature in range(2, width):
                hidden += desk.weights[desk.features[first + feature], unit]
            strength += max(hidden, 0) * desk.weights[READOUT, unit]
        desk.worths[ply, seat] = strength
