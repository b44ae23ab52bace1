"""The odds of Ice Pack's deal and of its rolls."""

from icetable.core.jit import rule
from icetable.core.kit import Moves, move_of, offer, parts
from icetable.core.stream import Stream, below
from icetable.games.icepack.patterns import (
    CELLS,
    VALUES,
)
from icetable.games.icepack.table import (
    COLOURS,
    MOST_PLAYERS,
    PLAIN,
    Phase,
    Step,
    Table,
    die_of,
    value_and_colour,
)


@rule
def undealt(table: Table, colour: int) -> int:
    """How many dice of a colour have yet to fall on the board."""
    coloured = MOST_PLAYERS if table.players == MOST_PLAYERS else 0
    count = CELLS - coloured if colour == PLAIN else coloured // MOST_PLAYERS
    for cell in range(table.dealt):
        count -= table.colours[cell] == colour
    return count


@rule
def offer_deals(table: Table, moves: Moves) -> None:
    for value in range(1, VALUES + 1):
        for colour in range(COLOURS):
            if undealt(table, colour) > 0:
                offer(moves, move_of(Step.DEALT, die_of(value, colour)))


@rule
def offer_rolls(table: Table, moves: Moves) -> None:
    """Each outcome once: dice of one colour are alike, so their values are taken in order."""
    x, y, z = table.colours[CELLS], table.colours[CELLS + 1], table.colours[CELLS + 2]
    for a in range(1, VALUES + 1):
        for b in range(a if x == y else 1, VALUES + 1):
            for c in range(b if y == z else a if x == z else 1, VALUES + 1):
                offer(moves, roll_of(table, a, b, c))


@rule
def roll_of(table: Table, first: int, second: int, third: int) -> int:
    a = die_of(first, table.colours[CELLS])
    b = die_of(second, table.colours[CELLS + 1])
    c = die_of(third, table.colours[CELLS + 2])
    low, high = min(a, b, c), max(a, b, c)
    return move_of(Step.ROLLED, low, a + b + c - low - high, high)


def weight(table: Table, outcome: int) -> int:
    step, a, b, c = parts(outcome)
    if step == Step.DEALT:
        return undealt(table, value_and_colour(a)[1])
    plain = (a % COLOURS == PLAIN) + (b % COLOURS == PLAIN) + (c % COLOURS == PLAIN)
    orders = (1, 1, 2, 6)  # in which so many dice can lie
    return orders[plain] // orders[1 + (a == b) + (b == c)]


def sample(table: Table, stream: Stream) -> int:
    if table.phase == Phase.ROLLING:
        return roll_of(table, any_value(stream), any_value(stream), any_value(stream))
    drawn, colour = below(stream, CELLS - table.dealt), PLAIN
    while drawn >= undealt(table, colour):
        drawn -= undealt(table, colour)
        colour += 1
    return move_of(Step.DEALT, die_of(any_value(stream), colour))


@rule
def any_value(stream: Stream) -> int:
    return 1 + below(stream, VALUES)
