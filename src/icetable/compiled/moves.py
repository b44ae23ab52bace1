"""A move as one number, and the list of moves that a game's `legal` fills."""

from typing import Final, TypeAlias

from icetable.compiled.intrinsics import unsigned
from icetable.compiled.jit import rule
from icetable.compiled.position import Ints

# A list of moves: its length, and then the moves.
Moves: TypeAlias = Ints

PART_BITS: Final = 8
PART_MASK: Final = (1 << PART_BITS) - 1


@rule
def move_of(step: int, first: int = 0, second: int = 0, third: int = 0) -> int:
    """A move is one number: the kind of step, and up to three details from 0 to 255."""
    return step + ((first + ((second + (third << PART_BITS)) << PART_BITS)) << PART_BITS)


@rule
def parts(move: int) -> tuple[int, int, int, int]:
    """The step and the three details that `move_of` was given."""
    return (
        move & PART_MASK,
        move >> PART_BITS & PART_MASK,
        move >> 2 * PART_BITS & PART_MASK,
        move >> 3 * PART_BITS & PART_MASK,
    )


@rule
def offer(moves: Moves, move: int, when: bool = True) -> None:
    """`when` does what an `if` would, with no branch for the processor to guess wrongly."""
    count = moves[0] + when
    moves[unsigned(count * when)] = move
    moves[0] = count  # last, so that the next offer need not read it back
