"""Ice Pack in numbers. `docs/encodings.md` describes them."""

from typing import Annotated, Final

import numpy as np

from icetable.compiled.encoding import Encoding, UpTo, write_where
from icetable.compiled.jit import rule
from icetable.compiled.moves import move_of, parts
from icetable.compiled.position import Grid, Ints
from icetable.compiled.squares import Squares, Symmetry
from icetable.compiled.turns import seen_from
from icetable.games.icepack.notation import NOTATION
from icetable.games.icepack.patterns import (
    CIRCLES,
    COLUMNS,
    DIAGONAL,
    PATTERNS,
    ROWS,
    TIERS,
    VALUES,
    tier_of,
)
from icetable.games.icepack.position import (
    CHANGES,
    MOST_PLAYERS,
    PLACES,
    UNCHANGED,
    Phase,
    Position,
    Step,
    die_of,
    value_and_colour,
)

CIRCLES_OF_PATTERN: Final = [sum(points > 0 for points in circles) for circles in CIRCLES]
MOST_MARKS: Final = max(CIRCLES_OF_PATTERN)
BASE: Final = 100  # of the two digits that count turns, so that each fits in a byte


class Seen:
    players: Annotated[int, UpTo(MOST_PLAYERS)]
    super_packed: int
    has_last_turn: int
    turns_left: Annotated[Ints, 2, UpTo(BASE)]
    seat: Annotated[Ints, MOST_PLAYERS]
    player: Annotated[Ints, MOST_PLAYERS]
    phase: Annotated[Ints, len(Phase)]
    values: Annotated[Grid, PLACES, VALUES]
    owners: Annotated[Grid, MOST_PLAYERS, PLACES]
    marks: Annotated[Grid, MOST_PLAYERS, PATTERNS, UpTo(MOST_MARKS)]
    goals: Annotated[Grid, MOST_PLAYERS, TIERS, UpTo(2 * MOST_MARKS)]
    changes: Annotated[Ints, MOST_PLAYERS, UpTo(CHANGES)]
    bonuses: Annotated[Ints, MOST_PLAYERS, UpTo(sum(CIRCLES_OF_PATTERN))]


def observe(position: Position, seat: int, seen: Seen) -> None:
    seen.players, seen.super_packed = position.players, position.super_packed
    if position.last_turn:
        seen.has_last_turn = 1
        seen.turns_left[0], seen.turns_left[1] = divmod(turns_to_start(position, seat), BASE)
    seen.seat[seat] = 1
    seen.player[seen_from(position, seat, position.player)] = 1
    seen.phase[position.phase] = 1
    for place in range(PLACES):
        if position.values[place]:
            seen.values[place][position.values[place] - 1] = 1
    for owner in range(position.players):
        observe_sheet(position, owner, seen_from(position, seat, owner), seen)


@rule
def turns_to_start(position: Position, seat: int) -> int:
    return (position.last_turn - position.turn + seat) // position.players


@rule
def observe_sheet(position: Position, owner: int, place: int, seen: Seen) -> None:
    write_where(seen.owners[place], position.colours, owner + 1)
    seen.changes[place] = min(position.changes[owner], CHANGES)
    seen.bonuses[place] = position.bonuses[owner]
    for pattern in range(PATTERNS):
        seen.marks[place][pattern] = position.marks[owner][pattern]
    for tier in range(TIERS):
        seen.goals[place][tier] = position.goals[owner][tier]


def mirrored(move: int) -> int:
    step, first, second, third = parts(move)
    if step == Step.DROP:
        value, colour = value_and_colour(first)
        new_value = UNCHANGED if third == UNCHANGED else VALUES + 1 - third
        return move_of(step, die_of(VALUES + 1 - value, colour), COLUMNS - 1 - second, new_value)
    is_diagonal = step == Step.MARK and tier_of(first) == DIAGONAL
    return move_of(step, first, second, 1 - third) if is_diagonal else move


# Each die also turns over, so that doubles still name the right column. The hand is a fifth row.
MIRROR: Final = Symmetry(
    "mirror",
    np.arange(PLACES).reshape(-1, COLUMNS)[:, ::-1].ravel().tolist(),
    mirrored,
    {("values", 1): range(VALUES)[::-1]},
)

ENCODING = Encoding(
    Seen,
    observe,
    actions=NOTATION.moves(Step.DROP, Step.MARK, Step.SKIP),
    version=1,
    squares=Squares(ROWS, COLUMNS, {"values": 0, "owners": 1}, [MIRROR]),
)
