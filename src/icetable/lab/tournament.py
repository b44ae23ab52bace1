"""An arena's standings, and whether the first bot is better than the others."""

from collections import Counter
from itertools import permutations

import numpy as np

from icetable.lab import wording
from icetable.lab.estimates import Estimate, Floats, Ratio
from icetable.lab.folder import Folder
from icetable.lab.job import ArenaJob, Seating
from icetable.lab.ledger import Ledger
from icetable.lab.ratings import is_bounded, ratings
from icetable.lab.results import ArenaResult, Comparison, Finding, Standing
from icetable.lab.rows import Row
from icetable.lab.verdicts import Question, against_par, against_ratio, answered

WIN_RATE, SCORE = "win_rate", "score"
EQUAL_SHARE = "an equal share"


class Tournament(Ledger[ArenaJob, ArenaResult]):
    def __init__(self, job: ArenaJob) -> None:
        super().__init__(job)
        self._players, self._bots = job.variants[0].players, range(len(job.bots))
        self._counts: list[Counter[str]] = [Counter() for _ in self._bots]

    def add_seed(self, trial: int, games: list[tuple[Seating, Row]]) -> None:
        for seating, row in games:
            for seat, bot in enumerate(seating.bots):
                self._counts[bot]["forfeits"] += seat == row.forfeiter
                if self._players > 1:
                    self._add_seat(trial, seating, row, seat)
        if self._players > 1:
            return
        # Solo, the bots meet only in that they had the same dice.
        scores = [row.solo_score for _, row in games]
        for bot, score in enumerate(scores):
            self.totals.add(trial, (SCORE, bot), score)
        for one, other in permutations(self._bots, 2):
            self.totals.add(trial, (one, other), (np.sign(scores[one] - scores[other]) + 1) / 2)

    def _add_seat(self, trial: int, seating: Seating, row: Row, seat: int) -> None:
        bot, share = seating.bots[seat], row.share(seat)
        self._counts[bot]["won" if share == 1 else "drawn" if share else "lost"] += 1
        self.totals.add(trial, (WIN_RATE, bot), share)
        self.totals.add(trial, (SCORE, bot), row.scores[seat])
        for other in seating.bots:
            if other != bot:
                self.totals.add(trial, (bot, other), share)

    def conclude(self, folder: Folder) -> ArenaResult:
        wins = self._wins()
        rated = ratings(wins) if len(self._bots) > 1 else [None]
        standings = [self._standing(bot, rated[bot]) for bot in self._bots]
        comparisons = answered(self._questions(), self.job.seeds)
        return ArenaResult(
            **self.summary(folder, self._notes(wins)),
            comparisons=comparisons,
            findings=[
                self._finding(comparison, standings[0], other)
                for comparison, other in zip(comparisons, standings[1:], strict=True)
            ],
            options=self.job.variants[0].options,
            standings=standings,
        )

    def _wins(self) -> Floats:
        wins = np.zeros((self.totals.batches, len(self._bots), len(self._bots)))
        for one, other in permutations(self._bots, 2):
            wins[:, one, other] = self.totals.ratio((one, other), is_share=True).parts
        return wins

    def _ratio(self, figure: str, bot: int) -> Ratio:
        return self.totals.ratio((figure, bot), is_share=figure == WIN_RATE)

    def _standing(self, bot: int, rating: Estimate | None) -> Standing:
        counts, score = self._counts[bot], self._ratio(SCORE, bot)
        return Standing(
            bot=self.job.names[bot],
            played=int(score.wholes.sum()),
            won=counts["won"],
            drawn=counts["drawn"],
            lost=counts["lost"],
            forfeits=counts["forfeits"],
            win_rate=self._ratio(WIN_RATE, bot).estimate() if self._players > 1 else None,
            score=score.estimate(),
            rating=rating,
        )

    def _questions(self) -> list[Question]:
        figure, names = WIN_RATE if self._players > 1 else SCORE, self.job.names
        first = self._ratio(figure, 0)
        if figure == WIN_RATE and len(names) == 2:
            # The other's rate is only the rest, so the verdict can follow the interval on show.
            return [Question(names[0], EQUAL_SHARE, figure, against_par(first, 1 / self._players))]
        return [
            Question(names[0], names[bot], figure, against_ratio(first, self._ratio(figure, bot)))
            for bot in self._bots[1:]
        ]

    def _finding(self, comparison: Comparison, first: Standing, other: Standing) -> Finding:
        way = "stronger" if comparison.difference.value > 0 else "weaker"
        claim = {
            "real": f"{first.bot} is {way} than {other.bot}",
            "unsure": f"{first.bot} may be {way} than {other.bot}, but it takes more games to tell",
            "not shown": f"These games do not tell {first.bot} from {other.bot}",
        }[comparison.verdict]
        if comparison.baseline == EQUAL_SHARE:
            rate, par = wording.figure(first.win_rate, True), 1 / self._players
            evidence = f"{first.bot} wins {rate}, where {wording.number(par, True)} is even"
        else:
            gap = wording.gap(comparison.difference, comparison.figure == WIN_RATE)
            evidence = f"the difference in {comparison.figure.replace('_', ' ')} is {gap}"
        return Finding(f"{claim}: {evidence}.", comparison.verdict)

    def _notes(self, wins: Floats) -> list[str]:
        job, notes = self.job, []
        if job.games > job.wanted:
            notes.append(
                f"The {job.wanted:,} games became {job.games:,}, as each seed takes "
                f"{job.games_a_seed} to give every bot every seat."
            )
        if (seats := self._players - len(job.bots) + 1) > 1:
            notes.append(f"{job.names[-1]} fills {seats} seats, and each counts as a game played.")
        if not is_bounded(wins):
            notes.append(
                "Some bots never took a game from the rest, so the ratings have no intervals, "
                "and the true gaps may be much wider."
            )
        return notes
