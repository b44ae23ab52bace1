"""How a depth-first search judges a position by a network.

A game describes each seat by a bias and a few features, each of which names an input that is 1. The
network adds to the bias, to give a strength. Their softmax is the chances of winning.
"""

from math import exp, log, tanh
from typing import Final

from icetable.bots.network import forward
from icetable.bots.search.workspace import SEATS, Workspace, at
from icetable.bots.strategy import MoveValue
from icetable.compiled.bitset import has, size_of
from icetable.compiled.jit import call, compiled, rule
from icetable.compiled.payoff import credited
from icetable.compiled.position import OVER
from icetable.compiled.turns import seat_after

BIAS_UNIT: Final = 0.01  # of log-odds
OUT: Final = -(10**6)  # the bias of a seat that cannot win
TINY: Final = 1e-15  # a chance
NEAR_CAP: Final = 100  # turns of all players: with more than these left, the cap is ignored


@rule
def log_odds(chance: float) -> float:
    return log(max(chance, TINY) / max(1 - chance, TINY))


def chance_of(lead: float) -> float:
    """From log-odds."""
    return (1 + tanh(lead / 2)) / 2


def move_value(move: int, lead: float, noise: float) -> MoveValue[int]:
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
    if is_near_cap(workspace, ply):
        heed_turn_cap(workspace, ply)


@rule
def is_near_cap(workspace: Workspace, ply: int) -> bool:
    return workspace.max_turns - at(workspace, ply).turn < NEAR_CAP


@rule
def heed_turn_cap(workspace: Workspace, ply: int) -> None:
    """Turn the share of each seat's wins that would come too late into a draw.

    The chance that a winner needs no more than so many of their own turns is logistic in the logs
    of those turns and of their distance from a win. Training fits it.
    """
    here, chances, weights = at(workspace, ply), workspace.chances[ply], workspace.length_weights
    call(workspace.measure_distances, workspace.line[ply], (workspace.distances[:],))
    contenders = here.players - size_of(here.seats_out)
    turns_left, seat, draw = workspace.max_turns - here.turn + 1, here.player, 1.0
    for _ in range(here.players):
        if not has(here.seats_out, seat):
            own_turns = (turns_left + contenders - 1) // contenders
            if own_turns > 0:
                lead = weights[1] * log(own_turns) + weights[2] * log(workspace.distances[seat])
                chances[seat] /= 1 + exp(-weights[0] - lead)
            else:
                chances[seat] = 0
            draw -= chances[seat]
            turns_left -= 1
        seat = seat_after(here, seat)
    for seat in range(here.players):
        chances[seat] += 0 if has(here.seats_out, seat) else draw / contenders


@rule
def measure_strengths(workspace: Workspace, ply: int) -> None:
    """Fill `chances[ply]` with strengths, whose differences are log-odds."""
    call(workspace.describe, workspace.line[ply], (workspace.features[:],))
    width = len(workspace.features) // SEATS
    for seat in range(at(workspace, ply).players):
        strength = workspace.features[seat * width] * BIAS_UNIT
        if workspace.features[seat * width] != OUT:
            for feature in range(width - 1):
                workspace.active[feature] = workspace.features[seat * width + 1 + feature]
                workspace.levels[feature] = 1
            scratch = workspace.active[:], workspace.levels[:], workspace.sums[:]
            forward(workspace.weights[:], workspace.sizes[:], width - 1, *scratch)
            strength += workspace.sums[0]
        workspace.chances[ply, seat] = strength
