"""Bradley–Terry ratings on the Elo scale, with intervals from a Bayesian bootstrap of the seeds."""

from math import log

import numpy as np
from numpy.typing import NDArray

from icetable.core.extras import require
from icetable.lab.statistics.estimates import LEAST_SEEDS, TAIL, Estimate, Floats

ELO = 400 / log(10)  # points for odds of e to 1
PRIOR_WINS = 0.5  # for each bot over each other, so that one that never lost has a finite rating
PRIOR_SEEDS = 0.5  # that each bot wins outright, on average in a resample: Jeffreys's prior
LEAST_PRIOR_SEEDS = 1e-4  # beyond the interval's ends, and keeps the fit from diverging
RESAMPLES = 399
MOST_ITERATIONS = 100_000
TOLERANCE = 1e-4  # in strength, which is 0.02 points


def ratings(wins: Floats, seeds: int) -> list[Estimate]:
    """From `wins[batch, i, j]`: how often bot i beat bot j. They average 0."""
    choix, bots, total = require("choix", "lab"), wins.shape[1], wins.sum(axis=0)
    opponents = 1 - np.eye(bots)

    def fit(table: Floats, start: Floats | None = None) -> Floats:
        strengths: Floats = choix.ilsr_pairwise_dense(
            table, initial_params=start, max_iter=MOST_ITERATIONS, tol=TOLERANCE
        )
        return strengths

    best = fit(total + PRIOR_WINS * opponents)
    if seeds < LEAST_SEEDS:
        return [Estimate.of(round(ELO * strength, 1)) for strength in best]
    rng, games_per_seed = np.random.default_rng(0), np.maximum(total + total.T, opponents) / seeds

    def resample() -> Floats:
        prior = (rng.gamma(PRIOR_SEEDS, size=(bots, 1)) + LEAST_PRIOR_SEEDS) * games_per_seed
        return fit(np.tensordot(rng.exponential(size=len(wins)), wins, 1) + prior, best)

    samples = np.array([resample() for _ in range(RESAMPLES)])
    if (group := largest_group(wins)).sum() > 1:
        # An unbounded gap to the other bots would move the mean, and so widen every interval.
        samples -= (samples - best)[:, group].mean(axis=1, keepdims=True)
    ends = np.quantile(samples, [TAIL, 1 - TAIL], axis=0)
    points = np.round(ELO * np.array([best, *ends]), 1)
    return [Estimate.of(value, (low, high)) for value, low, high in points.T]


def largest_group(wins: Floats) -> NDArray[np.bool_]:
    """The most bots that have all taken games from each other, if only by way of others."""
    graphs = require("scipy.sparse.csgraph", "lab")
    _, groups = graphs.connected_components(wins.sum(axis=0) > 0, connection="strong")
    return np.asarray(groups == np.bincount(groups).argmax())
