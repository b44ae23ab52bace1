"""From a run's statistics to its result, with the findings and notes in words."""

from collections.abc import Iterator
from pathlib import Path

from icetable.core.options import resolve
from icetable.core.text.words import counted, listed
from icetable.core.views import Json
from icetable.lab.game_result import Ending
from icetable.lab.job import FORFEITS, LEAD_SEEDS, BalanceJob, Job
from icetable.lab.report.formatting import cell, decimal, gap, percent
from icetable.lab.report.results import ArenaResult, BalanceResult, Finding, Versions
from icetable.lab.statistics.arena import EQUAL_SHARE, WIN_RATE, ArenaStatistics, Standing
from icetable.lab.statistics.balance import (
    FAIR_SHARE,
    FIRST_SEAT,
    SKILL,
    SKILL_SHARE,
    BalanceStatistics,
    Figure,
    VariantResult,
    depth_key,
)
from icetable.lab.statistics.base import RunStatistics
from icetable.lab.statistics.comparisons import Comparison
from icetable.lab.statistics.move_kinds import MoveKind
from icetable.lab.statistics.ratings import largest_group

RARELY = 0.02  # of the times that a kind of move is on offer


def common_fields(statistics: RunStatistics[Job]) -> dict[str, Json]:
    job = statistics.job
    return {
        "game": job.game_name,
        "title": listed(dict.fromkeys(variant.game.about.title for variant in job.variants)),
        "seed": job.seed,
        "seeds": job.seeds,
        "games": job.games,
        "endings": {ending.value: statistics.endings[ending] for ending in Ending},
        "first_forfeits": statistics.first_forfeits,
    }


def ending_notes(statistics: RunStatistics[Job]) -> Iterator[str]:
    if forfeits := statistics.endings[Ending.FORFEIT]:
        yield (
            f"An agent forfeited {counted(forfeits, 'game')}, which it loses. "
            f"The records are in the folder {FORFEITS}."
        )
    if cut_off := statistics.endings[Ending.CUT_OFF]:
        cutoffs = (
            turns // variant.players
            for variant in statistics.job.variants
            if (turns := variant.game.cutoff(resolve(variant.game.options, variant.options)))
        )
        turns_each = listed((f"{turns:,}" for turns in sorted(set(cutoffs))), "or")
        yield (
            f"With no turn limit, {counted(cut_off, 'game')} had to be cut off after "
            f"{turns_each} turns each. That counts as a draw, or solo as the score so far."
        )


def arena_result(statistics: ArenaStatistics, versions: Versions, folder: Path) -> ArenaResult:
    standings, comparisons = statistics.standings(), statistics.comparisons()
    return ArenaResult(
        **common_fields(statistics),
        versions=versions,
        folder=folder,
        comparisons=comparisons,
        findings=[
            strength_finding(comparison, standings[0], other.bot, statistics.players)
            for comparison, other in zip(comparisons, standings[1:], strict=True)
        ],
        notes=[*ending_notes(statistics), *arena_notes(statistics)],
        options=statistics.job.variants[0].options,
        standings=standings,
        head_to_head=statistics.head_to_head(),
    )


def strength_finding(comparison: Comparison, first: Standing, other: str, players: int) -> Finding:
    way = "stronger" if comparison.difference.value > 0 else "weaker"
    claim = {
        "real": f"{first.bot} is {way} than {other}",
        "unsure": f"{first.bot} may be {way} than {other}, but it takes more games to tell",
        "not shown": f"These games do not tell {first.bot} from {other}",
    }[comparison.verdict]
    if comparison.baseline == EQUAL_SHARE:
        rate = cell(first.win_rate, percent)
        evidence = f"{first.bot} wins {rate}, where {percent(1 / players)} is even"
    else:
        size = gap(comparison.difference, comparison.figure == WIN_RATE)
        evidence = f"the difference in {comparison.figure.replace('_', ' ')} is {size}"
    return Finding(f"{claim}: {evidence}.", comparison.verdict)


def arena_notes(statistics: ArenaStatistics) -> Iterator[str]:
    job = statistics.job
    if job.games > job.requested_games:
        yield (
            f"The {job.requested_games:,} games became {job.games:,}, as each seed takes "
            f"{job.games_per_seed} to give every bot every seat."
        )
    if (seats := statistics.players - len(job.bots) + 1) > 1:
        yield f"{job.names[-1]} fills {seats} seats, and each counts as a game played."
    if not largest_group(statistics.wins()).all():
        yield (
            "Some bots never took a game from the rest, so that gap may be much wider. Rating "
            "intervals are measured from the largest group that did trade games, if there is one."
        )


