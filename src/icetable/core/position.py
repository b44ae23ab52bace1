"""A game's position: an annotated class to the rules, and a flat array to everything else.

    class Table(Position):
        phase: Phase
        coins: Annotated[Ints, 4]
        vaults: Annotated[Grid, 4, 15]

Every field is stored in 32 bits, so no count in a game comes near wrapping round.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from typing import (
    Annotated,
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

Ints: TypeAlias = list[int]
Grid: TypeAlias = list[list[int]]
Packed: TypeAlias = NDArray[np.int32]


class Position:
    """The fields that every game has. They come first, where generic code can find them."""

    to_move: int  # a seat, CHANCE or OVER
    players: int
    player: int  # whose turn it is, also during a chance step or another seat's answer
    turn: int  # of all players together, counted from 1; 0 while the board is being laid
    winners: int  # a set of seats


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Field:
    name: str
    start: int
    shape: tuple[int, ...]
    kind: Callable[[int], int]

    def read(self, numbers: Ints) -> int | Ints | Grid:
        match self.shape:
            case (length,):
                return numbers[self.start : self.start + length]
            case (rows, length):
                starts = range(self.start, self.start + rows * length, length)
                return [numbers[start : start + length] for start in starts]
            case _:
                return self.kind(numbers[self.start])


class Layout(Generic[P]):
    """Where each field of a position class lies in the flat array."""

    def __init__(self, kind: type[P]) -> None:
        self.kind = kind
        self.fields: list[Field] = []
        self.size = 0
        for name, hint in get_type_hints(kind, include_extras=True).items():
            shape = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
            self.fields.append(Field(name, self.size, shape, hint))
            self.size += prod(shape)
        self.dtype = np.dtype([(field.name, np.int32, field.shape) for field in self.fields])

    def blank(self) -> P:
        return self.unpack(np.zeros(self.size, np.int32))

    def unpack(self, packed: Packed) -> P:
        """A plain Python object, with ints, enums and lists, that the rules can run on."""
        numbers = packed.tolist()
        position = self.kind()
        position.__dict__ = {field.name: field.read(numbers) for field in self.fields}
        return position

    def pack(self, position: P) -> Packed:
        values = tuple(getattr(position, field.name) for field in self.fields)
        return np.array([values], self.dtype).view(np.int32)
