"""What a state asks of a game's rules, and a way to give rules as ordinary Python."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias

from icetable.core.options import Values
from icetable.core.plain_encoding import PlainEncoding
from icetable.core.position import OVER, P
from icetable.core.stream import Stream

# A position as its rules keep it. It never changes once it is made.
Kept: TypeAlias = Any
# A number under compiled rules, and otherwise any hashable value.
Move: TypeAlias = Any


class Referee(Protocol):
    @property
    def has_secrets(self) -> bool: ...

    @property
    def encoding(self) -> object:
        """The game in numbers, or its name as "module:ENCODING", or None."""

    def start(self, options: Values) -> Kept: ...

    def position_in(self, kept: Kept) -> Any:
        """To be read, and not changed."""

    def changed(self, kept: Kept, change: Callable[[Any], object]) -> Kept: ...

    def to_move_in(self, kept: Kept) -> int: ...

    def legal_in(self, kept: Kept) -> list[Move]: ...

    def after(self, kept: Kept, move: Move) -> Kept: ...

    def is_cut_short(self, kept: Kept, /) -> bool: ...

    def score_in(self, kept: Kept, seat: int) -> int: ...

    def weight_in(self, kept: Kept, outcome: Move) -> int: ...

    def sample_in(self, kept: Kept, stream: Stream) -> Move:
        """An outcome by its odds at a chance step, and otherwise any move."""

    def redrawn(self, kept: Kept, seat: int, stream: Stream) -> Kept:
        """With all that the seat does not know drawn afresh."""

    @property
    def is_open(self) -> Callable[[Kept], bool]:
        """Whether there are continuous moves, or outcomes, that `legal_in` cannot list."""

    @property
    def is_private(self) -> Callable[[Kept], bool]:
        """Whether the legal moves of the seat to move depend on its secrets."""


@dataclass(frozen=True)
class PlainRules(Generic[P]):
    """Rules that are not compiled, for a game whose time goes elsewhere, such as into physics.

    The functions are those of `Rules`. A position's fields are immutable values, or flat lists
    and dicts of them.
    """

    set_up: Callable[..., P]
    legal: Callable[[P], list[Move]]
    apply: Callable[[P, Move], None]
    score: Callable[[P, int], int]
    weight: Callable[[P, Move], int]
    sample: Callable[[P, Stream], Move]
    redraw: Callable[[P, int, Stream], None]
    is_open: Callable[[P], bool]
    is_private: Callable[[P], bool]
    has_secrets: bool = True
    encoding: PlainEncoding[P, Any] | str | None = None

    def start(self, options: Values) -> P:
        return self.set_up(**options)

    def position_in(self, kept: P) -> P:
        return kept

    def changed(self, kept: P, change: Callable[[P], object]) -> P:
        position = copy(kept)
        for name, value in vars(kept).items():
            if isinstance(value, list | dict):
                setattr(position, name, value.copy())
        change(position)
        return position

    def to_move_in(self, kept: P) -> int:
        return kept.to_move

    def legal_in(self, kept: P) -> list[Move]:
        return [] if kept.to_move == OVER else self.legal(kept)

    def after(self, kept: P, move: Move) -> P:
        return self.changed(kept, lambda position: self.apply(position, move))

    def is_cut_short(self, kept: P) -> bool:
        return kept.is_cut_short

    def score_in(self, kept: P, seat: int) -> int:
        return self.score(kept, seat)

    def weight_in(self, kept: P, outcome: Move) -> int:
        return self.weight(kept, outcome)

    def sample_in(self, kept: P, stream: Stream) -> Move:
        return self.sample(kept, stream)

    def redrawn(self, kept: P, seat: int, stream: Stream) -> P:
        return self.changed(kept, lambda position: self.redraw(position, seat, stream))