def balance_result(
    statistics: BalanceStatistics, versions: Versions, folder: Path
) -> BalanceResult:
    job, variants, comparisons = statistics.job, statistics.variants(), statistics.comparisons()
    figures = {
        key: figure
        for key, figure in statistics.figures.items()
        if any(key in variant.figures for variant in variants)
    }
    notes, moves = list(ending_notes(statistics)), statistics.move_kinds()
    if statistics.first_forfeits:
        notes.append("Games with a forfeit count only towards skill.")
    if "lead_changes" in figures and job.seeds > LEAD_SEEDS:
        notes.append(f"Lead changes are counted in the first {LEAD_SEEDS} seeds.")
    return BalanceResult(
        **common_fields(statistics),
        versions=versions,
        folder=folder,
        comparisons=comparisons,
        findings=[
            *seat_findings(variants, comparisons),
            *variant_findings(variants, figures, comparisons),
            *(score_finding(variant) for variant in variants if "score" in variant.figures),
            *(skill_finding(job, variant) for variant in variants if SKILL in variant.figures),
            *(depth_finding(job, variant) for variant in variants if job.depth),
            *(each for variant in variants for each in move_findings(variant, moves)),
        ],
        notes=notes,
        bot=job.bots[0],
        against=job.bots[1] if job.has_rival else None,
        figures=figures,
        variants=variants,
        moves=moves,
        examples=statistics.examples(),
    )


def sentence_on(variant: VariantResult, words: str) -> str:
    return f"With {variant.name}, {words}." if variant.name else f"{words[0].upper()}{words[1:]}."


def seat_findings(variants: list[VariantResult], tested: list[Comparison]) -> Iterator[Finding]:
    for variant in variants:
        seats = [c for c in tested if c.subject == variant.name and c.baseline == FAIR_SHARE]
        for seat, comparison in enumerate(seats, start=1):
            place = f"seat {seat}" if seat > 1 else "going first"
            kind = "an advantage" if comparison.difference.value > 0 else "a handicap"
            claim = {
                "real": f"{place} is {kind}",
                "unsure": f"{place} may be {kind}, but it takes more games to tell",
                "not shown": f"{place} shows no clear advantage or handicap",
            }[comparison.verdict]
            rate = cell(variant.figures[comparison.figure], percent)
            evidence = f"seat {seat} wins {rate}, where {percent(1 / variant.players)} is fair"
            if seat == 1 or comparison.verdict != "not shown":
                yield Finding(sentence_on(variant, f"{claim}: {evidence}"), comparison.verdict)


def variant_findings(
    variants: list[VariantResult], figures: dict[str, Figure], tested: list[Comparison]
) -> Iterator[Finding]:
    first, *others = (variant.name for variant in variants)
    for name in others:
        alike = []
        for each in (c for c in tested if c.subject == name and c.baseline == first):
            figure, way = figures[each.figure], "raise" if each.difference.value > 0 else "lower"
            label = figure.label[:1].lower() + figure.label[1:]
            if each.figure == FIRST_SEAT:
                label = "the first seat’s edge"
            elif each.verdict == "not shown":
                alike.append(label)
                continue
            verbs = {"real": f"{way}s", "unsure": f"may {way}"}
            claim = f"{name} {verbs.get(each.verdict, 'shows no clear change in')} {label}"
            size = gap(each.difference, figure.is_share)
            yield Finding(f"{claim}: {size} from {first}.", each.verdict)
        if alike:
            claim = f"{name} shows no clear change from {first} in {listed(alike, 'or')}."
            yield Finding(claim, "not shown")


def score_finding(variant: VariantResult) -> Finding:
    score = cell(variant.figures["score"], decimal)
    return Finding(sentence_on(variant, f"the mean score is {score}"))


def skill_finding(job: BalanceJob, variant: VariantResult) -> Finding:
    stronger, weaker = job.names[job.stronger], job.names[1 - job.stronger]
    rate, share = cell(variant.figures[SKILL], percent), variant.figures[SKILL_SHARE]
    if variant.players == 1:
        fact = f"the bot {stronger} outscores {weaker} on {rate} of seeds"
    else:
        others = weaker if variant.players == 2 else f"a table of {weaker}"
        fact = f"the bot {stronger} wins {rate} against {others}"
    if share.excludes(0):
        meaning = f"That is as if skill decided {share.value:.0%} of their games, and luck the rest"
    else:
        meaning = "That does not show it to be the better player"
    return Finding(f"{sentence_on(variant, fact)} {meaning}.")


def depth_finding(job: BalanceJob, variant: VariantResult) -> Finding:
    searches = [job.bots[place] for place in job.searches[1:]]
    rates = {search: variant.figures[depth_key(search)] for search in searches}
    gains = [search for search, rate in rates.items() if (rate.low or 0) > 1 / variant.players]
    if not gains:
        return Finding(sentence_on(variant, "no doubling of the search shows a clear gain"))
    count = f"{len(gains)} of {counted(job.depth, 'doubling')} of the search clearly won more"
    reach = "the largest that was tried" if gains[-1] == searches[-1] else "and none beyond"
    return Finding(sentence_on(variant, f"{count}, up to {gains[-1]}, {reach}"))


def move_findings(variant: VariantResult, moves: list[MoveKind]) -> Iterator[Finding]:
    own = [each for each in moves if each.variant == variant.name]
    shares = {f"'{each.kind}'": each.taken.interval for each in own if each.taken}
    kinds = {
        "never came up": [f"'{e.kind}'" for e in own if not (e.per_game.value or e.taken)],
        "was hardly ever chosen": [k for k, ends in shares.items() if ends and ends[1] < RARELY],
        "was nearly always chosen": [
            k for k, ends in shares.items() if ends and ends[0] > 1 - RARELY
        ],
    }
    for claim, names in kinds.items():
        yield from (Finding(sentence_on(variant, f"the step {name} {claim}")) for name in names)
