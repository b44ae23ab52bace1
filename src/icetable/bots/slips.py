"""A person's mistakes: a move that looks nearly as good as the best, and never an absurd one."""

from collections.abc import Sequence
from math import exp
from random import Random

from icetable.bots.strategy import Weighed
from icetable.compiled.rng import Stream, next_word
from icetable.core.rules.referee import Move

ABSURD = 3.0  # blurs below the best worth


def near_best(weighed: Sequence[Weighed], blur: float, rng: Stream) -> Move:
    """One of the better moves, for a player who cannot tell worths apart within about `blur`.

    Each blur that a move falls short makes it e times less likely, and past ABSURD it is never
    played. With no blur this is the best move, and chance settles a tie.
    """
    best = max(option.worth for option in weighed)
    near = [option for option in weighed if best - option.worth <= ABSURD * blur]
    odds = [exp((option.worth - best) / blur) if blur else 1.0 for option in near]
    return Random(int(next_word(rng))).choices(near, odds)[0].move
