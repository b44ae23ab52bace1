"""Intervals that take the seed, and not the game, as the independent trial.

Every figure is one total over another, such as wins over games. Each seed adds to both. So that
memory is bounded, seeds are dealt in turn into batches, which are independent too.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.core.extras import require

Floats: TypeAlias = NDArray[np.float64]

CONFIDENCE = 0.95
MOST_BATCHES = 997  # a prime, so that nothing that goes round the seats keeps step with them
DIGITS = 6  # far below any interval, and far above what differs between machines


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, which is None where the games cannot give one."""

    value: float
    low: float | None
    high: float | None

    @classmethod
    def of(cls, value: float, interval: tuple[float, float] | None = None) -> Self:
        low, high = map(rounded, interval) if interval else (None, None)
        return cls(rounded(value), low, high)

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high

    def rescaled(self, zero: float, unit: float = 1.0) -> Self:
        """Counted from another zero, in another unit."""
        value = (self.value - rounded(zero)) / unit
        if self.low is None or self.high is None:
            return self.of(value)
        return self.of(value, ((self.low - zero) / unit, (self.high - zero) / unit))


def rounded(number: float) -> float:
    return round(float(number), DIGITS) + 0.0  # never -0.0


class Ratio(NamedTuple):
    """Each batch's two totals."""

    parts: Floats
    wholes: Floats
    seeds: int
    is_share: bool

    @property
    def value(self) -> float:
        return float(self.parts.sum() / self.wholes.sum())

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        if self.is_share:
            return Estimate.of(self.value, self._wilson(confidence))
        pulls = self.pulls(self.wholes > 0)
        return Estimate.of(self.value, student(self.value, pulls, confidence))

    def pulls(self, batches: NDArray[np.bool_], doubts: tuple[int, int] = (0, 1)) -> Floats:
        """How far each batch pulls the ratio: their mean's standard error is the ratio's.

        A share also gets one seed that went wholly each way, as in Agresti and Coull's interval.
        Without them, a few seeds that happen to agree would look like certainty.
        """
        parts, wholes = self.parts[batches], self.wholes[batches]
        if self.is_share:
            usual = wholes.sum() / self.seeds
            parts = np.append(parts, np.multiply(doubts, usual))
            wholes = np.append(wholes, [usual, usual])
        pulls: Floats = (parts - wholes * parts.sum() / wholes.sum()) / wholes.mean()
        return pulls

    def _wilson(self, confidence: float) -> tuple[float, float]:
        """For as many independent games as would be just as precise: the effective sample size."""
        pulls = self.pulls(self.wholes > 0)
        softened = (self.value * self.seeds + 1) / (self.seeds + 2)
        games = softened * (1 - softened) / stats().sem(pulls) ** 2
        games = max(1, round(games * self.seeds / (self.seeds + 1)))  # the doubts are no evidence
        # The effective count of wins is seldom whole, so go between the two that are.
        wins = self.value * games
        whole = [int(np.floor(wins)), int(np.ceil(wins))]
        ends = [stats().binomtest(k, games).proportion_ci(confidence, "wilson") for k in whole]
        low, high = (float(np.interp(wins, whole, end)) for end in zip(*ends, strict=True))
        return low, high


def difference(one: Ratio, other: Ratio, confidence: float = CONFIDENCE) -> Estimate:
    """The first less the second. Both come from the same seeds, so they are paired."""
    batches = (one.wholes > 0) | (other.wholes > 0)
    pulls = one.pulls(batches) - other.pulls(batches, doubts=(1, 0))
    gap = one.value - other.value
    return Estimate.of(gap, student(gap, pulls, confidence))


def student(centre: float, pulls: Floats, confidence: float) -> tuple[float, float] | None:
    if len(pulls) < 2:
        return None
    low, high = stats().t.interval(confidence, len(pulls) - 1)
    error = stats().sem(pulls) if np.ptp(pulls) > 10.0**-DIGITS else 0.0
    return centre + low * error, centre + high * error


def stats() -> Any:
    return require("scipy.stats", "lab")


class Totals:
    """The two totals of each figure, by batch."""

    def __init__(self, seeds: int) -> None:
        self.seeds, self.batches = seeds, min(seeds, MOST_BATCHES)
        self._totals: defaultdict[Hashable, tuple[list[float], list[float]]] = defaultdict(
            lambda: ([0.0] * self.batches, [0.0] * self.batches)
        )

    def add(self, trial: int, figure: Hashable, part: float, whole: float = 1) -> None:
        parts, wholes = self._totals[figure]
        parts[trial % self.batches] += part
        wholes[trial % self.batches] += whole

    def ratio(self, figure: Hashable, is_share: bool) -> Ratio:
        parts, wholes = self._totals[figure]
        return Ratio(np.array(parts), np.array(wholes), self.seeds, is_share)

    def has(self, figure: Hashable) -> bool:
        return any(self._totals[figure][1])
