"""What both kinds of run count: whole seeds, how games ended, and forfeits."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import Generic, TypeVar

from icetable.lab.game_result import Ending, GameResult
from icetable.lab.job import FORFEITS, Job, ScheduledGame, Seating

J = TypeVar("J", bound=Job, covariant=True)

LISTED_FORFEITS = 5


@dataclass(frozen=True)
class ForfeitedGame:
    game: int
    bot: str
    cause: str
    record: str  # its path within the run's folder


class RunStatistics(ABC, Generic[J]):
    """It takes each game in order, in memory that does not grow with their number."""

    def __init__(self, job: J) -> None:
        self.job = job
        self.endings: Counter[Ending] = Counter()
        self.first_forfeits: list[ForfeitedGame] = []
        self._this_seed: list[tuple[Seating, GameResult]] = []

    @abstractmethod
    def add_seed(self, trial: int, games: list[tuple[Seating, GameResult]]) -> None: ...

    def add(self, game: ScheduledGame, result: GameResult) -> list[str]:
        """Returns the paths at which its record is now wanted, as an example."""
        self.endings[result.ending] += 1
        if result.forfeits and len(self.first_forfeits) < LISTED_FORFEITS:
            seat, cause, _ = result.forfeits[0]
            bot = self.job.names[game.seating.bots[seat]]
            record = self.job.record_path(FORFEITS, game.number)
            self.first_forfeits.append(ForfeitedGame(game.number + 1, bot, cause, record))
        self._this_seed.append((game.seating, result))
        if len(self._this_seed) == self.job.games_per_seed:
            self.add_seed(game.number // self.job.games_per_seed, self._this_seed)
            self._this_seed = []
        return []
