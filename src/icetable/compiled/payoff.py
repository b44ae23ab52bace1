"""The zero-sum payoff that states report and the search maximises."""

from icetable.compiled.bitset import has, size_of
from icetable.compiled.jit import rule


@rule
def share(winners: int, players: int, seat: int) -> float:
    """The winners share 1 and the others share -1. If nobody won, or everybody, all get 0."""
    won = size_of(winners)
    if not 0 < won < players:
        return 0.0
    return 1 / won if has(winners, seat) else -1 / (players - won)
