"""Expectimax over the rest of a turn and what its peeks may show, with the network at leaves."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from icetable.bots.arrays import Indexes, Inputs, Rows, Values, logistic, structs
from icetable.bots.network import Network
from icetable.bots.strategies.blackice.beliefs import BELIEF
from icetable.bots.strategies.blackice.features import WIDTH, describe
from icetable.bots.strategies.blackice.successors import Successors, successors_of
from icetable.compiled.position import OVER

MOST_LOG_ODDS: Final = 7.0  # so that a real win beats any that the network expects
BATCH: Final = 32  # beliefs that are expanded at once, which bounds the memory


def inputs_of(beliefs: Rows) -> Inputs:
    inputs = np.zeros((len(beliefs), WIDTH), np.float32)
    describe(structs(BELIEF, beliefs), inputs)
    return inputs


def static_values(network: Network, beliefs: Rows) -> Values:
    """For each belief, its seat's chance of winning, with no search. A draw is half a win."""
    positions = structs(BELIEF, beliefs)
    log_odds = network(inputs_of(beliefs))[:, 0].astype(float).clip(-MOST_LOG_ODDS, MOST_LOG_ODDS)
    results = np.where(positions["winners"], positions["winners"] >> positions["seat"] & 1, 0.5)
    return np.where(positions["to_move"] == OVER, results, logistic(log_odds))


def ranks(successors: Successors, values: Values) -> Indexes:
    """Each move's place among those of its belief, from 0 for the best."""
    places = np.empty(len(values), np.int64)
    places[np.lexsort((-values, successors.origins))] = np.arange(len(values))
    return places - np.searchsorted(successors.origins, successors.origins)


def expectimax(
    network: Network, successors: Successors, widths: tuple[int, ...], also: Sequence[int] = ()
) -> Values:
    """Each move's value, or -1 if it was pruned.

    For each width, that many of the best moves are followed by one more. So are `also`. A move that
    ends the turn has its value already, and takes no place.
    """
    values = static_values(network, successors.outcomes)
    positions = structs(BELIEF, successors.outcomes)
    shallow, goes_on = successors.means(values), positions["to_move"] == positions["seat"]
    if not widths or not goes_on.any():
        return shallow
    ends = successors.means(goes_on) == 0
    is_among_best = ranks(successors, np.where(ends, -1, shallow)) < widths[0]
    is_kept = is_among_best | ends
    if also:
        is_kept |= np.isin(successors.moves, also)
    followed = np.flatnonzero(goes_on & is_kept[successors.options])
    for start in range(0, len(followed), BATCH):
        batch = followed[start : start + BATCH]
        later = successors_of(successors.outcomes[batch])
        first_moves = np.flatnonzero(np.diff(later.origins, prepend=-1))
        values[batch] = np.maximum.reduceat(expectimax(network, later, widths[1:]), first_moves)
    return np.where(is_kept, successors.means(values), -1)
