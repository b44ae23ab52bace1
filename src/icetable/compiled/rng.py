"""Random numbers for compiled code: xoshiro128** by Blackman and Vigna, in an integer array.

Its 32-bit words fit Python's ints and Numba's alike, so both modes draw the same numbers.
"""

from typing import Final, TypeAlias

from icetable.compiled.jit import rule
from icetable.compiled.position import Ints

Stream: TypeAlias = Ints

WORDS: Final = 4
WORD_BITS: Final = 32
WORD_MASK: Final = (1 << WORD_BITS) - 1


@rule
def below(rng: Stream, limit: int) -> int:
    """A number from 0 up to, but not including, the limit."""
    return next_word(rng) * limit >> WORD_BITS


@rule
def next_word(rng: Stream) -> int:
    a, b, c, d = rng[0], rng[1], rng[2], rng[3]
    rng[0] = a ^ d ^ b
    rng[1] = b ^ c ^ a
    rng[2] = c ^ a ^ (b << 9 & WORD_MASK)
    rng[3] = rotated(d ^ b, 11)
    return rotated(b * 5 & WORD_MASK, 7) * 9 & WORD_MASK


@rule
def rotated(word: int, bits: int) -> int:
    return (word << bits | word >> WORD_BITS - bits) & WORD_MASK
