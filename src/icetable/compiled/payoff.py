"""The zero-sum payoff that states report and the search maximises."""

from icetable.compiled.bitset import all_below, has, size_of
from icetable.compiled.jit import rule
from icetable.compiled.position import OVER, Position
from icetable.compiled.turns import NOBODY


@rule
def credited(position: Position) -> int:
    """The seats that share the result: the winners, or in a draw all that are not out."""
    if position.to_move != OVER:
        return NOBODY
    return position.winners or all_below(position.players) & ~position.seats_out


@rule
def share(winners: int, players: int, seat: int) -> float:
    """The winners share 1 and the others share -1. If nobody won, or everybody, all get 0."""
    won = size_of(winners)
    if not 0 < won < players:
        return 0.0
    return 1 / won if has(winners, seat) else -1 / (players - won)
