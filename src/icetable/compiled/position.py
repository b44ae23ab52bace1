"""A game's position: an annotated class to the rules, and a flat array to everything else.

    class Table(Position):
        phase: Phase
        coins: Annotated[Ints, 4]
        vaults: Annotated[Grid, 4, 15]
        discs: Annotated[Ints, 2, WIDE]

A number is stored in 32 bits, so no count in a game comes near wrapping round. A WIDE one has 64,
for a set of up to 63 squares.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import prod
from typing import (
    Annotated,
    Any,
    Final,
    Generic,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from numpy.typing import NDArray

CHANCE: Final = -1
OVER: Final = -2
WIDE: Final = "64 bits"

Ints: TypeAlias = list[int]
Grid: TypeAlias = list[list[int]]
Cube: TypeAlias = list[list[list[int]]]
Packed: TypeAlias = NDArray[np.int32]


class Position:
    """The fields that every game has. They come first, where generic code can find them."""

    to_move: int  # a seat, CHANCE or OVER
    players: int
    player: int  # whose turn it is, also during a chance step or another seat's answer
    turn: int  # of all players together, counted from 1; 0 while the board is being laid
    winners: int  # a set of seats
    is_cut_short: bool = False  # it is over because of a cap on its length, and not by its rules
    seats_out: int = 0  # the set of seats that have lost already, while the others play on


P = TypeVar("P", bound=Position)


def declared(kind: type) -> Iterator[tuple[str, Any, tuple[int, ...], list[Any]]]:
    """Each field of an annotated class: its name, its type, its shape and any other notes."""
    for name, hint in get_type_hints(kind, include_extras=True).items():
        base, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        shape = tuple(note for note in notes if isinstance(note, int))
        yield name, base, shape, [note for note in notes if not isinstance(note, int)]


@dataclass(frozen=True)
class Field:
    name: str
    start: int
    shape: tuple[int, ...]
    kind: Callable[[int], int]
    is_wide: bool

    def read(self, packed: Packed, numbers: Ints) -> Any:
        """Its value, given the position both packed and as a list, which is quicker to slice."""
        match self.shape:
            case () if not self.is_wide:
                return self.kind(numbers[self.start])
            case (length,) if not self.is_wide:
                return numbers[self.start : self.start + length]
            case shape:
                return np.ndarray(shape, self.dtype, packed, self.start * packed.itemsize).tolist()

    @property
    def dtype(self) -> type[np.int32 | np.int64]:
        return np.int64 if self.is_wide else np.int32


class Layout(Generic[P]):
    """Where each field of a position class lies in the flat array."""

    def __init__(self, kind: type[P]) -> None:
        self.kind = kind
        self.fields: list[Field] = []
        self.size = 0
        for name, base, shape, notes in declared(kind):
            self.fields.append(Field(name, self.size, shape, base, WIDE in notes))
            self.size += prod(shape) * (2 if WIDE in notes else 1)
        self.dtype = np.dtype([(field.name, field.dtype, field.shape) for field in self.fields])

    def blank(self) -> P:
        return self.unpack(np.zeros(self.size, np.int32))

    def unpack(self, packed: Packed) -> P:
        """A plain Python object, with ints, enums and lists, that the rules can run on."""
        numbers = packed.tolist()
        position = self.kind()
        position.__dict__ = {field.name: field.read(packed, numbers) for field in self.fields}
        return position

    def pack(self, position: P) -> Packed:
        values = tuple(getattr(position, field.name) for field in self.fields)
        return np.array([values], self.dtype).view(np.int32)
