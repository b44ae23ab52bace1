"""Seeding the random number generator that compiled code uses."""

from random import Random, SystemRandom
from typing import cast

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.rng import WORD_BITS, WORD_MASK, WORDS, Stream
from icetable.core.errors import SetupError
from icetable.core.text.words import quoted


def new_rng(seed: int | None = None, purpose: str = "dice") -> Stream:
    """A stream that repeats for a seed. With none, it starts from the operating system.

    One seed gives unrelated streams for different purposes, so a bot never foresees the dice.
    """
    if seed is not None and not isinstance(seed, int | np.integer):
        raise SetupError(f"a seed is a whole number, not {quoted(seed)}")
    source = SystemRandom() if seed is None else Random(f"{purpose} {seed}")
    return cast(Stream, np.array([source.getrandbits(WORD_BITS) for _ in range(WORDS)], np.int64))


def new_rngs(count: int, seed: int | None, purpose: str = "rows") -> NDArray[np.int64]:
    """A stream in each row. For one seed, a row is the same however many there are."""
    words = np.random.PCG64(new_rng(seed, purpose)).random_raw((count, WORDS))
    return (np.asarray(words) & WORD_MASK).astype(np.int64)
