"""What a state asks of a game's rules."""

from collections.abc import Callable
from typing import Protocol

from typing_extensions import TypeVar

from icetable.compiled.position import Packed, Position
from icetable.compiled.rng import Stream
from icetable.core.options import Values

# A game's own types. The defaults are those of compiled rules.
P_co = TypeVar("P_co", bound=Position, covariant=True)
M = TypeVar("M", default=int)  # a move: any hashable value
K = TypeVar("K", default=Packed)  # a position as the rules keep it, which never changes


class Move:
    """The M of an unknown game. Code that serves every game can only compare it and hand it on."""


class StoredPosition:
    """The K of an unknown game."""


class Referee(Protocol[P_co, M, K]):
    @property
    def has_secrets(self) -> bool: ...

    @property
    def encoding(self) -> object:
        """Observations and action ids, or its name as "module:ENCODING", or None."""

    def start(self, options: Values) -> K: ...

    def position_in(self, stored: K) -> P_co:
        """To be read, and not changed."""

    def changed(self, stored: K, change: Callable[[P_co], object]) -> K: ...

    def to_move_in(self, stored: K) -> int: ...

    def legal_in(self, stored: K) -> list[M]: ...

    def after(self, stored: K, move: M) -> K: ...

    def is_cut_short(self, stored: K, /) -> bool: ...

    def score_in(self, stored: K, seat: int) -> int: ...

    def weight_in(self, stored: K, outcome: M) -> int: ...

    def sample_in(self, stored: K, rng: Stream) -> M:
        """An outcome by its odds at a chance step, and otherwise any move."""

    def redrawn(self, stored: K, seat: int, rng: Stream) -> K:
        """With all that the seat does not know drawn afresh."""

    @property
    def is_open(self) -> Callable[[K], bool]:
        """Whether there are continuous moves, or outcomes, that `legal_in` cannot list."""

    @property
    def is_private(self) -> Callable[[K], bool]:
        """Whether the legal moves of the seat to move depend on its secrets."""
