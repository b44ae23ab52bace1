"""The score sheet: six patterns, where each can lie on the board, and what its circles pay."""

from typing import Final

from icetable.compiled.bitset import all_below, only, only_if
from icetable.compiled.jit import rule
from icetable.compiled.position import Ints

COLUMNS: Final = 3
ROWS: Final = 4
CELLS: Final = COLUMNS * ROWS  # numbered in reading order
VALUES: Final = 6

PATTERNS: Final = 6
EQUAL_ROW, STRAIGHT_ROW, EQUAL_DIAGONAL, STRAIGHT_DIAGONAL, ALL_DIFFERENT, ALL_EQUAL = range(6)
TIERS: Final = 3  # each is two patterns of one shape
ROW, DIAGONAL, BLOCK = range(TIERS)
DOWN, UP = range(2)  # a diagonal's slope from left to right
HEIGHTS: Final = (1, 3, 2)  # of each shape, in rows
SLOPES: Final = (1, 2, 1)  # how many ways each shape can lie
PLACES_OF_A_PATTERN: Final = 2 * ROWS  # at most

# The points in each pattern's circles, in the order that they are filled. A 0 is no circle.
CIRCLES: Final = (
    (1, 1, 1, 1, 2, 2, 0),
    (1, 1, 1, 1, 2, 3, 0),
    (3, 3, 4, 0, 0, 0, 0),
    (3, 3, 5, 0, 0, 0, 0),
    (7, 8, 0, 0, 0, 0, 0),
    (7, 9, 0, 0, 0, 0, 0),
)


@rule
def tier_of(pattern: int) -> int:
    return pattern // 2


@rule
def line_of(pattern: int, top: int, slope: int) -> tuple[int, int, int]:
    """The cells of a row or a diagonal, from left to right."""
    drop = 0 if tier_of(pattern) == ROW else 1 if slope == DOWN else -1
    left = (top + 2 if drop < 0 else top) * COLUMNS
    stride = 1 + drop * COLUMNS
    return left, left + stride, left + 2 * stride


@rule
def cells_of(pattern: int, top: int, slope: int) -> int:
    if tier_of(pattern) == BLOCK:
        return all_below(2 * COLUMNS) << top * COLUMNS
    left, middle, right = line_of(pattern, top, slope)
    return only(left) | only(middle) | only(right)


@rule
def matches(values: Ints, pattern: int, top: int, slope: int) -> bool:
    if tier_of(pattern) == BLOCK:
        shown = 0
        for cell in range(top * COLUMNS, (top + 2) * COLUMNS):
            shown |= only(values[cell] - 1)
        if pattern == ALL_DIFFERENT:
            return shown == all_below(VALUES)
        return shown == only(values[top * COLUMNS] - 1)
    left, middle, right = line_of(pattern, top, slope)
    rise = values[middle] - values[left]
    wanted = 1 if pattern in (STRAIGHT_ROW, STRAIGHT_DIAGONAL) else 0
    return (abs(rise) == wanted) & (values[right] - values[middle] == rise)


@rule
def place_of(pattern: int, top: int, slope: int) -> int:
    """A number for one way in which a pattern can lie. They sort by pattern, top and slope."""
    return pattern * PLACES_OF_A_PATTERN + 2 * top + slope


@rule
def lying_at(place: int) -> tuple[int, int, int]:
    """The pattern, top and slope that `place_of` was given."""
    return place // PLACES_OF_A_PATTERN, place % PLACES_OF_A_PATTERN // 2, place % 2


@rule
def places_shown(values: Ints) -> int:
    """The set of every place at which the board matches a pattern."""
    rows = places_of_tier(values, ROW)
    return rows | places_of_tier(values, DIAGONAL) | places_of_tier(values, BLOCK)


@rule
def places_of_tier(values: Ints, tier: int) -> int:
    places = 0
    for top in range(ROWS - HEIGHTS[tier] + 1):
        for slope in range(SLOPES[tier]):
            for pattern in range(2 * tier, 2 * tier + 2):
                places |= only_if(
                    place_of(pattern, top, slope), matches(values, pattern, top, slope)
                )
    return places
