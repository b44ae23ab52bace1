"""Bradley–Terry ratings on the Elo scale, with intervals from a Bayesian bootstrap of the seeds."""

from math import log

import numpy as np

from icetable.core.extras import require
from icetable.lab.statistics.estimates import CONFIDENCE, LEAST_SEEDS, Estimate, Floats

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

    tail = (1 - CONFIDENCE) / 2
    ends = np.quantile([resample() for _ in range(RESAMPLES)], [tail, 1 - tail], axis=0)
    points = np.round(ELO * np.array([best, *ends]), 1)
    return [Estimate.of(value, (low, high)) for value, low, high in points.T]


def is_connected(wins: Floats) -> bool:
    """False if some bots never took a game from the rest: then only the prior bounds the gap."""
    graphs = require("scipy.sparse.csgraph", "lab")
    groups, _ = graphs.connected_components(wins.sum(axis=0) > 0, connection="strong")
    return bool(groups == 1)
