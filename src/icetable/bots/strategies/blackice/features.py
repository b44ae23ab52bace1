"""A seat's belief as inputs for the network. No colour's name or lock's place counts."""

from typing import Final

from icetable.bots.arrays import Inputs
from icetable.bots.strategies.blackice.beliefs import CERTAIN, Belief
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

NEAR: Final = 8  # turns before the cap: each count up to this has its own input
# A seat's standing at a lock: how its key is, and what it knows of the code.
BARE, WRONG, RIGHT = range(3)
UNKNOWN, TOLD, SEEN = range(3)
STANDINGS: Final = 9
# What is counted for each seat. Each is in thermometer code: 2.5 is 1, 1, 0.5.
COUNTS: Final = 6
UNSEEN, UNCAPPED, MISFITS, UNSURE, SWAP_GAIN, COPY_GAIN = range(COUNTS)

# Where each group of inputs begins.
LOCKS: Final = 0  # how many have each pair of standings
COUNTED: Final = LOCKS + STANDINGS**2
FITS: Final = COUNTED + PLAYERS * COUNTS * MOST_LOCKS
TURN: Final = FITS + PLAYERS  # for each seat, if it is theirs: its roll, its faces, its free dice
TURN_INPUTS: Final = 1 + FACES + DICE + 1
SIZE: Final = TURN + PLAYERS * TURN_INPUTS
COLOURS: Final = SIZE + MOST_LOCKS
TURNS_LEFT: Final = COLOURS + 1
WIDTH: Final = TURNS_LEFT + NEAR


@compiled
def describe(beliefs: list[Belief], rows: Inputs) -> None:
    """The rows must start as zeros."""
    for index in range(len(beliefs)):
        belief, inputs = beliefs[index], rows[index]
        for lock in range(belief.locks):
            describe_lock(belief, lock, inputs)
        for order in range(PLAYERS):
            describe_seat(belief, order, inputs)
        describe_turn(belief, inputs[TURN + TURN_INPUTS * (belief.player != belief.seat) :])
        inputs[SIZE + belief.locks - 1] = 1
        inputs[COLOURS] = 4 / belief.colours
        if belief.max_turns - belief.turn < NEAR:
            inputs[TURNS_LEFT + belief.max_turns - belief.turn] = 1


@rule
def chance_for(belief: Belief, lock: int, colour: int) -> float:
    return 0.0 if colour == NONE else belief.odds[lock][colour] / CERTAIN


@rule
def knowledge_of(belief: Belief, seat: int, lock: int) -> int:
    if has(belief.peeked[seat], lock):
        return SEEN
    return UNKNOWN if belief.tells[1 - seat][lock] == NONE else TOLD


@rule
def describe_lock(belief: Belief, lock: int, inputs: Inputs) -> None:
    """The lock is shared out among the pairs of standings, by the odds of its code."""
    seat = belief.seat
    own, other = belief.keys[seat][lock], belief.keys[1 - seat][lock]
    known = (
        knowledge_of(belief, seat, lock) * 3 * STANDINGS + knowledge_of(belief, 1 - seat, lock) * 3
    )
    for colour in range(belief.colours):
        mine = BARE if own == NONE else WRONG + (own == colour)
        theirs = BARE if other == NONE else WRONG + (other == colour)
        inputs[LOCKS + known + mine * STANDINGS + theirs] += belief.odds[lock][colour] / CERTAIN


@rule
def describe_seat(belief: Belief, order: int, inputs: Inputs) -> None:
    seat = belief.seat ^ order
    keys, others = belief.keys[seat], belief.keys[1 - seat]
    unseen = uncapped = misfits = unsure = swap_gain = copy_gain = 0.0
    fit = 1.0
    for lock in range(belief.locks):
        chance, knowledge = chance_for(belief, lock, keys[lock]), knowledge_of(belief, seat, lock)
        fit *= chance
        unseen += knowledge != SEEN
        unsure += knowledge == UNKNOWN
        uncapped += keys[lock] == NONE
        misfits += 1 - chance
        if knowledge != UNKNOWN:
            copy_gain += max(chance_for(belief, lock, others[lock]) - chance, 0)
        for other in range(lock):
            after = chance_for(belief, lock, keys[other]) + chance_for(belief, other, keys[lock])
            swap_gain = max(swap_gain, after - chance - chance_for(belief, other, keys[other]))
    inputs[FITS + order] = fit
    counts = (unseen, uncapped, misfits, unsure, swap_gain, copy_gain)
    for kind in range(COUNTS):
        start = COUNTED + (order * COUNTS + kind) * MOST_LOCKS
        for level in range(belief.locks):
            inputs[start + level] = min(max(counts[kind] - level, 0), 1)


@rule
def describe_turn(belief: Belief, inputs: Inputs) -> None:
    if belief.phase != Phase.ACTING:
        inputs[0] = 1
        return
    free = 0
    for die in range(DICE):
        if not has(belief.spent, die):
            face = belief.dice[die]
            inputs[1 + face] += 1
            free += face == WILD or is_null(belief, face)
    inputs[1 + FACES + free] = 1
