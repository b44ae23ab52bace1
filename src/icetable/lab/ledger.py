"""What both kinds of run keep count of: whole seeds, how games ended, and forfeits."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Any, Generic, TypeVar

from icetable.core.options import resolve
from icetable.core.text.words import counted, listed
from icetable.lab.estimates import Totals
from icetable.lab.folder import FORFEITS, Folder, record_name
from icetable.lab.job import Fixture, Job, Seating
from icetable.lab.results import Forfeited, Result
from icetable.lab.rows import Ending, Row
from icetable.lab.sheet import as_text

J = TypeVar("J", bound=Job)
R = TypeVar("R", bound=Result)

LISTED_FORFEITS = 5


class Ledger(ABC, Generic[J, R]):
    """It takes each game in order, in memory that does not grow with their number."""

    def __init__(self, job: J) -> None:
        self.job = job
        self.totals = Totals(job.seeds)
        self._endings: Counter[Ending] = Counter()
        self.first_forfeits: list[Forfeited] = []
        self._this_seed: list[tuple[Seating, Row]] = []

    @abstractmethod
    def add_seed(self, trial: int, games: list[tuple[Seating, Row]]) -> None: ...

    @abstractmethod
    def conclude(self, folder: Folder) -> R: ...

    def add(self, fixture: Fixture, row: Row) -> None:
        self._endings[row.ending] += 1
        if row.forfeiter is not None and len(self.first_forfeits) < LISTED_FORFEITS:
            bot = self.job.names[fixture.seating.bots[row.forfeiter]]
            record = record_name(FORFEITS, self.job, fixture.number)
            cause = as_text(row.cause)  # as a resumed run reads it
            self.first_forfeits.append(Forfeited(fixture.number + 1, bot, cause, record))
        self._this_seed.append((fixture.seating, row))
        if len(self._this_seed) == self.job.games_a_seed:
            self.add_seed(fixture.number // self.job.games_a_seed, self._this_seed)
            self._this_seed = []

    def summary(self, folder: Folder, notes: list[str]) -> dict[str, Any]:
        """The fields that every result has."""
        return {
            "game": self.job.game_name,
            "title": self.job.game.about.title,
            "seed": self.job.seed,
            "seeds": self.job.seeds,
            "games": self.job.games,
            "endings": {ending.value: self._endings[ending] for ending in Ending},
            "first_forfeits": self.first_forfeits,
            "notes": [*self._notes_on_endings(), *notes],
            "folder": folder.path,
        }

    def _notes_on_endings(self) -> list[str]:
        notes, game = [], self.job.game
        if forfeits := self._endings[Ending.FORFEIT]:
            notes.append(
                f"An agent forfeited {counted(forfeits, 'game')}, which it loses. "
                f"The records are in the folder {FORFEITS}."
            )
        if cut_off := self._endings[Ending.CUT_OFF]:
            cutoffs = (
                turns // variant.players
                for variant in self.job.variants
                if (turns := game.cutoff(resolve(game.options, variant.options)))
            )
            turns_each = listed((f"{turns:,}" for turns in sorted(set(cutoffs))), "or")
            notes.append(
                f"With no turn limit, {counted(cut_off, 'game')} had to be cut off after "
                f"{turns_each} turns each. That counts as a draw, or solo as the score so far."
            )
        return notes
