"""A game's encoding for machine learning: what a seat observes, and an id for each move.

An observation is declared as a position is, and each field says how high its numbers go:

    class Seen:
        coins: Annotated[Ints, 4, UpTo(24)]
        squares: Annotated[Grid, 4, 16]  # without a bound, each number is 0 or 1

Its fields lie end to end in one array, whose size does not depend on the options.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Final, Generic, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from icetable.compiled.bitset import has
from icetable.compiled.engine import Entries, Entry, list_legal
from icetable.compiled.intrinsics import (
    NOTHING,
    NUMBER,
    RUN,
    SPREAD,
    clear,
    compare_run,
    copy_run,
    header,
    spread,
    unsigned,
)
from icetable.compiled.jit import call, compiled, entry_point, generic, rule, unchecked
from icetable.compiled.moves import Moves
from icetable.compiled.position import Ints, Layout, P, Packed, declared
from icetable.compiled.squares import Squares

S = TypeVar("S", default=Any)  # an observation's class, which only its own encoding needs to know
Bytes: TypeAlias = NDArray[np.uint8]
Observation: TypeAlias = NDArray[np.signedinteger]
Mask: TypeAlias = NDArray[np.int8]

NO_MOVE: Final = -(1 << 63)
MOST_MEMBERS: Final = 63
SLOTS_PER_ID: Final = 4  # at least
MULTIPLIERS: Final = 256  # that are tried, for one with which no two moves share a slot
HASH_BITS: Final = 32
OBSERVE: Final = len(Entry)  # its place in an encoder's entries
HASH_MASK: Final = (1 << HASH_BITS) - 1


class Ids(NamedTuple):
    """A hash table from moves to ids, for compiled code."""

    moves: Ints  # of each id
    slot_moves: Ints  # NO_MOVE in a vacant slot
    slot_ids: Ints
    multiplier: int


class UpTo(NamedTuple):
    """The highest number in a field of an observation. The lowest is 0."""

    most: int


@dataclass(frozen=True)
class Encoding(Generic[P, S]):
    observation: type[S]
    observe: Callable[[P, int, S], None]
    """Write what a seat knows, and nothing more, into a blank observation. It is compiled."""
    actions: Sequence[int]
    """Every move that a player can ever make. A move's id is its place here."""
    version: int = 1
    """It goes up whenever a number changes its place or its meaning."""
    squares: Squares | None = None
    """For a board game."""


