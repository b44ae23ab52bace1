"""What is kept of a game once it is over."""

from enum import StrEnum
from typing import NamedTuple

from icetable.compiled.bitset import all_below, members_of


class Ending(StrEnum):
    WIN = "win"
    DRAW = "draw"  # also a shared win
    SCORE = "score"  # a solo game came to its end
    TURN_CAP = "turn cap"
    CUT_OFF = "cut off"  # the lab stopped a game that might have gone on for ever
    FORFEIT = "forfeit"


class Forfeit(NamedTuple):
    seat: int
    cause: str
    moves: int  # that the players had made by then


class KindUse(NamedTuple):
    """What one seat did with one kind of move."""

    made: int
    offered: int  # at how many decisions it was listed beside another kind
    taken: int  # at those


class GameResult(NamedTuple):
    ending: Ending
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    seats_out: int  # the set of seats that had lost before the end
    turns: int
    decisions: int  # moves for which there was a choice
    listed_decisions: int  # those with no continuous move among the choices
    listed_moves: int  # how many moves those offered, all together
    lead_changes: int | None  # None if the lead was not tracked
    measures: tuple[tuple[int, int], ...]  # the two totals of each of the game's own
    forfeits: tuple[Forfeit, ...]
    kinds: dict[str, list[KindUse]] | None = None
    """For each kind of step that came up, by seat. Chance's are no seat's."""

    def share(self, seat: int) -> float:
        """Of the win. The seats that were not out share a game that nobody won."""
        seats = self.winners or members_of(all_below(len(self.scores)) & ~self.seats_out)
        return (seat in seats) / len(seats)

    @property
    def solo_score(self) -> int:
        """Giving up must never pay."""
        return min(self.scores[0], 0) if self.forfeits else self.scores[0]
