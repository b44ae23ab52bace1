"""What a state asks of a game's rules."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from icetable.compiled.rng import Stream
from icetable.core.options import Values

# A position as its rules keep it. It never changes once it is made.
StoredPosition: TypeAlias = Any
# A number under compiled rules, and otherwise any hashable value.
Move: TypeAlias = Any


class Referee(Protocol):
    @property
    def has_secrets(self) -> bool: ...

    @property
    def encoding(self) -> object:
        """Observations and action ids, or its name as "module:ENCODING", or None."""

    def start(self, options: Values) -> StoredPosition: ...

    def position_in(self, stored: StoredPosition) -> Any:
        """To be read, and not changed."""

    def changed(
        self, stored: StoredPosition, change: Callable[[Any], object]
    ) -> StoredPosition: ...

    def to_move_in(self, stored: StoredPosition) -> int: ...

    def legal_in(self, stored: StoredPosition) -> list[Move]: ...

    def after(self, stored: StoredPosition, move: Move) -> StoredPosition: ...

    def is_cut_short(self, stored: StoredPosition, /) -> bool: ...

    def score_in(self, stored: StoredPosition, seat: int) -> int: ...

    def weight_in(self, stored: StoredPosition, outcome: Move) -> int: ...

    def sample_in(self, stored: StoredPosition, rng: Stream) -> Move:
        """An outcome by its odds at a chance step, and otherwise any move."""

    def redrawn(self, stored: StoredPosition, seat: int, rng: Stream) -> StoredPosition:
        """With all that the seat does not know drawn afresh."""

    @property
    def is_open(self) -> Callable[[StoredPosition], bool]:
        """Whether there are continuous moves, or outcomes, that `legal_in` cannot list."""

    @property
    def is_private(self) -> Callable[[StoredPosition], bool]:
        """Whether the legal moves of the seat to move depend on its secrets."""
