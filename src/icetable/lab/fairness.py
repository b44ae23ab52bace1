"""A balance run's figures, and the questions that it asks of them."""

from collections import Counter

from icetable.lab import findings, report
from icetable.lab.estimates import Ratio
from icetable.lab.figures import COMPARED, SKILL, SKILL_SHARE, figures_of, seat_key
from icetable.lab.folder import Folder
from icetable.lab.job import WATCHED_SEEDS, BalanceJob, Seating
from icetable.lab.ledger import Ledger
from icetable.lab.results import BalanceResult, VariantResult
from icetable.lab.rows import Ending, Row
from icetable.lab.verdicts import Question, against_par, against_ratio, answered

STOPPED = (Ending.TURN_CAP, Ending.CUT_OFF)


class Fairness(Ledger[BalanceJob, BalanceResult]):
    def __init__(self, job: BalanceJob) -> None:
        super().__init__(job)
        self._figures = figures_of(job)
        self._own = [measure.key for measure in job.game.measures]
        self._lengths: list[Counter[int]] = [Counter() for _ in job.variants]

    def add_seed(self, trial: int, games: list[tuple[Seating, Row]]) -> None:
        each = 1 + self.job.has_rival
        for variant, (_, row) in enumerate(games[::each]):
            self._lengths[variant][row.turns] += 1
            for key, (part, whole) in self._counts_in(row).items():
                self.totals.add(trial, (variant, key), part, whole)
            if self.job.has_rival:
                share = self._strongers_share(row, *games[each * variant + 1])
                self.totals.add(trial, (variant, SKILL), share)

    def _counts_in(self, row: Row) -> dict[str, tuple[float, float]]:
        """Of a game between equals."""
        counts: dict[str, tuple[float, float]] = {
            "stopped": (row.ending in STOPPED, 1),
            "turns": (row.turns, 1),
            "decisions": (row.decisions, 1),
            "choices": (row.listed_moves, row.listed_decisions),
            "lead_changes": (row.lead_changes or 0, row.lead_changes is not None),
            **dict(zip(self._own, row.counts, strict=True)),
        }
        if len(row.scores) == 1:
            return counts | {"score": (row.solo_score, 1)}
        shares = {seat_key(seat): (row.share(seat), 1.0) for seat in range(len(row.scores))}
        return counts | shares | {"draws": (row.ending in (Ending.DRAW, *STOPPED), 1)}

    def _strongers_share(self, between_equals: Row, seating: Seating, row: Row) -> float:
        if len(seating.bots) > 1:
            return row.share(seating.bots.index(self.job.stronger))
        scores = [between_equals.solo_score, row.solo_score]
        own, others = scores[self.job.stronger], scores[1 - self.job.stronger]
        return 0.5 if own == others else float(own > others)

    def conclude(self, folder: Folder) -> BalanceResult:
        job = self.job
        variants = list(map(self._variant, range(len(job.variants))))
        figures = {
            key: figure
            for key, figure in self._figures.items()
            if any(key in variant.figures for variant in variants)
        }
        comparisons = answered([*self._on_seats(), *self._on_variants()], job.seeds)
        result = BalanceResult(
            **self.summary(folder, self._notes("lead_changes" in figures)),
            comparisons=comparisons,
            findings=findings.on_balance(job, figures, variants, comparisons),
            bot=job.bots[0],
            against=job.bots[1] if job.has_rival else None,
            figures=figures,
            variants=variants,
        )
        folder.write(report.NAME, report.page(result))
        return result

    def _ratio(self, variant: int, key: str) -> Ratio:
        return self.totals.ratio((variant, key), self._figures[key].is_share)

    def _variant(self, index: int) -> VariantResult:
        variant = self.job.variants[index]
        keys = [key for key in self._figures if self.totals.has((index, key))]
        figures = {key: self._ratio(index, key).estimate() for key in keys}
        if SKILL in figures:
            par = 1 / max(variant.players, 2)
            figures[SKILL_SHARE] = figures[SKILL].rescaled(par, 1 - par)
        lengths = dict(sorted(self._lengths[index].items()))
        return VariantResult(variant.name, variant.options, figures, lengths)

    def _on_seats(self) -> list[Question]:
        questions = []
        for index, variant in enumerate(self.job.variants):
            # Of two seats, the second only mirrors the first.
            for seat in range(variant.players if variant.players > 2 else variant.players - 1):
                gap = against_par(self._ratio(index, seat_key(seat)), 1 / variant.players)
                questions.append(Question(variant.name, findings.FAIR, seat_key(seat), gap))
        return questions

    def _on_variants(self) -> list[Question]:
        first, *others = self.job.variants
        questions = []
        for index, variant in enumerate(others, start=1):
            # A seat's win rate is taken as its edge, so that tables of two sizes compare.
            pars = {seat_key(0): 1 / variant.players - 1 / first.players}
            for key in (*COMPARED, *self._own):
                is_comparable = key != SKILL or variant.players == first.players
                if is_comparable and self.totals.has((index, key)) and self.totals.has((0, key)):
                    ratios = self._ratio(index, key), self._ratio(0, key)
                    gap = against_ratio(*ratios, pars.get(key, 0.0))
                    questions.append(Question(variant.name, first.name, key, gap))
        return questions

    def _notes(self, has_leads: bool) -> list[str]:
        if has_leads and self.job.seeds > WATCHED_SEEDS:
            return [f"Lead changes are counted in the first {WATCHED_SEEDS} seeds."]
        return []
