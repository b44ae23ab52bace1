"""A balance run's figures, and its comparisons of seats and of variants."""

from collections import Counter
from dataclasses import dataclass
from math import inf

from icetable.core.errors import SetupError
from icetable.core.text.words import quoted, seat_name
from icetable.lab.game_result import Ending, GameResult
from icetable.lab.job import BalanceJob, ScheduledGame, Seating, Variant
from icetable.lab.statistics.base import RunStatistics
from icetable.lab.statistics.comparisons import Comparison, Contrast, compare
from icetable.lab.statistics.estimates import SHARE, Estimate, Ratio
from icetable.lab.statistics.examples import Example, Examples
from icetable.lab.statistics.move_kinds import MoveKind, MoveKinds

SKILL, SKILL_SHARE, FIRST_SEAT = "skill", "skill_share", "seat_1"
DEPTH = "depth_"
FAIR_SHARE = "a fair share"
STOPPED = (Ending.TURN_CAP, Ending.CUT_OFF)
# Between variants. The others follow from these, and each comparison makes all less sure.
COMPARED = (FIRST_SEAT, "score", "draws", "turns", "choices", "lead_changes", SKILL)


@dataclass(frozen=True)
class Figure:
    label: str
    is_share: bool


@dataclass(frozen=True)
class VariantResult:
    name: str
    options: dict[str, str]
    figures: dict[str, Estimate]
    lengths: dict[int, int]  # how many games took each number of turns

    @property
    def players(self) -> int:
        return int(self.options["players"])


def seat_key(seat: int) -> str:
    return f"seat_{seat + 1}"


def depth_key(search: str) -> str:
    return f"{DEPTH}{search.partition(':')[2]}"


def figures_of(job: BalanceJob) -> dict[str, Figure]:
    """All that the job may have, by their keys in the JSON, in the order that they are shown."""
    seats = range(max(variant.players for variant in job.variants))
    stronger, weaker = job.names[job.stronger], job.names[1 - job.stronger if job.has_rival else 0]
    figures = {
        **{seat_key(seat): Figure(f"{seat_name(seat)} wins", True) for seat in seats},
        "score": Figure("Solo score", False),
        "draws": Figure("Draws", True),
        "stopped": Figure("Stopped at a turn cap", True),
        "turns": Figure("Turns in a game", False),
        "decisions": Figure("Decisions in a game", False),
        "choices": Figure("Moves to choose from", False),
        "lead_changes": Figure("Lead changes in a game", False),
        SKILL: Figure(f"Wins of {stronger} against {weaker}", True),
        SKILL_SHARE: Figure("Games decided by skill", True),
        **{
            depth_key(job.bots[n]): Figure(f"Wins of {job.bots[n]} against {job.bots[n - 1]}", True)
            for n in job.searches[1:]
        },
    }
    for key, measure in job.measures.items():
        if key in figures:
            raise SetupError(f"the lab has a figure {quoted(key)}: rename that measure")
        figures[key] = Figure(*measure)
    return figures


