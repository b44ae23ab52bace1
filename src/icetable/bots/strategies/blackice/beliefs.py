"""What a seat can work out about the codes. No other part of the strategy sees the real codes.

The odds from peeks, resets and the bag are exact. The rest comes from the opponent's tells.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np

from icetable.bots.arrays import Indexes, Rows, Values, structs
from icetable.compiled.bitset import has, only, size_of
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import parts
from icetable.compiled.position import Grid, Layout
from icetable.core.state import CompiledState
from icetable.games.blackice.rules import (
    COPIES,
    MOST_COLOURS,
    MOST_LOCKS,
    NONE,
    PLAYERS,
    RULES,
    Position,
    Step,
)
from icetable.games.blackice.tells import likelihood_ratio, note_tells

CERTAIN: Final = 1 << 24  # a chance of 1, since a position holds whole numbers
LOCK_SETS: Final = 1 << MOST_LOCKS


class Belief(Position):
    """A position as one seat knows it. The rules run on it, with placeholders for unseen codes."""

    seat: int
    tells: Annotated[Grid, PLAYERS, MOST_LOCKS]  # by seat and lock: a colour, or NONE
    odds: Annotated[Grid, MOST_LOCKS, MOST_COLOURS]
    fit: int  # the chance that all this seat's keys fit


BELIEF: Final = Layout(Belief)
POSITION_SIZE: Final = RULES.layout.size


class Evidence(NamedTuple):
    """What everyone has seen, for each of some games."""

    weights: Values
    """By game, colour and set of locks: in proportion to the ways in which the bag could have given
    that colour to just those locks. A whole password's weight is the product over the colours."""
    tells: Indexes

    @classmethod
    def none(cls, games: int) -> "Evidence":
        weights = np.zeros((games, MOST_COLOURS, LOCK_SETS))
        weights[:, :, 0] = 1
        return cls(weights, np.full((games, PLAYERS, MOST_LOCKS), NONE))

    def note(self, games: Indexes, before: Rows, moves: Indexes) -> None:
        """Take in some steps, in order, each with its game and the position before it."""
        update_evidence(self, games, structs(RULES.layout, before), moves)

    def beliefs(self, games: Indexes, rows: Rows, seats: Indexes) -> Rows:
        beliefs = np.zeros((len(rows), BELIEF.size), np.int32)
        beliefs[:, :POSITION_SIZE] = rows
        positions = structs(BELIEF, beliefs)
        positions["seat"], positions["tells"] = seats, self.tells[games]
        infer(self.weights, games, positions, np.empty((3, MOST_COLOURS + 1, LOCK_SETS)))
        return beliefs


def beliefs_of(state: CompiledState[Position], seats: list[int]) -> Rows:
    evidence, steps = Evidence.none(1), state.steps_since(0)
    if steps:
        before, moves = zip(*((kept, link.move) for kept, link in steps), strict=True)
        evidence.note(np.zeros(len(steps), np.int64), np.array(before), np.array(moves))
    rows = np.array([state.stored] * len(seats))
    return evidence.beliefs(np.zeros(len(seats), np.int64), rows, np.array(seats))


@compiled
def update_evidence(
    evidence: Evidence, games: Indexes, positions: list[Position], moves: Indexes
) -> None:
    """The only code that this reads is the one that a reset shows to everyone."""
    for index in range(len(games)):
        position, (step, lock, other, _) = positions[index], parts(moves[index])
        note_tells(position, evidence.tells[games[index]], moves[index])
        for colour in range(position.colours):
            weights = evidence.weights[games[index], colour]
            if step == Step.HID:
                note_draw(weights, position.open_lock, COPIES - (colour == position.old_code))
            elif step == Step.RESET:
                note_shown(weights, lock, colour == position.codes[lock])
            elif step == Step.SWAP_LOCKS:
                for locks in range(LOCK_SETS):
                    if has(locks, lock) and not has(locks, other):
                        moved = locks ^ only(lock) ^ only(other)
                        weights[locks], weights[moved] = weights[moved], weights[locks]


