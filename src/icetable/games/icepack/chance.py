"""The odds of Ice Pack's deal and of its rolls."""

from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.compiled.rng import Stream, below
from icetable.games.icepack.patterns import CELLS, VALUES
from icetable.games.icepack.position import (
    COLOURS,
    MOST_PLAYERS,
    PLAIN,
    Phase,
    Position,
    Step,
    die_of,
    value_and_colour,
)


@rule
def undealt(position: Position, colour: int) -> int:
    """How many dice of a colour have yet to fall on the board."""
    coloured = MOST_PLAYERS if position.players == MOST_PLAYERS else 0
    count = CELLS - coloured if colour == PLAIN else coloured // MOST_PLAYERS
    for cell in range(position.dealt):
        count -= position.colours[cell] == colour
    return count


@rule
def offer_deals(position: Position, moves: Moves) -> None:
    for value in range(1, VALUES + 1):
        for colour in range(COLOURS):
            if undealt(position, colour) > 0:
                offer(moves, move_of(Step.DEALT, die_of(value, colour)))


@rule
def offer_rolls(position: Position, moves: Moves) -> None:
    """Each outcome once: dice of one colour are alike, so their values are taken in order."""
    x, y, z = position.colours[CELLS], position.colours[CELLS + 1], position.colours[CELLS + 2]
    for a in range(1, VALUES + 1):
        for b in range(a if x == y else 1, VALUES + 1):
            for c in range(b if y == z else a if x == z else 1, VALUES + 1):
                offer(moves, roll_of(position, a, b, c))


@rule
def roll_of(position: Position, first: int, second: int, third: int) -> int:
    a = die_of(first, position.colours[CELLS])
    b = die_of(second, position.colours[CELLS + 1])
    c = die_of(third, position.colours[CELLS + 2])
    low, high = min(a, b, c), max(a, b, c)
    return move_of(Step.ROLLED, low, a + b + c - low - high, high)


def weight(position: Position, outcome: int) -> int:
    step, a, b, c = parts(outcome)
    if step == Step.DEALT:
        return undealt(position, value_and_colour(a)[1])
    plain = (a % COLOURS == PLAIN) + (b % COLOURS == PLAIN) + (c % COLOURS == PLAIN)
    orders = (1, 1, 2, 6)  # in which so many dice can lie
    return orders[plain] // orders[1 + (a == b) + (b == c)]


def sample(position: Position, rng: Stream) -> int:
    if position.phase == Phase.ROLLING:
        return roll_of(position, any_value(rng), any_value(rng), any_value(rng))
    drawn, colour = below(rng, CELLS - position.dealt), PLAIN
    while drawn >= undealt(position, colour):
        drawn -= undealt(position, colour)
        colour += 1
    return move_of(Step.DEALT, die_of(any_value(rng), colour))


@rule
def any_value(rng: Stream) -> int:
    return 1 + below(rng, VALUES)
