"""Intervals that take the seed, and not the game, as the independent trial.

Every figure is one total over another, such as wins over games. Each seed adds to both. So that
memory is bounded, seeds are dealt in turn into batches, which are independent too.
"""

from dataclasses import dataclass
from math import inf, log, sqrt
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.core.extras import require

Floats: TypeAlias = NDArray[np.float64]
Bounds: TypeAlias = tuple[float, float]

CONFIDENCE = 0.95
TAIL = (1 - CONFIDENCE) / 2
LEAST_SEEDS = 10  # fewer prove nothing, however well they agree
MOST_BATCHES = 997  # a prime, so that nothing that goes round the seats keeps step with them
DIGITS = 6  # far below any interval, and far above what differs between machines
SHARE: Bounds = (0, 1)


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, which is None where the games cannot give one."""

    value: float
    low: float | None
    high: float | None

    @classmethod
    def of(cls, value: float, interval: Bounds | None = None, bounds: Bounds = (-inf, inf)) -> Self:
        """Rounded, and with the interval cut to the bounds, though never past the value."""
        if interval is None:
            return cls(rounded(value), None, None)
        low, high = np.clip(interval, *bounds)
        return cls(rounded(value), rounded(min(low, value)), rounded(max(high, value)))

    @property
    def interval(self) -> Bounds | None:
        return None if self.low is None or self.high is None else (self.low, self.high)

    def excludes(self, value: float) -> bool:
        return self.interval is not None and not self.interval[0] <= value <= self.interval[1]

    def rescaled(self, zero: float, unit: float = 1.0, bounds: Bounds = (-inf, inf)) -> Self:
        """Counted from another zero, in another unit."""
        ends = self.interval and (
            (self.interval[0] - zero) / unit,
            (self.interval[1] - zero) / unit,
        )
        return self.of((self.value - rounded(zero)) / unit, ends, bounds)


def rounded(number: float) -> float:
    return round(float(number), DIGITS) + 0.0  # never -0.0


class Ratio:
    """A figure's two totals, by batch. Without bounds, it starts at 0 unless a part is negative."""

    def __init__(self, seeds: int, is_share: bool, bounds: Bounds | None = None) -> None:
        self.is_share = is_share
        self.seeds = 0  # that have added to it
        self.parts = [0.0] * min(seeds, MOST_BATCHES)
        self.wholes = self.parts.copy()
        self._bounds, self._last_trial, self._floor = bounds, -1, 0.0

    def add(self, trial: int, part: float, whole: float = 1) -> None:
        if whole and trial != self._last_trial:
            self.seeds, self._last_trial = self.seeds + 1, trial
        if part < 0:
            self._floor = -inf
        self.parts[trial % MOST_BATCHES] += part
        self.wholes[trial % MOST_BATCHES] += whole

    @property
    def value(self) -> float:
        return sum(self.parts) / sum(self.wholes)

    @property
    def bounds(self) -> Bounds:
        return SHARE if self.is_share else self._bounds or (self._floor, inf)

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        if not self.is_share and not any(self.parts):  # Poisson's limit for what never happened
            most = -log((1 - confidence) / 2) / sum(self.wholes)
            return Estimate.of(0, (0, most), self.bounds)
        residuals = self.residuals(np.array(self.wholes) > 0)
        method = self._wilson if self.is_share else student
        return Estimate.of(self.value, method(self.value, residuals, confidence), self.bounds)

    def residuals(self, batches: NDArray[np.bool_], pseudo_seeds: Bounds = (0, 1)) -> Floats:
        """One for each of these batches. The standard error of their mean is the ratio's.

        A share also gets one seed that went wholly each way, as in Agresti and Coull's interval.
        Without them, a few seeds that happen to agree would look like certainty.
        """
        parts, wholes = np.array(self.parts)[batches], np.array(self.wholes)[batches]
        if self.is_share:
            per_seed = wholes.sum() / self.seeds
            parts = np.append(parts, np.multiply(pseudo_seeds, per_seed))
            wholes = np.append(wholes, [per_seed, per_seed])
        residuals: Floats = (parts - wholes * parts.sum() / wholes.sum()) / wholes.mean()
        return residuals

    def _wilson(self, share: float, residuals: Floats, confidence: float) -> Bounds:
        """For as many independent games as would be just as precise: the effective sample size."""
        stats, smoothed = require("scipy.stats", "lab"), (share * self.seeds + 1) / (self.seeds + 2)
        games = smoothed * (1 - smoothed) / standard_error(residuals) ** 2
        games = max(1, round(games * self.seeds / (self.seeds + 1)))  # less the pseudo-seeds
        # The effective count of wins is seldom whole, so go between the two that are.
        wins = min(share, 1) * games
        whole = [int(np.floor(wins)), int(np.ceil(wins))]
        ends = [stats.binomtest(k, games).proportion_ci(confidence, "wilson") for k in whole]
        low, high = (float(np.interp(wins, whole, end)) for end in zip(*ends, strict=True))
        return low, high


def difference(one: Ratio, other: Ratio, confidence: float = CONFIDENCE) -> Estimate:
    """The first less the second. Both come from the same seeds, so they are paired."""
    batches = np.add(one.wholes, other.wholes) > 0
    residuals = one.residuals(batches) - other.residuals(batches, pseudo_seeds=(1, 0))
    gap = one.value - other.value
    bounds = one.bounds[0] - other.bounds[1], one.bounds[1] - other.bounds[0]
    is_enough = one.is_share or min(one.seeds, other.seeds) > 1
    return Estimate.of(gap, student(gap, residuals, confidence) if is_enough else None, bounds)


def student(centre: float, residuals: Floats, confidence: float) -> Bounds | None:
    if len(residuals) < 2:
        return None
    low, high = require("scipy.stats", "lab").t.interval(confidence, len(residuals) - 1)
    return centre + low * standard_error(residuals), centre + high * standard_error(residuals)


def standard_error(samples: Floats) -> float:
    return float(samples.std(ddof=1)) / sqrt(len(samples))
