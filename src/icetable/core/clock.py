"""A game clock. It is handed its source of time, and belongs to a table and never to a state."""

from collections.abc import Callable
from random import SystemRandom

from icetable.core.game import TimeLimits
from icetable.core.state import State

NOTICEABLE_SECONDS = 0.001


class Clock:
    """Counts the seconds for which it has run, in the game and in the present turn."""

    def __init__(
        self, limits: TimeLimits, now: Callable[[], float], used: float = 0, turn_began: float = 0
    ) -> None:
        self.limits, self.turn_began = limits, turn_began
        self._now, self._used = now, used
        self._running_since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._running_since is not None

    @property
    def used(self) -> float:
        running_for = 0 if self._running_since is None else self._now() - self._running_since
        return min(self._used + running_for, self.limits.seconds)

    @property
    def left(self) -> float:
        return noticeable(self.limits.seconds - self.used)

    @property
    def turn_left(self) -> float | None:
        limit = self.limits.turn_seconds
        return None if limit is None else noticeable(self.turn_began + limit - self.used)

    def run(self, running: bool) -> None:
        self._used = self.used
        self._running_since = self._now() if running else None

    def start_turn(self) -> None:
        self.turn_began = self.used

    def overdue_step(self, state: State) -> str | None:
        """What must be played because the game's time, or this turn's, is used up."""
        if self.is_running and self.left == 0:
            return self.limits.step
        if self.is_running and self.turn_left == 0:
            return state.write(
                SystemRandom().choice(list(filter(self.limits.is_idle, state.legal)))
            )
        return None


def noticeable(seconds: float) -> float:
    """A timer can fire a hair early, and that must count as on time."""
    return seconds if seconds >= NOTICEABLE_SECONDS else 0


def as_minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
