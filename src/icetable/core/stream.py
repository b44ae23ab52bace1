"""Random numbers for compiled code: xoshiro128** by Blackman and Vigna, in an integer array.

Its 32-bit words fit Python's ints and Numba's alike, so both modes draw the same numbers.
"""

from random import Random, SystemRandom
from typing import Final, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from icetable.core.errors import SetupError
from icetable.core.jit import rule
from icetable.core.position import Ints
from icetable.core.words import quoted

Stream: TypeAlias = Ints

WORDS: Final = 4
WORD_BITS: Final = 32
WORD_MASK: Final = (1 << WORD_BITS) - 1


def new_stream(seed: int | None = None, purpose: str = "dice") -> Stream:
    """A stream that repeats for a seed. With none, it starts from the operating system.

    One seed gives unrelated streams for different purposes, so a bot never foresees the dice.
    """
    if seed is not None and not isinstance(seed, int | np.integer):
        raise SetupError(f"a seed is a whole number, not {quoted(seed)}")
    source = SystemRandom() if seed is None else Random(f"{purpose} {seed}")
    return cast(Stream, np.array([source.getrandbits(WORD_BITS) for _ in range(WORDS)], np.int64))


def new_streams(count: int, seed: int | None) -> NDArray[np.int64]:
    """A stream in each row. For one seed, a row is the same however many there are."""
    words = np.random.PCG64(new_stream(seed, "rows")).random_raw((count, WORDS))
    return (np.asarray(words) & WORD_MASK).astype(np.int64)


@rule
def below(stream: Stream, limit: int) -> int:
    """A number from 0 up to, but not including, the limit."""
    return next_word(stream) * limit >> WORD_BITS


@rule
def next_word(stream: Stream) -> int:
    a, b, c, d = stream[0], stream[1], stream[2], stream[3]
    stream[0] = a ^ d ^ b
    stream[1] = b ^ c ^ a
    stream[2] = c ^ a ^ (b << 9 & WORD_MASK)
    stream[3] = rotated(d ^ b, 11)
    return rotated(b * 5 & WORD_MASK, 7) * 9 & WORD_MASK


@rule
def rotated(word: int, bits: int) -> int:
    return (word << bits | word >> WORD_BITS - bits) & WORD_MASK
