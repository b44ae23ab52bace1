"""What a game's strategy answers. Bots, hints and reviews ask nothing else of it."""

from collections.abc import Sequence
from typing import Final, Generic, NamedTuple, Protocol, TypeAlias, runtime_checkable

from icetable.bots.model import Design, Model
from icetable.compiled.position import Packed
from icetable.compiled.rng import Stream
from icetable.core.options import Values
from icetable.core.state import K, M, P, State
from icetable.core.text.messages import Message

ROUNDING: Final = 1e-9  # values that are no further apart than this are equal


class MoveValue(NamedTuple, Generic[M]):
    """A move, judged on what the seat to move knows."""

    move: M
    value: float
    """That seat's chance of winning after it, or in a solo game its expected score."""
    noise: float = 0.0
    """How far the value may be off, next to the other moves'. A smaller gap shows nothing."""


class Player(Protocol[P, M, K]):
    def choose(self, state: State[P, M, K], level: int, rng: Stream) -> M:
        """A move for the seat to move, from what it knows, at a level of the ladder."""


class Strategy(Player[P, M, K], Protocol[P, M, K]):
    """Every method but `forecast` uses only what the seat to move knows."""

    def move_values(
        self, state: State[P, M, K], rng: Stream, also: Sequence[M] = ()
    ) -> list[MoveValue[M]]:
        """The plausible moves, in any order. The best is among them, and so are `also`."""

    def reason(self, state: State[P, M, K], move: M, rng: Stream) -> Message:
        """A true sentence or two on why to play a move. Seats are `Mention`s, and never "you"."""

    def forecast(self, state: State[P, M, K], rng: Stream) -> tuple[float, ...]:
        """Each seat's chance of winning an unfinished game, at a chance step too.

        The chances add up to 1: a draw or a tie is shared. A solo game has its expected score.
        """


CompiledStrategy: TypeAlias = Strategy[P, int, Packed]


@runtime_checkable
class Learner(Protocol):
    """A way to play by a network, which `icetable train` can fit."""

    def design(self, options: Values) -> Design: ...

    def with_model(self, model: Model) -> Player:
        """The model must have the design for the games that are then played."""


@runtime_checkable
class QuickStrategy(Protocol):
    def quicker(self) -> Strategy:
        """One whose `move_values` take about a tenth of the work."""


@runtime_checkable
class DeepStrategy(Protocol):
    def deeper(self) -> Strategy:
        """One whose `move_values` take several times the work, and see further."""


@runtime_checkable
class TimedStrategy(Protocol):
    """The strategy of a game that a clock can end, although its rules know no clock."""

    def is_timed(self, state: State) -> bool: ...

    def ending_at(self, last_turn: int) -> Strategy:
        """One that plans for the game to end with this turn."""


@runtime_checkable
class SecretsStrategy(Protocol):
    """Says when a hint may show secrets. Without it, any hint in a game with secrets may."""

    def mover_has_secrets(self, state: State) -> bool:
        """From public facts alone."""


def percent(chance: float) -> str:
    """A chance as a player reads it. Rounding never makes a certainty."""
    if ROUNDING < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - ROUNDING else f"{abs(chance):.0%}"
