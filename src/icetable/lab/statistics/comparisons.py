"""Which differences are real. The more of them a report tests, the clearer each must be."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from icetable.lab.statistics.estimates import CONFIDENCE, LEAST_SEEDS, Estimate, Ratio, difference

Verdict: TypeAlias = Literal["real", "unsure", "not shown"]


@dataclass(frozen=True)
class Comparison:
    """A figure of one bot or variant, less that of another or of a fair game."""

    subject: str
    baseline: str
    figure: str
    difference: Estimate
    verdict: Verdict


class Contrast(NamedTuple):
    """A difference to test: `one`, less `other` if there is one, less `expected`."""

    subject: str
    baseline: str
    figure: str
    one: Ratio
    other: Ratio | None
    expected: float = 0.0

    def estimate(self, confidence: float) -> Estimate:
        one, other = self.one, self.other
        gap = difference(one, other, confidence) if other else one.estimate(confidence)
        return gap.rescaled(self.expected, bounds=(-1, 1)) if one.is_share else gap


def compare(contrasts: list[Contrast]) -> list[Comparison]:
    """With Bonferroni's correction: 1 report in 20 at most calls any accident real."""
    strict = 1 - (1 - CONFIDENCE) / max(len(contrasts), 1)
    comparisons = []
    for each in contrasts:
        verdict: Verdict = "not shown"
        if (gap := each.estimate(CONFIDENCE)).excludes(0):
            is_enough = min(each.one.seeds, (each.other or each.one).seeds) >= LEAST_SEEDS
            verdict = "real" if is_enough and each.estimate(strict).excludes(0) else "unsure"
        comparisons.append(Comparison(each.subject, each.baseline, each.figure, gap, verdict))
    return comparisons
