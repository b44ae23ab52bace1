"""When a table's clock runs: once all are ready, unless paused, and while a person decides."""

from collections.abc import Callable, Set

from pydantic import BaseModel

from icetable.core.clock import Clock
from icetable.core.errors import Error
from icetable.core.game import TimeLimits
from icetable.core.state import State
from icetable.server.protocol import ClockFace

SAVE_EVERY_SECONDS = 1.0  # the most that a crash can hand back to the players


class SavedClock(BaseModel):
    ready: set[int] = set()
    paused: bool = False
    used: float = 0
    turn: int = 0
    turn_began: float = 0


class Timekeeper:
    def __init__(
        self, limits: TimeLimits, people: Set[int], saved: SavedClock, now: Callable[[], float]
    ) -> None:
        self.clock = Clock(limits, now, saved.used, saved.turn_began)
        self.people, self._saved = people, saved

    @property
    def halts_play(self) -> bool:
        return self._saved.paused or not self.people <= self._saved.ready

    @property
    def hides_board(self) -> bool:
        return self._saved.paused

    def saved(self) -> SavedClock:
        times = {"used": self.clock.used, "turn_began": self.clock.turn_began}
        return self._saved.model_copy(update=times)

    def after_ready(self, seats: list[int]) -> SavedClock:
        return self.saved().model_copy(
            update={"ready": self._saved.ready | set(seats), "paused": False}
        )

    def after_pause(self, state: State) -> SavedClock:
        if state.players > 1 or state.to_move is None:
            raise Error("only a running solo game can be paused")
        return self.saved().model_copy(update={"paused": True})

    def adopt(self, saved: SavedClock) -> None:
        """Take on a change, once it is on disk."""
        self._saved = saved

    def follow(self, state: State) -> None:
        is_deciding = state.to_move in self.people and not state.is_forced
        self.clock.run(is_deciding and not self.halts_play)
        if (turn := state.position().turn) != self._saved.turn:
            self._saved = self._saved.model_copy(update={"turn": turn})
            self.clock.start_turn()

    def seconds_to_next_look(self) -> float:
        turn_left = self.clock.turn_left
        return min(
            self.clock.left, SAVE_EVERY_SECONDS, self.clock.left if turn_left is None else turn_left
        )

    def face(self, state: State) -> ClockFace:
        return ClockFace(
            left=self.clock.left,
            turn_left=self.clock.turn_left,
            running=self.clock.is_running,
            awaited=sorted(self.people - self._saved.ready),
            paused=self._saved.paused,
            may_pause=state.players == 1 and state.to_move is not None,
        )
