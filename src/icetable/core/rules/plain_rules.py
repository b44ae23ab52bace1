"""A game's rules as ordinary Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from icetable.compiled.position import OVER, P
from icetable.compiled.rng import Stream
from icetable.core.options import Values
from icetable.core.rules.plain_encoding import PlainEncoding
from icetable.core.rules.referee import M

CONTAINERS = frozenset((list, dict))


@dataclass(frozen=True)
class PlainRules(Generic[P, M]):
    """Rules that are not compiled, for a game whose time goes elsewhere, such as into physics.

    The functions are those of `Rules`. A position's fields are immutable values, or flat lists
    and dicts of them.
    """

    set_up: Callable[..., P]
    legal: Callable[[P], list[M]]
    apply: Callable[[P, M], None]
    score: Callable[[P, int], int]
    weight: Callable[[P, M], int]
    sample: Callable[[P, Stream], M]
    redraw: Callable[[P, int, Stream], None]
    is_open: Callable[[P], bool]
    is_private: Callable[[P], bool]
    has_secrets: bool = True
    encoding: PlainEncoding[P, M] | str | None = None

    def start(self, options: Values) -> P:
        return self.set_up(**options)

    def position_in(self, stored: P) -> P:
        return stored

    def changed(self, stored: P, change: Callable[[P], object]) -> P:
        position = object.__new__(type(stored))
        fields = position.__dict__ = vars(stored).copy()
        for name, value in fields.items():
            if type(value) in CONTAINERS:
                fields[name] = value.copy()
        change(position)
        return position

    def to_move_in(self, stored: P) -> int:
        return stored.to_move

    def legal_in(self, stored: P) -> list[M]:
        return [] if stored.to_move == OVER else self.legal(stored)

    def after(self, stored: P, move: M) -> P:
        return self.changed(stored, lambda position: self.apply(position, move))

    def is_cut_short(self, stored: P) -> bool:
        return stored.is_cut_short

    def score_in(self, stored: P, seat: int) -> int:
        return self.score(stored, seat)

    def weight_in(self, stored: P, outcome: M) -> int:
        return self.weight(stored, outcome)

    def sample_in(self, stored: P, rng: Stream) -> M:
        return self.sample(stored, rng)

    def redrawn(self, stored: P, seat: int, rng: Stream) -> P:
        return self.changed(stored, lambda position: self.redraw(position, seat, rng))