@rule
def note_draw(weights: Values, lock: int, copies: int) -> None:
    for locks in range(LOCK_SETS):
        if not has(locks, lock):
            weights[locks | only(lock)] = weights[locks] * max(copies - size_of(locks), 0)


@rule
def note_shown(weights: Values, lock: int, is_this_colour: bool) -> None:
    scale = weights[only(lock)] if is_this_colour else weights[0]  # which keeps the numbers small
    for locks in range(LOCK_SETS):
        if not has(locks, lock):
            weights[locks] = weights[locks | only(lock) if is_this_colour else locks] / scale
            weights[locks | only(lock)] = 0


@compiled
def infer(weights: Values, games: Indexes, beliefs: list[Belief], scratch: Values) -> None:
    """Erase each belief's secrets, and put the odds in their place."""
    for index in range(len(games)):
        belief = beliefs[index]
        unseen = erase_secrets(belief)
        shares, earlier, later = scratch[0], scratch[1], scratch[2]
        for colour in range(belief.colours):
            weigh_lock_sets(belief, unseen, colour, weights[games[index], colour], shares[colour])
        for locks in range(unseen + 1):
            earlier[0, locks] = later[belief.colours, locks] = locks == 0
        for colour in range(belief.colours):
            combine(earlier[colour], shares[colour], earlier[colour + 1], unseen)
            last = belief.colours - 1 - colour
            combine(later[last + 1], shares[last], later[last], unseen)
        fit = CERTAIN / later[0, unseen]
        for colour in range(belief.colours):
            others = shares[MOST_COLOURS]
            combine(earlier[colour], later[colour + 1], others, unseen)
            fill_odds(belief, unseen, colour, shares[colour], others, later[0, unseen])
            capped = showing(belief.keys[belief.seat], belief.locks, colour)
            fit *= shares[colour, capped & unseen]
        belief.fit = round(fit) if seen_keys_fit(belief) else 0


@rule
def erase_secrets(belief: Belief) -> int:
    """Returns the locks with a code that the seat has not seen."""
    unseen = 0
    for colour in range(MOST_COLOURS):
        belief.bag[colour] = 0
    for lock in range(belief.locks):
        if belief.codes[lock] != NONE and not has(belief.peeked[belief.seat], lock):
            belief.codes[lock] = 0
            unseen |= only(lock)
    return unseen


@rule
def showing(colours: list[int], locks: int, colour: int) -> int:
    places = 0
    for place in range(locks):
        if colours[place] == colour:
            places |= only(place)
    return places


@rule
def seen_keys_fit(belief: Belief) -> bool:
    for lock in range(belief.locks):
        key, is_seen = belief.keys[belief.seat][lock], has(belief.peeked[belief.seat], lock)
        if key == NONE or (is_seen and key != belief.codes[lock]):
            return False
    return True


@rule
def weigh_lock_sets(
    belief: Belief, unseen: int, colour: int, weights: Values, shares: Values
) -> None:
    """For each set of the unseen locks, the weight of its being all that have this colour."""
    known = showing(belief.codes, belief.locks, colour) & belief.peeked[belief.seat]
    told = showing(belief.tells[1 - belief.seat], belief.locks, colour)
    trust = likelihood_ratio(belief.colours)
    for locks in range(unseen + 1):
        shares[locks] = (
            0 if locks & ~unseen else weights[locks | known] * trust ** size_of(locks & told)
        )


@rule
def combine(one: Values, other: Values, both: Values, unseen: int) -> None:
    """The weight of each set of locks, shared out in every way between two groups of colours."""
    for locks in range(unseen + 1):
        if not locks & ~unseen:
            total, part = one[0] * other[locks], locks
            while part:
                total += one[part] * other[locks ^ part]
                part = (part - 1) & locks
            both[locks] = total


@rule
def fill_odds(
    belief: Belief, unseen: int, colour: int, shares: Values, others: Values, total: float
) -> None:
    for lock in range(belief.locks):
        weight = total * (not has(unseen, lock) and belief.codes[lock] == colour)
        for locks in range(unseen + 1):
            if has(locks, lock) and shares[locks]:
                weight += shares[locks] * others[unseen ^ locks]
        belief.odds[lock][colour] = round(CERTAIN * weight / total)
