"""Sets of small numbers, as the bits of an int."""

from icetable.compiled.intrinsics import bit_count
from icetable.compiled.jit import rule


@rule
def only(member: int) -> int:
    """The set with this single member."""
    return 1 << member


@rule
def only_if(member: int, condition: bool) -> int:
    """The same, or else the empty set. Unlike an `if`, it has no branch to be guessed wrongly."""
    return int(condition) << member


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
    return size_of(~members & members - 1)


@rule
def without_least(members: int) -> int:
    return members & members - 1


def members_of(members: int) -> list[int]:
    return [member for member in range(members.bit_length()) if has(members, member)]
