"""One game's rules as a table of addresses, and the generic steps that run on any such table."""

from enum import IntEnum
from typing import TypeAlias

from icetable.compiled.intrinsics import header
from icetable.compiled.jit import call, generic, rule, unchecked
from icetable.compiled.moves import Moves
from icetable.compiled.position import CHANCE, OVER, Ints, Packed
from icetable.compiled.rng import Stream, below

# The address of each Entry, or 0 where the game has none.
Entries: TypeAlias = Ints


class Entry(IntEnum):
    LEGAL = 0
    APPLY = 1
    SCORE = 2
    WEIGHT = 3
    SAMPLE = 4
    REDRAW = 5


@unchecked
def overwrite(packed: Packed, source: Packed) -> None:
    for index in range(min(len(packed), len(source))):
        packed[index] = source[index]


@generic
def list_legal(entries: Entries, packed: Packed, moves: Moves) -> int:
    """Fill the list, and say how long it is."""
    moves[0] = 0
    if header(packed).to_move != OVER:
        call(entries[Entry.LEGAL], packed, (moves,))
    return moves[0]


@generic
def apply(entries: Entries, packed: Packed, move: int) -> None:
    call(entries[Entry.APPLY], packed, (move,))


@generic
def score(entries: Entries, packed: Packed, seat: int) -> int:
    return call(entries[Entry.SCORE], packed, (seat,))


@generic
def weight(entries: Entries, packed: Packed, outcome: int) -> int:
    return call(entries[Entry.WEIGHT], packed, (outcome,)) if entries[Entry.WEIGHT] else 1


@generic
def redraw(entries: Entries, packed: Packed, seat: int, rng: Stream) -> None:
    if entries[Entry.REDRAW]:
        call(entries[Entry.REDRAW], packed, (seat, rng))


@generic
def random_step(entries: Entries, packed: Packed, rng: Stream, moves: Moves) -> int:
    """An outcome by its odds at a chance step, and otherwise any legal move."""
    by_chance = header(packed).to_move == CHANCE
    if by_chance and entries[Entry.SAMPLE]:
        return call(entries[Entry.SAMPLE], packed, (rng,))
    count = list_legal(entries, packed, moves)
    if by_chance and entries[Entry.WEIGHT]:
        return weighted_pick(entries, packed, rng, moves)
    return moves[1 + below(rng, count)]


@rule
def weighted_pick(entries: Entries, packed: Packed, rng: Stream, outcomes: Moves) -> int:
    picked = total = 0
    for index in range(1, 1 + outcomes[0]):
        ways = weight(entries, packed, outcomes[index])
        total += ways
        if below(rng, total) < ways:
            picked = outcomes[index]
    return picked


@generic
def play_out(entries: Entries, packed: Packed, rng: Stream, moves: Moves, limit: int) -> int:
    """Play at random to the end, or for so many steps, and say how many were played."""
    steps = 0
    while steps < limit and header(packed).to_move != OVER:
        apply(entries, packed, random_step(entries, packed, rng, moves))
        steps += 1
    return steps
