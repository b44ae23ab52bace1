"""A seat's picture as signals for the network. No colour's name or lock's place counts."""

from typing import Final

from icetable.bots.perceptron import Signals
from icetable.bots.strategies.blackice.beliefs import CERTAIN, Picture
from icetable.compiled.bitset import has
from icetable.compiled.jit import compiled, rule
from icetable.games.blackice.rules import (
    DICE,
    FACES,
    MOST_LOCKS,
    NONE,
    PLAYERS,
    WILD,
    Phase,
    is_null,
)

NEAR: Final = 8  # turns before the cap: each count up to this has its own signal
# A seat's standing at a lock: how its key is, and what it knows of the code.
BARE, WRONG, RIGHT = range(3)
UNKNOWN, TOLD, SEEN = range(3)
STANDINGS: Final = 9
# What is counted for each seat. A count lights as many signals, and a fraction part of the next.
COUNTS: Final = 6
UNSEEN, UNCAPPED, MISFITS, UNSURE, SWAP_GAIN, COPY_GAIN = range(COUNTS)

# Where each group of signals begins.
LOCKS: Final = 0  # how many have each pair of standings
COUNTED: Final = LOCKS + STANDINGS**2
FITS: Final = COUNTED + PLAYERS * COUNTS * MOST_LOCKS
TURN: Final = FITS + PLAYERS  # for each seat, if it is theirs: its roll, its faces, its free dice
TURN_SIGNALS: Final = 1 + FACES + DICE + 1
SIZE: Final = TURN + PLAYERS * TURN_SIGNALS
COLOURS: Final = SIZE + MOST_LOCKS
TURNS_LEFT: Final = COLOURS + 1
WIDTH: Final = TURNS_LEFT + NEAR


@compiled
def describe(pictures: list[Picture], rows: Signals) -> None:
    """The rows must start as zeros."""
    for index in range(len(pictures)):
        picture, signals = pictures[index], rows[index]
        for lock in range(picture.locks):
            describe_lock(picture, lock, signals)
        for order in range(PLAYERS):
            describe_seat(picture, order, signals)
        describe_turn(picture, signals[TURN + TURN_SIGNALS * (picture.player != picture.seat) :])
        signals[SIZE + picture.locks - 1] = 1
        signals[COLOURS] = 4 / picture.colours
        if picture.max_turns - picture.turn < NEAR:
            signals[TURNS_LEFT + picture.max_turns - picture.turn] = 1


@rule
def chance_for(picture: Picture, lock: int, colour: int) -> float:
    return 0.0 if colour == NONE else picture.odds[lock][colour] / CERTAIN


@rule
def knowledge_of(picture: Picture, seat: int, lock: int) -> int:
    if has(picture.peeked[seat], lock):
        return SEEN
    return UNKNOWN if picture.tells[1 - seat][lock] == NONE else TOLD


@rule
def describe_lock(picture: Picture, lock: int, signals: Signals) -> None:
    """The lock is shared out among the pairs of standings, by the odds of its code."""
    seat = picture.seat
    own, other = picture.keys[seat][lock], picture.keys[1 - seat][lock]
    known = (
        knowledge_of(picture, seat, lock) * 3 * STANDINGS
        + knowledge_of(picture, 1 - seat, lock) * 3
    )
    for colour in range(picture.colours):
        mine = BARE if own == NONE else WRONG + (own == colour)
        theirs = BARE if other == NONE else WRONG + (other == colour)
        signals[LOCKS + known + mine * STANDINGS + theirs] += picture.odds[lock][colour] / CERTAIN


@rule
def describe_seat(picture: Picture, order: int, signals: Signals) -> None:
    seat = picture.seat ^ order
    keys, others = picture.keys[seat], picture.keys[1 - seat]
    unseen = uncapped = misfits = unsure = swap_gain = copy_gain = 0.0
    fit = 1.0
    for lock in range(picture.locks):
        chance, knowledge = chance_for(picture, lock, keys[lock]), knowledge_of(picture, seat, lock)
        fit *= chance
        unseen += knowledge != SEEN
        unsure += knowledge == UNKNOWN
        uncapped += keys[lock] == NONE
        misfits += 1 - chance
        if knowledge != UNKNOWN:
            copy_gain += max(chance_for(picture, lock, others[lock]) - chance, 0)
        for other in range(lock):
            after = chance_for(picture, lock, keys[other]) + chance_for(picture, other, keys[lock])
            swap_gain = max(swap_gain, after - chance - chance_for(picture, other, keys[other]))
    signals[FITS + order] = fit
    counts = (unseen, uncapped, misfits, unsure, swap_gain, copy_gain)
    for kind in range(COUNTS):
        start = COUNTED + (order * COUNTS + kind) * MOST_LOCKS
        for level in range(picture.locks):
            signals[start + level] = min(max(counts[kind] - level, 0), 1)


@rule
def describe_turn(picture: Picture, signals: Signals) -> None:
    if picture.phase != Phase.ACTING:
        signals[0] = 1
        return
    free = 0
    for die in range(DICE):
        if not has(picture.spent, die):
            face = picture.dice[die]
            signals[1 + face] += 1
            free += face == WILD or is_null(picture, face)
    signals[1 + FACES + free] = 1