class BalanceStatistics(RunStatistics[BalanceJob]):
    def __init__(self, job: BalanceJob) -> None:
        super().__init__(job)
        self.figures = figures_of(job)
        self._kinds = [MoveKinds(variant, job.seeds) for variant in job.variants]
        self._examples = [Examples(each.name, index) for index, each in enumerate(job.variants)]
        self._lengths: list[Counter[int]] = [Counter() for _ in job.variants]
        self._ratios = list(map(self._ratios_for, job.variants))

    def _ratios_for(self, variant: Variant) -> dict[str, Ratio]:
        scores = variant.game.solo_range(variant.options)
        bounds = {"score": scores, "turns": (1, inf), "choices": (2, inf)}
        return {
            k: Ratio(self.job.seeds, f.is_share, bounds.get(k)) for k, f in self.figures.items()
        }

    def add(self, game: ScheduledGame, result: GameResult) -> list[str]:
        super().add(game, result)
        if not game.seating.is_of_equals or result.forfeits:
            return []
        return self._examples[game.seating.variant].add(game.number, result)

    def move_kinds(self) -> list[MoveKind]:
        return [kind for own in self._kinds for kind in own.found()]

    def examples(self) -> list[Example]:
        return [example for own in self._examples for example in own.found()]

    def add_seed(self, trial: int, games: list[tuple[Seating, GameResult]]) -> None:
        job = self.job
        each = 1 + job.has_rival + job.depth
        for variant, (_, result) in enumerate(games[::each]):
            if not result.forfeits:  # which say nothing of the game's balance
                self._lengths[variant][result.turns] += 1
                self._kinds[variant].add(trial, result)
                totals = {**self._totals_in(result), **job.measures_in(variant, result)}
                for key, (part, whole) in totals.items():
                    self._ratios[variant][key].add(trial, part, whole)
            if self.job.has_rival:
                share = self._strongers_share(result, *games[each * variant + 1])
                self._ratios[variant][SKILL].add(trial, share)
            of_searches = games[each * (variant + 1) - job.depth : each * (variant + 1)]
            for larger, (seating, mixed) in zip(job.searches[1:], of_searches, strict=True):
                share = mixed.share(seating.bots.index(larger))
                self._ratios[variant][depth_key(job.bots[larger])].add(trial, share)

    def _totals_in(self, result: GameResult) -> dict[str, tuple[float, float]]:
        """Of a game between equals."""
        totals: dict[str, tuple[float, float]] = {
            "stopped": (result.ending in STOPPED, 1),
            "turns": (result.turns, 1),
            "decisions": (result.decisions, 1),
            "choices": (result.listed_moves, result.listed_decisions),
            "lead_changes": (result.lead_changes or 0, result.lead_changes is not None),
        }
        if len(result.scores) == 1:
            return totals | {"score": (result.solo_score, 1)}
        shares = {seat_key(seat): (result.share(seat), 1.0) for seat in range(len(result.scores))}
        return totals | shares | {"draws": (result.ending in (Ending.DRAW, *STOPPED), 1)}

    def _strongers_share(self, of_equals: GameResult, seating: Seating, mixed: GameResult) -> float:
        if len(seating.bots) > 1:
            return mixed.share(seating.bots.index(self.job.stronger))
        scores = [of_equals.solo_score, mixed.solo_score]
        own, others = scores[self.job.stronger], scores[1 - self.job.stronger]
        return 0.5 if own == others else float(own > others)

    def variants(self) -> list[VariantResult]:
        results = []
        for variant, ratios, lengths in zip(
            self.job.variants, self._ratios, self._lengths, strict=True
        ):
            figures = {key: ratio.estimate() for key, ratio in ratios.items() if ratio.seeds}
            if "turns" in figures and figures["stopped"].value:  # so the longest game is the cap
                figures["turns"] = figures["turns"].rescaled(0, bounds=(1, max(lengths)))
            if SKILL in figures:
                by_luck = 1 / max(variant.players, 2)
                share = figures[SKILL].rescaled(by_luck, 1 - by_luck)
                figures[SKILL_SHARE] = Estimate.of(max(share.value, 0), share.interval, SHARE)
            in_order = dict(sorted(lengths.items()))
            results.append(VariantResult(variant.name, variant.options, figures, in_order))
        return results

    def comparisons(self) -> list[Comparison]:
        first, baseline = self.job.variants[0], self._ratios[0]
        of_seats, of_variants = [], []
        for variant, ratios in zip(self.job.variants, self._ratios, strict=True):
            name, players = variant.name, variant.players
            # Of two seats, the second only mirrors the first.
            for key in map(seat_key, range(players if players > 2 else players - 1)):
                of_seats.append(Contrast(name, FAIR_SHARE, key, ratios[key], None, 1 / players))
            for key in (*COMPARED, *self.job.measures) if variant is not first else ():
                # A seat's win rate is taken less its fair share, so that table sizes compare.
                expected = 1 / players - 1 / first.players if key == FIRST_SEAT else 0
                if baseline[key].seeds and (key != SKILL or players == first.players):
                    one, other = ratios[key], baseline[key]
                    of_variants.append(Contrast(name, first.name, key, one, other, expected))
        return compare([each for each in of_seats + of_variants if each.one.seeds])
