"""Who can land on whom in Snowman Meltdown, and so which moves look promising."""

from typing import Final

from icetable.bots.search.move_ordering import POINTLESS
from icetable.compiled.bitset import has
from icetable.compiled.jit import rule
from icetable.compiled.moves import parts
from icetable.compiled.position import Ints
from icetable.games.snowman.comet import SQUARES, free_reach, paid_reach
from icetable.games.snowman.rules import (
    SNOWMEN,
    Phase,
    Position,
    Step,
    barred_from,
    free_destinations,
    occupied_by,
)

# A reach is two sets of squares in one: those it gets to at all, and above them, those for free.
NO_ACCESS, FOR_A_COIN, FOR_FREE = range(3)
ACCESS_KINDS: Final = 3

# A move's priority.
LAST_RESORT, PAID_WALK, FREE_WALK, PAID_FIGHT, FREE_FIGHT = range(POINTLESS + 1, POINTLESS + 6)


@rule
def reach_from(position: Position, seat: int, square: int) -> int:
    """Where a seat's snowman could go on its next turn, were there no force fields."""
    suit, value = position.tile_suits[square], position.tile_values[square]
    free = free_reach(square, suit, value, suit == position.suits[seat])
    paid = paid_reach(square, suit, value) if position.coins[seat] > 0 else 0
    free, paid = free & ~barred_from(position, square), paid & ~barred_from(position, square)
    return 0 if position.idle[seat] == position.idle_limit else free << SQUARES | free | paid


@rule
def access_to(reach: int, squares: int) -> int:
    """The cheapest, to any of the squares."""
    return int(reach & squares != 0) + int(reach >> SQUARES & squares != 0)


@rule
def rivals_reach(position: Position, seat: int) -> int:
    reach = 0
    for rival in range(position.players):
        for snowman in range(SNOWMEN):
            if rival != seat and position.heights[rival][snowman] > 0:
                reach |= reach_from(position, rival, position.squares[rival][snowman])
    return reach


@rule
def rivals_squares(position: Position, seat: int) -> int:
    squares = 0
    for rival in range(position.players):
        if rival != seat:
            squares |= occupied_by(position, rival)
    return squares


def rate_moves(position: Position, moves: Ints, priorities: Ints) -> None:
    """Only a force field that nobody could run into is POINTLESS."""
    targets = rivals_squares(position, position.player)
    danger = rivals_reach(position, position.player) if position.phase == Phase.SHIELDING else 0
    for index in range(1, 1 + moves[0]):
        step, square, _, destination = parts(moves[index])
        if step == Step.MOVE:
            is_free = has(free_destinations(position, square), destination)
            priorities[index] = (PAID_FIGHT if has(targets, destination) else PAID_WALK) + is_free
        elif step == Step.FIELD:
            priorities[index] = PAID_WALK if has(danger, square) else POINTLESS
        else:
            priorities[index] = LAST_RESORT if step == Step.MELT else FREE_WALK
