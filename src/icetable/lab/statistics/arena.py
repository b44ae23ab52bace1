"""An arena's standings, its head-to-head results, and the first bot against each other."""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from icetable.lab.game_result import GameResult
from icetable.lab.job import ArenaJob, Seating
from icetable.lab.statistics.base import RunStatistics
from icetable.lab.statistics.comparisons import Comparison, Contrast, compare
from icetable.lab.statistics.estimates import Estimate, Floats, Ratio
from icetable.lab.statistics.ratings import ratings

WIN_RATE, SCORE = "win_rate", "score"
EQUAL_SHARE = "an equal share"
WON, DRAWN, LOST = 1.0, 0.5, 0.0


@dataclass(frozen=True)
class Standing:
    bot: str
    played: int
    won: int
    drawn: int
    lost: int
    forfeits: int
    win_rate: Estimate | None  # None in a solo game
    score: Estimate | None  # None if every game at its tables had a forfeit
    rating: Estimate | None  # None for a bot with no other to be rated against


@dataclass(frozen=True)
class HeadToHead:
    """The games at one table that either of two bots won or drew. Solo, their scores by seed."""

    bot: str
    opponent: str
    won: int
    drawn: int
    lost: int
    win_rate: Estimate | None  # None if there was no such game


class ArenaStatistics(RunStatistics[ArenaJob]):
    def __init__(self, job: ArenaJob) -> None:
        super().__init__(job)
        self.players, self._bots = job.variants[0].players, range(len(job.bots))
        bounds = job.game.solo_range(job.variants[0].options) if self.players == 1 else None
        self._scores = [Ratio(job.seeds, False, bounds) for _ in self._bots]
        self._win_rates = [Ratio(job.seeds, True) for _ in self._bots]
        self._counts: list[Counter[str]] = [Counter() for _ in self._bots]
        self._pair_rates = {pair: Ratio(job.seeds, True) for pair in permutations(self._bots, 2)}
        self._pair_counts: Counter[tuple[int, int, float]] = Counter()

    def add_seed(self, trial: int, games: list[tuple[Seating, GameResult]]) -> None:
        for seating, result in games:
            for forfeit in result.forfeits:
                self._counts[seating.bots[forfeit.seat]]["forfeits"] += 1
            for bot in seating.bots:
                self._counts[bot]["played"] += 1
            if self.players > 1:
                self._add_table(trial, seating, result)
        if self.players == 1:
            scores = [result.solo_score for _, result in games]
            for bot, score in enumerate(scores):
                self._scores[bot].add(trial, score)
            for one, other in self._pair_rates:
                self._add_pair(trial, one, other, scores[one] - scores[other])

    def _add_table(self, trial: int, seating: Seating, result: GameResult) -> None:
        shares = [(bot, result.share(seat)) for seat, bot in enumerate(seating.bots)]
        for (bot, share), score in zip(shares, result.scores, strict=True):
            self._counts[bot]["won" if share == 1 else "drawn" if share else "lost"] += 1
            self._win_rates[bot].add(trial, share)
            if not result.forfeits:  # a game that ended early would lower the others' scores
                self._scores[bot].add(trial, score)
        for (one, share), (other, others_share) in permutations(shares, 2):
            if one != other and (share or others_share):
                self._add_pair(trial, one, other, share - others_share)

    def _add_pair(self, trial: int, one: int, other: int, lead: float) -> None:
        points = WON if lead > 0 else LOST if lead < 0 else DRAWN
        self._pair_rates[one, other].add(trial, points)
        self._pair_counts[one, other, points] += 1

    def wins(self) -> Floats:
        """By batch, bot and opponent."""
        wins = np.zeros((len(self._scores[0].parts), len(self._bots), len(self._bots)))
        for (one, other), rate in self._pair_rates.items():
            wins[:, one, other] = rate.parts
        return wins

    def standings(self) -> list[Standing]:
        rated = ratings(self.wins(), self.job.seeds) if len(self._bots) > 1 else [None]
        return [
            Standing(
                self.job.names[bot],
                *(counts["played"], counts["won"], counts["drawn"], counts["lost"]),
                counts["forfeits"],
                *(estimate_of(self._win_rates[bot]), estimate_of(self._scores[bot]), rated[bot]),
            )
            for bot, counts in enumerate(self._counts)
        ]

    def head_to_head(self) -> list[HeadToHead]:
        pairs, names = [], self.job.names
        for (one, other), rate in self._pair_rates.items():
            won, drawn, lost = (self._pair_counts[one, other, each] for each in (WON, DRAWN, LOST))
            pairs.append(HeadToHead(names[one], names[other], won, drawn, lost, estimate_of(rate)))
        return pairs

    def comparisons(self) -> list[Comparison]:
        name, *names = self.job.names
        figure = WIN_RATE if self.players > 1 else SCORE
        first, *others = self._win_rates if self.players > 1 else self._scores
        if figure == WIN_RATE and len(others) == 1:
            # The other's rate is only the rest, so the verdict can follow the interval on show.
            return compare([Contrast(name, EQUAL_SHARE, figure, first, None, 1 / self.players)])
        pairs = zip(names, others, strict=True)
        return compare([Contrast(name, other, figure, first, ratio) for other, ratio in pairs])


def estimate_of(ratio: Ratio) -> Estimate | None:
    return ratio.estimate() if ratio.seeds else None
