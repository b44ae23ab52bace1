"""A position of Ice Pack, and the kinds of step that change it."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.compiled.bitset import least_of, only_if
from icetable.compiled.jit import rule
from icetable.compiled.position import CHANCE, Grid, Ints
from icetable.compiled.position import Position as BasePosition
from icetable.games.icepack.patterns import CELLS, PATTERNS, TIERS

MOST_PLAYERS: Final = 2
HAND: Final = 3
PLACES: Final = CELLS + HAND  # the board's cells, and then the hand
CHANGES: Final = 4  # by the rulebook
POINTS_FOR_A_CHANGE: Final = 3
POINTS_FOR_A_BONUS: Final = 2  # by the rulebook

PLAIN: Final = 0  # a die's colour: seat 0's die is 1, and seat 1's is 2
COLOURS: Final = 3
UNCHANGED: Final = 0
NONE: Final = -1


class Step(IntEnum):
    """A die is written as one number: see `die_of`."""

    DEALT = 0  # die
    ROLLED = 1  # three dice, in order
    DROP = 2  # die, column, its new value or UNCHANGED
    MARK = 3  # pattern, top row, slope
    SKIP = 4
    TIME = 5


class Phase(IntEnum):
    DEALING = 0
    ROLLING = 1
    DROPPING = 2
    MARKING = 3


class Ending(IntEnum):
    TURNS = 0
    TIME = 1
    FULL_SHEETS = 2
    GOAL = 3


class Position(BasePosition):
    last_turn: int  # 0 for no limit
    super_packed: bool
    first_changes: int
    change_triples: bool
    bonus: int  # points
    has_goals: bool
    goals: Annotated[Grid, MOST_PLAYERS, TIERS]
    phase: Phase
    dealt: int
    values: Annotated[Ints, PLACES]
    colours: Annotated[Ints, PLACES]
    die_ids: Annotated[Ints, PLACES]  # which die lies where, so that it can be seen to move
    marks: Annotated[Grid, MOST_PLAYERS, PATTERNS]  # circles filled
    changes: Annotated[Ints, MOST_PLAYERS]  # still unused
    bonuses: Annotated[Ints, MOST_PLAYERS]
    ending: Ending


def set_up(
    position: Position,
    super_packed: bool,
    goals: tuple[str, ...],
    turns: int,
    changes: int,
    **house_rules: int,
) -> None:
    vars(position).update(house_rules)
    position.last_turn, position.super_packed = turns * position.players, super_packed
    position.has_goals = bool(goals)
    position.goals[: len(goals)] = [list(map(int, goal.split("-"))) for goal in goals]
    position.die_ids = list(range(PLACES))
    position.first_changes, position.changes = changes, [changes] * MOST_PLAYERS
    position.to_move = CHANCE


@rule
def die_of(value: int, colour: int) -> int:
    """Dice sort as the notation sorts them: by value, and then plain, `a`, `b`."""
    return value * COLOURS + colour


@rule
def value_and_colour(die: int) -> tuple[int, int]:
    return die // COLOURS, die % COLOURS


@rule
def die_at(position: Position, place: int) -> int:
    return die_of(position.values[place], position.colours[place])


@rule
def in_hand(position: Position, die: int) -> int:
    """The first place in the hand that holds such a die."""
    places = 0
    for place in range(CELLS, PLACES):
        places |= only_if(place, die_at(position, place) == die)
    return least_of(places) if places else NONE
