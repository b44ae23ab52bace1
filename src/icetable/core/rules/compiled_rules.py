"""A game's rules as functions that Numba compiles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Generic, cast

import numpy as np

from icetable.compiled.encoding import Encoder, Encoding
from icetable.compiled.engine import (
    Entries,
    Entry,
    apply,
    list_legal,
    random_step,
    redraw,
    score,
    weight,
)
from icetable.compiled.errors import CompileError
from icetable.compiled.intrinsics import HEADER, NOTHING, NUMBER, NUMBERS
from icetable.compiled.jit import entry_point
from icetable.compiled.moves import Moves
from icetable.compiled.position import Layout, P, Packed
from icetable.compiled.rng import Stream
from icetable.core.errors import SetupError
from icetable.core.mistakes import out_of_bounds
from icetable.core.options import Values

CUT_SHORT_AT = next(field.start for field in HEADER.fields if field.name == "is_cut_short")


@contextmanager
def compile_errors() -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        raise SetupError(str(error)) from None


SIGNATURES = {
    Entry.LEGAL: ([NUMBERS], NOTHING),
    Entry.APPLY: ([NUMBER], NOTHING),
    Entry.SCORE: ([NUMBER], NUMBER),
    Entry.WEIGHT: ([NUMBER], NUMBER),
    Entry.SAMPLE: ([NUMBERS], NUMBER),
    Entry.REDRAW: ([NUMBER, NUMBERS], NOTHING),
}


@dataclass(frozen=True)
class Rules(Generic[P]):
    """The functions that are a game's rules. All but `set_up` are compiled."""

    position: type[P]
    most_moves: int
    """The most that `legal` can offer."""
    set_up: Callable[..., None]
    """Fill in a blank position, given the options as keywords."""
    legal: Callable[[P, Moves], None]
    """Offer each legal move once: at a chance step, each possible outcome."""
    apply: Callable[[P, int], None]
    """Play a move that is known to be legal."""
    score: Callable[[P, int], int]
    weight: Callable[[P, int], int] | None = None
    """An outcome's relative odds. Without this, all are equally likely."""
    sample: Callable[[P, Stream], int] | None = None
    """Draw an outcome, where that is faster than listing them, or they cannot be listed."""
    redraw: Callable[[P, int, Stream], None] | None = None
    """Replace all that a seat does not know with a guess that is independent of the truth."""
    encoding: Encoding[P] | str | None = None
    """Observations and action ids. An encoding that imports these rules is given by its name, as
    "module:ENCODING"."""

    @cached_property
    def layout(self) -> Layout[P]:
        return Layout(self.position)

    @cached_property
    def entries(self) -> Entries:
        """Compiled, or read from the cache, on first use."""
        return cast(Entries, np.array(list(map(self.address_of, Entry)), np.int64))

    def address_of(self, entry: Entry) -> int:
        function = getattr(self, entry.name.lower())
        with compile_errors():
            return entry_point(function, self.layout, *SIGNATURES[entry]) if function else 0

    @cached_property
    def encoder(self) -> Encoder:
        if self.encoding is None:
            raise SetupError("the environments need an `encoding`, and this game's rules have none")
        found = resolve_name(self.encoding) if isinstance(self.encoding, str) else self.encoding
        with compile_errors():
            return Encoder(found, self.layout, self.entries, self.most_moves)

    def new_moves(self) -> Moves:
        return cast(Moves, np.empty(1 + self.most_moves, np.int64))

    # The rest makes these rules a `Referee`.

    @property
    def has_secrets(self) -> bool:
        return self.redraw is not None

    def start(self, options: Values) -> Packed:
        position = self.layout.blank()
        position.players = options["players"]
        self.set_up(position, **{key: options[key] for key in options if key != "players"})
        return self.layout.pack(position)

    def position_in(self, packed: Packed) -> P:
        return self.layout.unpack(packed)

    def changed(self, packed: Packed, change: Callable[[P], object]) -> Packed:
        position = self.layout.unpack(packed)
        change(position)
        return self.layout.pack(position)

    def to_move_in(self, packed: Packed) -> int:
        return int(packed[0])

    def after(self, packed: Packed, move: int) -> Packed:
        packed = packed.copy()
        try:
            apply(self.entries, packed, move)
        except IndexError as error:
            raise out_of_bounds(self.apply, error) from error
        return packed

    def is_cut_short(self, packed: Packed) -> bool:
        return bool(packed[CUT_SHORT_AT])

    def score_in(self, packed: Packed, seat: int) -> int:
        return score(self.entries, packed, seat)

    def weight_in(self, packed: Packed, outcome: int) -> int:
        return weight(self.entries, packed, outcome)

    def sample_in(self, packed: Packed, rng: Stream) -> int:
        try:
            return random_step(self.entries, packed, rng, self.new_moves())
        except IndexError as error:
            raise out_of_bounds(self.legal, error, " and `most_moves`") from error

    def redrawn(self, packed: Packed, seat: int, rng: Stream) -> Packed:
        packed = packed.copy()
        redraw(self.entries, packed, seat, rng)
        return packed

    def is_open(self, packed: Packed) -> bool:
        return False

    def is_private(self, packed: Packed) -> bool:
        return False

    def legal_in(self, packed: Packed) -> list[int]:
        moves = self.new_moves()
        try:
            count = list_legal(self.entries, packed, moves)
        except IndexError as error:
            raise out_of_bounds(self.legal, error, " and `most_moves`") from error
        return cast(list[int], np.asarray(moves)[1 : 1 + count].tolist())
