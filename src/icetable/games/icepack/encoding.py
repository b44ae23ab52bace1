"""Ice Pack in numbers. `docs/encodings.md` describes them."""

from typing import Annotated, Final

from icetable.core.encoding import Encoding, UpTo
from icetable.core.jit import rule
from icetable.core.kit import seen_from
from icetable.core.position import Grid, Ints
from icetable.games.icepack.notation import NOTATION
from icetable.games.icepack.patterns import CIRCLES, PATTERNS, TIERS, VALUES
from icetable.games.icepack.table import (
    CHANGES,
    MOST_PLAYERS,
    PLACES,
    PLAIN,
    Phase,
    Step,
    Table,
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


def observe(table: Table, seat: int, seen: Seen) -> None:
    seen.players, seen.super_packed = table.players, table.super_packed
    if table.last_turn:
        seen.has_last_turn = 1
        seen.turns_left[0], seen.turns_left[1] = divmod(turns_to_start(table, seat), BASE)
    seen.seat[seat] = 1
    seen.player[seen_from(table, seat, table.player)] = 1
    seen.phase[table.phase] = 1
    for place in range(PLACES):
        if table.values[place]:
            seen.values[place][table.values[place] - 1] = 1
        if table.colours[place] != PLAIN:
            seen.owners[seen_from(table, seat, table.colours[place] - 1)][place] = 1
    for owner in range(table.players):
        observe_sheet(table, owner, seen_from(table, seat, owner), seen)


@rule
def turns_to_start(table: Table, seat: int) -> int:
    return (table.last_turn - table.turn + seat) // table.players


@rule
def observe_sheet(table: Table, owner: int, place: int, seen: Seen) -> None:
    seen.changes[place], seen.bonuses[place] = table.changes[owner], table.bonuses[owner]
    for pattern in range(PATTERNS):
        seen.marks[place][pattern] = table.marks[owner][pattern]
    for tier in range(TIERS):
        seen.goals[place][tier] = table.goals[owner][tier]


ENCODING = Encoding(
    Seen, observe, actions=NOTATION.moves(Step.DROP, Step.MARK, Step.SKIP), version=1
)
