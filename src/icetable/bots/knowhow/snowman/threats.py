"""Who can land on whom in Snowman Meltdown, and so which moves look promising."""

from typing import Final

from icetable.core.jit import rule
from icetable.core.kit import has, parts
from icetable.core.position import Ints
from icetable.games.snowman.comet import SQUARES, free_reach, paid_reach
from icetable.games.snowman.rules import (
    IDLE_LIMIT,
    SNOWMEN,
    Phase,
    Step,
    Table,
    free_destinations,
    occupied_by,
)

# A reach is two sets of squares in one: those it gets to at all, and above them, those for free.
NO_WAY, FOR_A_COIN, FOR_FREE = range(3)
WAYS: Final = 3

# The appeal of a move.
POINTLESS, LAST_RESORT, PAID_WALK, FREE_WALK, PAID_FIGHT, FREE_FIGHT = range(6)


@rule
def reach_from(table: Table, seat: int, square: int) -> int:
    """Where a seat's snowman could go on its next turn, were there no force fields."""
    suit, value = table.tile_suits[square], table.tile_values[square]
    free = free_reach(square, suit, value, suit == table.suits[seat])
    paid = paid_reach(square, suit, value) if table.coins[seat] > 0 else 0
    return 0 if table.idle[seat] == IDLE_LIMIT else free << SQUARES | free | paid


@rule
def way_to(reach: int, squares: int) -> int:
    """The cheapest, to any of the squares."""
    return int(reach & squares != 0) + int(reach >> SQUARES & squares != 0)


@rule
def rivals_reach(table: Table, seat: int) -> int:
    reach = 0
    for rival in range(table.players):
        for snowman in range(SNOWMEN):
            if rival != seat and table.heights[rival][snowman] > 0:
                reach |= reach_from(table, rival, table.squares[rival][snowman])
    return reach


@rule
def rivals_squares(table: Table, seat: int) -> int:
    squares = 0
    for rival in range(table.players):
        if rival != seat:
            squares |= occupied_by(table, rival)
    return squares


def sift(table: Table, moves: Ints, appeals: Ints) -> None:
    """Only a force field that nobody could run into is POINTLESS."""
    targets = rivals_squares(table, table.player)
    danger = rivals_reach(table, table.player) if table.phase == Phase.SHIELDING else 0
    for index in range(1, 1 + moves[0]):
        step, square, _, destination = parts(moves[index])
        if step == Step.MOVE:
            is_free = has(free_destinations(table, square), destination)
            appeals[index] = (PAID_FIGHT if has(targets, destination) else PAID_WALK) + is_free
        elif step == Step.FIELD:
            appeals[index] = PAID_WALK if has(danger, square) else POINTLESS
        else:
            appeals[index] = LAST_RESORT if step == Step.MELT else FREE_WALK
