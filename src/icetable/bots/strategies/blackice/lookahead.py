"""The rest of a turn, worked out over what its peeks may show, and judged by the network."""

from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from icetable.bots.perceptron import Indexes, Perceptron, Rows, Signals, Worths, logistic, records
from icetable.bots.strategies.blackice.beliefs import PICTURE
from icetable.bots.strategies.blackice.features import WIDTH, describe
from icetable.bots.strategies.blackice.steps import NO_MOVE, Steps, steps_from
from icetable.compiled.position import OVER

WEIGHTS: Final = Path(__file__).with_name("weights.npz")
SUREST: Final = 7.0  # log-odds: a win in the hand is better than any that the network expects


@cache
def learned() -> Perceptron:
    return Perceptron.load(WEIGHTS)


def signals_of(pictures: Rows) -> Signals:
    signals = np.zeros((len(pictures), WIDTH), np.float32)
    describe(records(PICTURE, pictures), signals)
    return signals


def at_a_glance(network: Perceptron, pictures: Rows) -> Worths:
    """Each picture's seat's chance to win. A draw is half a win."""
    tables = records(PICTURE, pictures)
    log_odds = np.clip(network(signals_of(pictures)), -SUREST, SUREST)
    results = np.where(tables["winners"], tables["winners"] >> tables["seat"] & 1, 0.5)
    return np.where(tables["to_move"] == OVER, results, logistic(log_odds))


def ranks(steps: Steps, worths: Worths) -> Indexes:
    """Each move's place among those of its picture, from 0 for the best."""
    places = np.empty(len(worths), np.int64)
    places[np.lexsort((-worths, steps.origins))] = np.arange(len(worths))
    return places - np.searchsorted(steps.origins, steps.origins)


def deepened(steps: Steps, widths: tuple[int, ...], also: int = NO_MOVE) -> Worths:
    """Each move's worth, or -1 if it was given up.

    For each width, that many of the best moves are followed by one more. So is `also`. A move that
    ends the turn has its worth already, and takes no place.
    """
    worths, tables = at_a_glance(learned(), steps.outcomes), records(PICTURE, steps.outcomes)
    glances, goes_on = steps.means(worths), tables["to_move"] == tables["seat"]
    if not widths or not goes_on.any():
        return glances
    ends = steps.means(goes_on) == 0
    is_kept = (ranks(steps, np.where(ends, -1, glances)) < widths[0]) | (steps.moves == also) | ends
    followed = goes_on & is_kept[steps.options]
    later = steps_from(steps.outcomes[followed])
    starts = np.flatnonzero(np.diff(later.origins, prepend=-1))
    worths[followed] = np.maximum.reduceat(deepened(later, widths[1:]), starts)
    return np.where(is_kept, steps.means(worths), -1)
