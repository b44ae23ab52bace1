"""Human-like mistakes: a softmax over the moves that are nearly as good as the best."""

from collections.abc import Sequence
from math import exp
from random import Random

from icetable.bots.strategy import MoveValue
from icetable.compiled.rng import Stream, next_word
from icetable.core.rules.referee import M

CUTOFF = 3.0  # temperatures below the best value


def softmax_choice(options: Sequence[MoveValue[M]], temperature: float, rng: Stream) -> M:
    """A move with odds of exp(value / temperature), among those within CUTOFF of the best.

    At a temperature of 0 this is the best move, and chance settles a tie.
    """
    best = max(option.value for option in options)
    near = [option for option in options if best - option.value <= CUTOFF * temperature]
    odds = [exp((option.value - best) / temperature) if temperature else 1.0 for option in near]
    return Random(int(next_word(rng))).choices(near, odds)[0].move