class ObservationLayout:
    """How the fields of an observation's class lie in an array."""

    def __init__(self, observation: type) -> None:
        fields = [
            (name, shape, next((note.most for note in notes if isinstance(note, UpTo)), 1))
            for name, _, shape, notes in declared(observation)
        ]
        self.dtype = np.min_scalar_type(-1 - max(most for _, _, most in fields))
        """The smallest signed integer that holds every bound."""
        self.fields = np.dtype([(name, self.dtype, shape) for name, shape, _ in fields])
        self.shape = fields[0][1] if len(fields) == 1 and fields[0][1] else (self.size,)
        """Flat, unless there is a single field."""
        bounds = np.array([tuple(most for _, _, most in fields)], self.fields)
        self.high = bounds.view(self.dtype).reshape(self.shape)
        self.low = np.zeros_like(self.high)

    @property
    def size(self) -> int:
        return int(self.fields.itemsize // self.dtype.itemsize)


class Encoder(ObservationLayout):
    """Computes observations and masks from packed positions. Get one from `Rules.encoder`."""

    def __init__(
        self, encoding: Encoding[P], layout: Layout[P], entries: Entries, most_moves: int
    ) -> None:
        super().__init__(encoding.observation)
        self._most_moves = most_moves
        observe = entry_point(encoding.observe, layout, [NUMBER, self.fields], NOTHING)
        self.entries = cast(Entries, np.append(entries, observe))
        """Those of the rules, and then `observe`."""
        self.version = encoding.version
        self.actions = tuple(map(int, encoding.actions))
        """The move of each id."""
        self.ids = {move: action for action, move in enumerate(self.actions)}
        """The id of each move."""

    @cached_property
    def id_table(self) -> Ids:
        return id_table_of(self.actions)

    def ids_of(self, moves: NDArray[np.int64]) -> NDArray[np.int64]:
        ids = moves.flatten()
        to_ids(self.id_table, cast(Ints, ids))
        return ids.reshape(moves.shape)

    def observation(self, packed: Packed, seat: int) -> Observation:
        """A new array of what the seat knows, at any step."""
        seen = np.empty(self.fields.itemsize, np.uint8)
        write_observation(self.entries, packed, seat, seen)
        return np.ndarray(self.shape, self.dtype, seen)

    def mask(self, packed: Packed) -> Mask:
        """A new array with 1 at each legal id. At a chance step, and at the end, all are 0."""
        mask = np.empty(len(self.actions), np.int8)
        moves = cast(Moves, np.empty(1 + self._most_moves, np.int64))
        write_mask(self.entries, self.id_table, packed, moves, mask)
        return mask


def id_table_of(moves: Sequence[int]) -> Ids:
    size, listed = 1 << (SLOTS_PER_ID * len(moves)).bit_length(), np.array(moves, np.int64)
    arrays = cast(
        tuple[Ints, Ints, Ints], (listed, np.full(size, NO_MOVE), np.zeros(size, np.uint32))
    )
    random = Random(0)
    tables = [Ids(*arrays, random.getrandbits(HASH_BITS - 1) | 1) for _ in range(MULTIPLIERS)]
    ids = max(tables, key=lambda ids: len(np.unique(first_slot(ids, cast(int, listed)))))
    for action, move in enumerate(moves):
        slot = first_slot(ids, move)
        while ids.slot_moves[slot] != NO_MOVE:
            slot = (slot + 1) % size
        ids.slot_moves[slot], ids.slot_ids[slot] = move, action
    return ids


@generic
def write_observation(entries: Entries, packed: Packed, seat: int, seen: Bytes) -> None:
    clear(seen)
    call(entries[OBSERVE], packed, (seat, seen))


@compiled
def write_mask(entries: Entries, ids: Ids, packed: Packed, moves: Moves, mask: Mask) -> None:
    clear(mask)
    if header(packed).to_move >= 0:
        for index in range(1, 1 + list_legal(entries, packed, moves)):
            mask[id_of(ids, moves[index])] = 1


@compiled
def to_ids(ids: Ids, moves: Ints) -> None:
    for index in range(len(moves)):
        moves[index] = id_of(ids, moves[index])


@unchecked
def id_of(ids: Ids, move: int) -> int:
    slot = first_slot(ids, move)
    while ids.slot_moves[unsigned(slot)] != move:
        if ids.slot_moves[unsigned(slot)] == NO_MOVE:
            raise LookupError("a legal move is missing from the encoding's actions")
        slot = slot + 1 & len(ids.slot_moves) - 1
    return ids.slot_ids[unsigned(slot)]


@rule
def first_slot(ids: Ids, move: int) -> int:
    return ((move & HASH_MASK) * ids.multiplier & HASH_MASK) * len(ids.slot_moves) >> HASH_BITS


@rule
def write_set(field: Any, members: int) -> None:
    """Write a set into a field of an observation: 1 at each member's place, in reading order."""
    if field.size > MOST_MEMBERS:
        raise IndexError("a set has at most 63 members, and this field has more places")
    if field.size < SPREAD:
        for place in range(field.size):
            field.flat[place] = has(members, place)
    else:
        spread(field, 0, members)
        spread(field, field.size - SPREAD, members >> field.size - SPREAD)


@rule
def write_numbers(field: Any, numbers: Ints) -> None:
    """Copy a list of a position into a field of the same length, many numbers at once."""
    for start in range(0, checked_length(field, numbers), RUN):
        copy_run(field, numbers, min(start, len(numbers) - RUN))


@rule
def write_where(field: Any, numbers: Ints, value: int) -> None:
    """Like `write_numbers`, but it writes 1 wherever the list has the value."""
    for start in range(0, checked_length(field, numbers), RUN):
        compare_run(field, numbers, min(start, len(numbers) - RUN), value)


@rule
def checked_length(field: Any, numbers: Ints) -> int:
    if not RUN <= len(numbers) == len(field):
        raise IndexError("the field and the list need one length, of at least 8")
    return len(numbers)


@rule
def write_flag(field: Any, index: int, flag: bool = True) -> None:
    """Write a flag into a blank field. At an index of -1, which stands for none, it writes 0."""
    field[unsigned(index + (index < 0))] = flag & (index >= 0)
