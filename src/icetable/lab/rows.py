"""What is kept of a game once it is over."""

from enum import StrEnum
from typing import NamedTuple


class Ending(StrEnum):
    WIN = "win"
    DRAW = "draw"
    """By the rules, and also a win that is shared."""
    SCORE = "score"
    """A solo game came to its end."""
    TURN_CAP = "turn cap"
    CUT_OFF = "cut off"
    """The lab stopped a game that might have gone on for ever."""
    FORFEIT = "forfeit"


class Row(NamedTuple):
    ending: Ending
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    turns: int
    decisions: int
    """Moves for which there was a choice."""
    listed_decisions: int
    """Those with no continuous move among the choices."""
    listed_moves: int
    """How many moves those offered, all together."""
    lead_changes: int | None
    """None if the game was not watched."""
    counts: tuple[tuple[int, int], ...]
    """For each of the game's own measures."""
    forfeiter: int | None = None
    cause: str = ""

    def share(self, seat: int) -> float:
        """Of the win. All seats share a game that nobody won."""
        if not self.winners:
            return 1 / len(self.scores)
        return (seat in self.winners) / len(self.winners)

    @property
    def solo_score(self) -> int:
        """Giving up must never pay."""
        return min(self.scores[0], 0) if self.ending == Ending.FORFEIT else self.scores[0]


class Outcome(NamedTuple):
    row: Row
    record: str | None
