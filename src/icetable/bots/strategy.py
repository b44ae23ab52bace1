"""What a game's strategy answers. Bots, hints and reviews ask nothing else of it."""

from typing import NamedTuple, Protocol

from icetable.compiled.rng import Stream
from icetable.core.rules.referee import Move
from icetable.core.state import State


class MoveValue(NamedTuple):
    """A move, judged on what the seat to move knows."""

    move: Move
    value: float
    """That seat's chance of winning after it, or in a solo game its expected score."""
    noise: float = 0.0
    """How far the value may be off, next to the other moves'. A smaller gap shows nothing."""


class Strategy(Protocol):
    """All but `forecast` owe nothing to what the seat to move cannot know."""

    def choose(self, state: State, level: str, rng: Stream) -> Move:
        """A move for the seat to move, at the level easy, medium or hard."""

    def move_values(self, state: State, rng: Stream, played: Move | None = None) -> list[MoveValue]:
        """The moves worth a look, in any order. The best is among them, and so is `played`."""

    def reason(self, state: State, move: Move, rng: Stream) -> str:
        """A few true words on why to play a move, with any odds: "33% to bust if you roll"."""

    def forecast(self, state: State, rng: Stream) -> tuple[float, ...]:
        """Each seat's chance of winning an unfinished game, at a chance step too.

        The chances add up to 1: a draw or a tie is shared. A solo game has its expected score.
        """
