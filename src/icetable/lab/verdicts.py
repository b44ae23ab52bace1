"""Which differences are real. The more questions a report asks, the surer each must be."""

from collections.abc import Callable
from typing import NamedTuple

from icetable.lab.estimates import CONFIDENCE, Estimate, Ratio, difference
from icetable.lab.results import Comparison, Verdict

LEAST_SEEDS = 10  # fewer prove nothing, however well they agree


class Question(NamedTuple):
    subject: str
    baseline: str
    figure: str
    gap: Callable[[float], Estimate]
    """The difference, with its interval at a given confidence."""


def against_par(ratio: Ratio, par: float) -> Callable[[float], Estimate]:
    return lambda confidence: ratio.estimate(confidence).rescaled(par)


def against_ratio(one: Ratio, other: Ratio, par: float = 0.0) -> Callable[[float], Estimate]:
    return lambda confidence: difference(one, other, confidence).rescaled(par)


def answered(questions: list[Question], seeds: int) -> list[Comparison]:
    """With Bonferroni's correction: 1 report in 20 at most calls any accident real."""
    strict = 1 - (1 - CONFIDENCE) / max(len(questions), 1)
    comparisons = []
    for subject, baseline, figure, gap in questions:
        verdict: Verdict = "not shown"
        if (usual := gap(CONFIDENCE)).excludes(0):
            verdict = "real" if seeds >= LEAST_SEEDS and gap(strict).excludes(0) else "unsure"
        comparisons.append(Comparison(subject, baseline, figure, usual, verdict))
    return comparisons
