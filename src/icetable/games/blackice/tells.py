"""What a player's caps give away, as the bots and `resample` both read them.

One who has seen a code, and then caps its key, most likely uses that colour. Such a cap is a tell.
"""

from typing import Final

from icetable.compiled.bitset import has
from icetable.compiled.jit import rule
from icetable.compiled.moves import parts
from icetable.compiled.position import Grid
from icetable.games.blackice.rules import NONE, PLAYERS, Position, Step, opponent, swap

HONESTY: Final = 0.6  # the share of tells that are taken to be meant. The others are any colour.


@rule
def likelihood_ratio(colours: int) -> float:
    """How many times likelier a tell is if the code has its colour than if it has another."""
    return 1 + colours * HONESTY / (1 - HONESTY)


@rule
def note_tells(position: Position, tells: Grid, move: int) -> None:
    """`tells` has a colour or NONE by seat and lock. One moves with its code, until a reset."""
    step, place, detail, _ = parts(move)
    player = position.player
    if step in (Step.SET, Step.COPY) and has(position.peeked[player], place):
        copied = position.keys[opponent(position)][place]
        tells[player][place] = detail if step == Step.SET else copied
    for seat in range(PLAYERS):
        if step == Step.SWAP_LOCKS:
            swap(tells[seat], place, detail)
        elif step == Step.RESET:
            tells[seat][place] = NONE
