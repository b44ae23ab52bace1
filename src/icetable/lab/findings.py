"""A balance report in words."""

from collections.abc import Iterator

from icetable.core.text.words import listed
from icetable.lab import wording
from icetable.lab.figures import SKILL, SKILL_SHARE, seat_key
from icetable.lab.job import BalanceJob
from icetable.lab.results import Comparison, Figure, Finding, VariantResult

FAIR = "a fair share"
FIRST_SEAT = seat_key(0)


def on_balance(
    job: BalanceJob,
    figures: dict[str, Figure],
    variants: list[VariantResult],
    comparisons: list[Comparison],
) -> list[Finding]:
    findings = []
    for variant in variants:
        seats = [c for c in comparisons if c.subject == variant.name and c.baseline == FAIR]
        findings += [
            on_a_seat(variant, seat, comparison)
            for seat, comparison in enumerate(seats)
            if seat == 0 or comparison.verdict != "not shown"
        ]
    for variant in variants[1:]:
        own = [c for c in comparisons if c.subject == variant.name and c.baseline != FAIR]
        findings += on_a_variant(variant, variants[0], figures, own)
    findings += [on_a_score(variant) for variant in variants if variant.players == 1]
    return findings + [on_skill(job, variant) for variant in variants if SKILL in variant.figures]


def opening(variant: VariantResult, words: str) -> str:
    return f"With {variant.name}, {words}" if variant.name else words[0].upper() + words[1:]


def on_a_seat(variant: VariantResult, seat: int, comparison: Comparison) -> Finding:
    place = f"seat {seat + 1}" if seat else "going first"
    kind = "an advantage" if comparison.difference.value > 0 else "a handicap"
    claim = {
        "real": f"{place} is {kind}",
        "unsure": f"{place} may be {kind}, but it takes more games to tell",
        "not shown": f"{place} shows no clear advantage or handicap",
    }[comparison.verdict]
    rate = wording.figure(variant.figures[comparison.figure], True)
    fair = wording.number(1 / variant.players, True)
    evidence = f"seat {seat + 1} wins {rate}, where {fair} is fair"
    return Finding(f"{opening(variant, claim)}: {evidence}.", comparison.verdict)


def on_a_variant(
    variant: VariantResult,
    first: VariantResult,
    figures: dict[str, Figure],
    comparisons: list[Comparison],
) -> Iterator[Finding]:
    alike = []
    for comparison in comparisons:
        key, way = comparison.figure, "raise" if comparison.difference.value > 0 else "lower"
        label = figures[key].label
        label = "the first seat’s edge" if key == FIRST_SEAT else label[:1].lower() + label[1:]
        gap = wording.gap(comparison.difference, figures[key].is_share)
        if comparison.verdict == "not shown" and key != FIRST_SEAT:
            alike.append(label)
            continue
        verb = {"real": f"{way}s", "unsure": f"may {way}", "not shown": "shows no clear change in"}
        claim = f"{variant.name} {verb[comparison.verdict]} {label}"
        yield Finding(f"{claim}: {gap} from {first.name}.", comparison.verdict)
    if alike:
        claim = f"{variant.name} shows no clear change from {first.name} in {listed(alike, 'or')}."
        yield Finding(claim, "not shown")


def on_a_score(variant: VariantResult) -> Finding:
    score = wording.figure(variant.figures["score"], False)
    return Finding(f"{opening(variant, 'the mean score is')} {score}.")


def on_skill(job: BalanceJob, variant: VariantResult) -> Finding:
    stronger, weaker = job.names[job.stronger], job.names[1 - job.stronger]
    rate, share = wording.figure(variant.figures[SKILL], True), variant.figures[SKILL_SHARE]
    if variant.players == 1:
        fact = f"the bot {stronger} outscores {weaker} on {rate} of seeds"
    else:
        others = weaker if variant.players == 2 else f"a table of {weaker}"
        fact = f"the bot {stronger} wins {rate} against {others}"
    if share.value > 0 and share.excludes(0):
        meaning = f"That is as if skill decided {share.value:.0%} of their games, and luck the rest"
    else:
        meaning = "That does not show it to be the better player"
    return Finding(f"{opening(variant, fact)}. {meaning}.")
