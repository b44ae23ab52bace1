"""A table's clock. It is a value, and is told how much time has passed."""

from dataclasses import dataclass, replace
from typing import Final, Self

from icetable.core.game import TimeLimits
from icetable.core.rules.referee import Move

TIMER_TOLERANCE_SECONDS: Final = 0.001  # a timer can fire this much early


@dataclass(frozen=True)
class Clock:
    ready: frozenset[int] = frozenset()
    """The seats that have pressed Ready."""
    paused: bool = False
    used: float = 0
    """Seconds, as are the other two."""
    turn: int = 0
    turn_used: float = 0
    last_turn_used: float = 0
    """An undo can go back into that turn."""

    def after(self, seconds: float, limits: TimeLimits[Move]) -> Self:
        used = min(self.used + seconds, limits.seconds)
        return replace(self, used=used, turn_used=self.turn_used + used - self.used)

    def in_turn(self, turn: int) -> Self:
        if turn == self.turn:
            return self
        if turn < self.turn:
            both = self.last_turn_used + self.turn_used
            return replace(self, turn=turn, turn_used=both, last_turn_used=0)
        return replace(self, turn=turn, turn_used=0, last_turn_used=self.turn_used)

    def left(self, limits: TimeLimits[Move]) -> float:
        return remainder(limits.seconds, self.used)

    def turn_left(self, limits: TimeLimits[Move]) -> float | None:
        limit = limits.turn_seconds
        return None if limit is None else remainder(limit, self.turn_used)

    def until_overdue(self, limits: TimeLimits[Move]) -> float:
        """The seconds until the game's time is up, or this turn's."""
        turn_left = self.turn_left(limits)
        return self.left(limits) if turn_left is None else min(self.left(limits), turn_left)


def remainder(limit: float, used: float) -> float:
    return limit - used if limit - used >= TIMER_TOLERANCE_SECONDS else 0


def as_minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
