"""A small value network with sparse inputs. `scripts/train.py` fits its weights.

A game describes each seat by a bias and a few features. A feature names a row of weights, and
the rows add up to a hidden layer, which the READOUT row turns into a strength. The softmax of the
seats' strengths is their chances of winning.
"""

from math import exp, log, tanh
from typing import Final

from icetable.bots.search.workspace import HIDDEN, SEATS, Workspace, at
from icetable.bots.strategy import MoveValue
from icetable.compiled.bitset import has, size_of
from icetable.compiled.jit import call, compiled, rule
from icetable.compiled.payoff import credited
from icetable.compiled.position import OVER

READOUT: Final = 0
BIAS_UNIT: Final = 0.01  # of log-odds
OUT: Final = -(10**6)  # the bias of a seat that cannot win
TINY: Final = 1e-15  # a chance


def log_odds(chance: float) -> float:
    return log(max(chance, TINY) / max(1 - chance, TINY))


def chance_of(lead: float) -> float:
    """From log-odds."""
    return (1 + tanh(lead / 2)) / 2


def move_value(move: int, lead: float, noise: float) -> MoveValue:
    """A move whose value and noise are given in log-odds. A surer result has less noise."""
    return MoveValue(move, chance_of(lead), (chance_of(lead + noise) - chance_of(lead - noise)) / 2)


@compiled
def evaluate(workspace: Workspace, ply: int) -> None:
    """Fill `chances[ply]` with the result, or else with the network's estimate."""
    here, chances = at(workspace, ply), workspace.chances[ply]
    if here.to_move == OVER:
        winners = credited(here)
        for seat in range(here.players):
            chances[seat] = has(winners, seat) / size_of(winners)
        return
    measure_strengths(workspace, ply)
    most, total = chances[0], 0.0
    for seat in range(here.players):
        most = max(most, chances[seat])
    for seat in range(here.players):
        chances[seat] = exp(chances[seat] - most)
        total += chances[seat]
    for seat in range(here.players):
        chances[seat] /= total


@rule
def measure_strengths(workspace: Workspace, ply: int) -> None:
    """Fill `chances[ply]` with strengths, whose differences are log-odds."""
    call(workspace.describe, workspace.line[ply], (workspace.features[:],))
    width = len(workspace.features) // SEATS
    for seat in range(at(workspace, ply).players):
        first = seat * width
        strength = workspace.features[first] * BIAS_UNIT
        for unit in range(HIDDEN):
            hidden = workspace.weights[workspace.features[first + 1], unit]
            for feature in range(2, width):
                hidden += workspace.weights[workspace.features[first + feature], unit]
            strength += max(hidden, 0) * workspace.weights[READOUT, unit]
        workspace.chances[ply, seat] = strength
