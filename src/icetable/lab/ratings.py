"""Bradley–Terry ratings on the Elo scale, with intervals from resampling the seeds."""

from math import log

import numpy as np
from numpy.typing import NDArray

from icetable.core.extras import require
from icetable.lab.estimates import CONFIDENCE, Estimate, Floats, stats

ELO = 400 / log(10)  # points for odds of e to 1
PRIOR_WINS = 0.5  # for each bot over each other, so that one that never lost has a finite rating
RESAMPLES = 399
LEAST_SEEDS = 10  # below which resampling them says too little
MOST_ITERATIONS = 100_000
TOLERANCE = 1e-6


def ratings(wins: Floats) -> list[Estimate]:
    """From `wins[batch, i, j]`: how often bot i beat bot j. They average 0."""
    choix, bots = require("choix", "lab"), wins.shape[1]
    prior = PRIOR_WINS * (1 - np.eye(bots))

    def fit(batches: NDArray[np.intp], start: Floats | None = None) -> Floats:
        table = wins[batches].sum(axis=0) + prior
        strengths: Floats = choix.ilsr_pairwise_dense(
            table, initial_params=start, max_iter=MOST_ITERATIONS, tol=TOLERANCE
        )
        return strengths

    batches = np.arange(len(wins))
    best = fit(batches)
    if len(wins) < LEAST_SEEDS or not is_bounded(wins):
        return [Estimate.of(round(ELO * strength, 1)) for strength in best]
    # One more seed that each bot won outright, as for a share: agreement is not certainty.
    sweeps = np.eye(bots)[:, :, None] * (wins + wins.transpose(0, 2, 1)).mean(axis=0)
    wins = np.concatenate([wins, sweeps])
    lows, highs = (
        stats()
        .bootstrap(
            (np.arange(len(wins)),),
            lambda chosen: fit(chosen, best),
            n_resamples=RESAMPLES,
            vectorized=False,
            confidence_level=CONFIDENCE,
            method="percentile",
            rng=np.random.default_rng(0),
        )
        .confidence_interval
    )
    points = np.round(ELO * np.array([best, np.minimum(lows, best), np.maximum(highs, best)]), 1)
    return [Estimate.of(value, (low, high)) for value, low, high in points.T]


def is_bounded(wins: Floats) -> bool:
    """If some bots never dropped a game to the rest, the games set no limit to the gap."""
    graphs = require("scipy.sparse.csgraph", "lab")
    groups, _ = graphs.connected_components(wins.sum(axis=0) > 0, connection="strong")
    return bool(groups == 1)
