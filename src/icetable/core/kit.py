"""What a rules file builds on: moves, sets of small numbers, and the end of a game."""

from typing import Final, TypeAlias

from icetable.core.jit import bit_count, rule
from icetable.core.position import OVER, Ints, Position

# A list of moves: its length, and then the moves.
Moves: TypeAlias = Ints

NOBODY: Final = 0
PART_BITS: Final = 8
PART_MASK: Final = (1 << PART_BITS) - 1
COUNT_MASK: Final = (1 << 32) - 1  # on an index, it spares the test for a negative one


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
def offer(moves: Moves, move: int) -> None:
    count = (moves[0] & COUNT_MASK) + 1
    moves[count] = move
    moves[0] = count  # last, so that the next offer need not read it back


@rule
def only(member: int) -> int:
    """A set of small numbers is the bits of an int. This one has a single member."""
    return 1 << member


@rule
def has(members: int, member: int) -> bool:
    return members >> member & 1 == 1


@rule
def all_below(limit: int) -> int:
    return (1 << limit) - 1


@rule
def size_of(members: int) -> int:
    return bit_count(members)


@rule
def least_of(members: int) -> int:
    """The smallest member of a set that is not empty."""
    return size_of((members & -members) - 1)


@rule
def without_least(members: int) -> int:
    return members & members - 1


def members_of(members: int) -> list[int]:
    return [member for member in range(members.bit_length()) if has(members, member)]


@rule
def seat_after(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.players else 0


@rule
def seen_from(position: Position, observer: int, seat: int) -> int:
    """A seat as an observer counts it: 0 is the observer's own, and 1 the next to play."""
    return seat - observer if seat >= observer else seat - observer + position.players


@rule
def finish(position: Position, winners: int) -> None:
    position.to_move = OVER
    position.winners = winners


@rule
def cut_short(position: Position) -> None:
    """Stop at a cap on the game's length. It is a draw, and to a learner a truncation."""
    finish(position, NOBODY)
    position.is_cut_short = True
