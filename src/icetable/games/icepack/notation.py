"""How Ice Pack's steps are written, and why a step is refused."""

from itertools import combinations_with_replacement, product

from icetable.compiled.moves import move_of, parts
from icetable.core.errors import IllegalMove
from icetable.core.notation import Notation, form, numbers
from icetable.core.text.messages import Message
from icetable.games.icepack import patterns, rules
from icetable.games.icepack.position import (
    HAND,
    NONE,
    PLACES,
    UNCHANGED,
    Phase,
    Position,
    Step,
    die_at,
    die_of,
    in_hand,
    value_and_colour,
)

DICE = {
    die_of(value, colour): f"{value}{letter}"
    for value in range(1, patterns.VALUES + 1)
    for colour, letter in enumerate(("", "a", "b"))
}
PATTERN_NAMES = (
    "a row of a kind",
    "a row in order",
    "a diagonal of a kind",
    "a diagonal in order",
    "two rows, all different",
    "two rows of a kind",
)
AS_VALUE = ["", *(f" as {value}" for value in range(1, patterns.VALUES + 1))]

NOTATION = Notation(
    form(Step.DEALT, "dealt {}", DICE),
    (
        (move_of(Step.ROLLED, *dice), " ".join(["rolled", *(DICE[die] for die in dice)]))
        for dice in combinations_with_replacement(DICE, HAND)
    ),
    form(Step.DROP, "drop {} in {}{}", DICE, numbers(patterns.COLUMNS), AS_VALUE),
    *(
        form(
            Step.MARK,
            "mark {} at {}{}",
            {pattern: str(pattern + 1)},
            numbers(rules.lowest_top(pattern) + 1),
            [" down", " up"] if patterns.tier_of(pattern) == patterns.DIAGONAL else [""],
        )
        for pattern in range(patterns.PATTERNS)
    ),
    form(Step.SKIP, "skip"),
    form(Step.TIME, "time"),
)

EXPECTED = {
    Phase.DEALING: (Step.DEALT, "the board is still being dealt, as in 'dealt 4'"),
    Phase.ROLLING: (Step.ROLLED, "the dice come next, as in 'rolled 1 3 3'"),
    Phase.DROPPING: (Step.DROP, "a die must be dropped first"),
    Phase.MARKING: (Step.MARK, "the turn closes with a 'mark' or with 'skip'"),
}


def judge(position: Position, move: int, legal: list[int]) -> int:
    if move == Step.TIME and position.phase != Phase.DEALING:
        return move
    raise IllegalMove(why_not(position, move, legal))


def why_not(position: Position, move: int, legal: list[int]) -> Message:
    step, first, second, third = parts(move)
    expected, reminder = EXPECTED[position.phase]
    if step != expected:
        return Message(reminder)
    if step == Step.DEALT:
        return Message(
            "each of two players has one coloured die on the board, and a solo game none"
        )
    if step == Step.ROLLED:
        return Message("the hand's colours are those of '{roll}'", roll=NOTATION.write(legal[0]))
    if step == Step.DROP:
        return why_not_drop(position, first, third)
    return why_not_mark(position, first, second)


def why_not_drop(position: Position, die: int, new_value: int) -> Message:
    if in_hand(position, die) == NONE:
        hand = [DICE[die_at(position, place)] for place in range(patterns.CELLS, PLACES)]
        return Message("the hand holds {hand}", hand=hand)
    repeated = rules.repeated_value(position)
    if new_value != UNCHANGED and not rules.allows_a_change(position):
        rolls = "doubles" if position.change_triples else "doubles or triples"
        return Message("no change may be spent on {rolls}", rolls=rolls)
    if rules.alike_in_hand(position, repeated) == 2:
        doubles = "two {value}s send the third die to column {column}"
        return Message(doubles, value=repeated, column=rules.column_for_doubles(repeated) + 1)
    if new_value == value_and_colour(die)[0]:
        return Message("a change must give the die another value")
    return Message("no change is left")


def why_not_mark(position: Position, pattern: int, top: int) -> Message:
    if rules.next_circle(position, position.player, pattern) == 0:
        return Message("every circle of pattern {number} is filled", number=pattern + 1)
    places = product(range(rules.lowest_top(pattern) + 1), (patterns.DOWN, patterns.UP))
    if not any(patterns.matches(position.values, pattern, *place) for place in places):
        return Message("the board does not show {pattern}", pattern=PATTERN_NAMES[pattern])
    if position.super_packed and top != rules.lowest_top(pattern):
        return Message("in Super Packed, a pattern must touch the bottom row")
    return Message("the dice there are not {pattern}", pattern=PATTERN_NAMES[pattern])
