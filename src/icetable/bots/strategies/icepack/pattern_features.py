"""How near a board is to each pattern. This describes it to the network, and decides nothing.

A column is one number, with a lane of bits for each row from the top and in it a bit for the value.
So one `&` tries a pattern at every height and in every value.
"""

from itertools import product
from typing import Final

import numpy as np

from icetable.bots.arrays import Inputs
from icetable.compiled.bitset import all_below, only
from icetable.compiled.jit import rule
from icetable.games.icepack.patterns import ALL_DIFFERENT, COLUMNS, ROWS, VALUES
from icetable.games.icepack.position import Position

LANE: Final = 8  # bits: the spare ones keep 6 and 1 from being neighbours
ANY_VALUE: Final = all_below(VALUES)
ALL_ROWS: Final = all_below(ROWS * LANE)
LINES: Final = ALL_DIFFERENT  # how many patterns are rows or diagonals
TOPS: Final = ROWS - 1  # where a block of two rows can lie
DROPS: Final = 3  # into one column: none, one or two
MOST_DROPS: Final = COLUMNS * (DROPS - 1)


def plans() -> list[tuple[int, ...]]:
    """Ways to a line: the kind of way, and for each column its shift and the bits of its new dice.

    A new die either has whatever value is wanted, or only serves to push. Ways of one drop are each
    of their own kind, and longer ones are alike if they need as many drops and as many values.
    """
    kinds: dict[object, int] = {}
    found = []
    choices = [(0, False), (1, False), (1, True), (2, False), (2, True)]
    for plan in product(choices, repeat=COLUMNS):
        drops, wanted = zip(*plan, strict=True)
        if sum(drops) <= 2 or (max(drops) == 1 and not all(wanted)):
            kind = kinds.setdefault(
                plan if sum(drops) < 2 else (sum(drops), sum(wanted)), len(kinds)
            )
            new = [sum(ANY_VALUE << row * LANE for row in range(n)) * any_ for n, any_ in plan]
            found.append((kind, *(count * LANE for count in drops), *new))
    return found


PLANS: Final = np.array(plans())
LINE_INPUTS: Final = int(PLANS[:, 0].max()) + 1
# For each height of a block: the fewest drops that make it, the values they need, and the ways.
NEEDED, WAYS, TOP_INPUTS = MOST_DROPS + 1, MOST_DROPS + 2, MOST_DROPS + 3
PATTERN_FEATURES: Final = LINES * LINE_INPUTS + 2 * TOPS * TOP_INPUTS
A_WAY: Final = 0.5  # the input for each


@rule
def start_of(pattern: int) -> int:
    """Where a pattern's inputs begin. They end where the next one's do."""
    return min(pattern, LINES) * LINE_INPUTS + max(pattern - LINES, 0) * TOPS * TOP_INPUTS


@rule
def column_of(position: Position, column: int) -> int:
    bits = 0
    for row in range(ROWS):
        bits |= only(row * LANE + int(position.values[row * COLUMNS + column]) - 1)
    return bits


@rule
def describe_patterns(
    board: tuple[int, int, int], super_packed: bool, pattern_features: Inputs
) -> None:
    for index in range(len(pattern_features)):
        pattern_features[index] = 0
    describe_lines(board, super_packed, pattern_features)
    for top in range(TOPS):
        describe_blocks(board, top, pattern_features)


@rule
def describe_lines(
    board: tuple[int, int, int], super_packed: bool, pattern_features: Inputs
) -> None:
    rows = ANY_VALUE << (ROWS - 1) * LANE if super_packed else ALL_ROWS
    diagonal_middles = rows >> LANE
    for index in range(len(PLANS)):
        plan = PLANS[index]
        left = (board[0] << plan[1] | plan[4]) & ALL_ROWS
        middle = board[1] << plan[2] | plan[5]
        right = (board[2] << plan[3] | plan[6]) & ALL_ROWS
        falling = left << LANE, middle & diagonal_middles, right >> LANE
        rising = left >> LANE, middle & diagonal_middles, right << LANE
        level = left, middle & rows, right
        found = (
            alike(level),
            in_order(level),
            alike(falling) | alike(rising),
            in_order(falling) | in_order(rising),
        )
        for pattern in range(LINES):
            pattern_features[pattern * LINE_INPUTS + plan[0]] += A_WAY * (found[pattern] != 0)


@rule
def alike(line: tuple[int, int, int]) -> int:
    return line[0] & line[1] & line[2]


@rule
def in_order(line: tuple[int, int, int]) -> int:
    return line[1] & (line[0] << 1 & line[2] >> 1 | line[0] >> 1 & line[2] << 1)


@rule
def describe_blocks(board: tuple[int, int, int], top: int, pattern_features: Inputs) -> None:
    different = equal = (MOST_DROPS + 1, 0, 0)
    for first in range(DROPS):
        a, b = pair_at(board[0], top, first)
        for second in range(DROPS):
            c, d = pair_at(board[1], top, second)
            for third in range(DROPS):
                e, f = pair_at(board[2], top, third)
                shown, drops = a | b | c | d | e | f, first + second + third
                needed = max(first - top, 0) + max(second - top, 0) + max(third - top, 0)
                if shown == a + b + c + d + e + f:
                    different = shorter(different, drops, needed)
                if shown & shown - 1 == 0:
                    equal = shorter(equal, drops, needed)
    for block in range(2):
        drops, needed, ways = equal if block else different
        if ways:
            start = start_of(LINES + block) + top * TOP_INPUTS
            pattern_features[start + drops] = 1
            pattern_features[start + NEEDED] = needed * A_WAY
            pattern_features[start + WAYS] = (ways - 1) * A_WAY


@rule
def pair_at(column: int, top: int, drops: int) -> tuple[int, int]:
    """The values in two rows after so many drops. A die that is yet to come has none."""
    lanes = column << drops * LANE >> top * LANE
    return lanes & ANY_VALUE, lanes >> LANE & ANY_VALUE


@rule
def shorter(best: tuple[int, int, int], drops: int, needed: int) -> tuple[int, int, int]:
    """The fewest drops, the fewest values that they need, and how many ways are that short."""
    if drops == best[0]:
        return drops, min(best[1], needed), best[2] + 1
    return (drops, needed, 1) if drops < best[0] else best
