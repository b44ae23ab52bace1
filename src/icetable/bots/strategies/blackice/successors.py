"""The moves that have a purpose, and what a seat would know after each.

Past the first step the locks' odds are taken to be independent, which is nearly so.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.arrays import Indexes, Rows, Values, copy_row, structs
from icetable.bots.strategies.blackice.beliefs import BELIEF, CERTAIN, POSITION_SIZE, Belief
from icetable.compiled.bitset import has, only
from icetable.compiled.engine import Entries, apply, list_legal
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import Moves, move_of, parts
from icetable.compiled.turns import finish
from icetable.games.blackice.rules import COPIES, MOST_COLOURS, NONE, RULES, Step, opponent
from icetable.games.blackice.tells import note_tells

USUAL_OUTCOMES: Final = 64  # of all a position's moves. The arrays grow if there are more.
LIKELY: Final = 0.9  # of the likeliest colour's chance: a cap for an unseen code has at least this


class Successors(NamedTuple):
    """Each outcome of each move from some beliefs. A move's outcomes are together."""

    outcomes: Rows
    chances: Values
    options: Indexes
    """For each outcome, its move's place in `moves`."""
    moves: Indexes
    origins: Indexes
    """For each move, the belief that it is made in."""

    def means(self, values: Values) -> Values:
        """For each move, from the values of the outcomes."""
        return np.bincount(self.options, self.chances * values, len(self.moves)).astype(float)


def successors_of(beliefs: Rows, also: Sequence[int] = ()) -> Successors:
    """Each belief's seat must be to move. `also` are tried even if they have no purpose."""
    capacity, asked = USUAL_OUTCOMES * len(beliefs), np.array(also, np.int64)
    while True:
        capacity *= 2
        outcomes = np.empty((capacity, BELIEF.size), np.int32)
        successors = Successors(outcomes, np.empty(capacity), *np.empty((3, capacity), np.int64))
        positions = structs(BELIEF, beliefs), structs(BELIEF, outcomes)
        if count := expand(
            RULES.entries, beliefs, *positions, successors, RULES.new_moves(), asked
        ):
            moves = successors.options[count - 1] + 1
            return Successors(
                outcomes[:count],
                successors.chances[:count],
                successors.options[:count],
                successors.moves[:moves],
                successors.origins[:moves],
            )


@compiled
def expand(
    entries: Entries,
    rows: Rows,
    before: list[Belief],
    after: list[Belief],
    successors: Successors,
    moves: Moves,
    also: Indexes,
) -> int:
    """How many outcomes there are, or 0 if they may not fit. The beliefs are views of the rows."""
    count = option = 0
    for row in range(len(rows)):
        belief = before[row]
        for index in range(1, list_legal(entries, rows[row][:POSITION_SIZE], moves) + 1):
            move = moves[index]
            if not has_purpose(belief, move) and move not in also:
                continue
            if count + MOST_COLOURS > len(after):
                return 0
            successors.moves[option], successors.origins[option] = move, row
            for outcome in range(belief.colours):
                chance = chance_of(belief, move, outcome)
                if chance > 0:
                    copy_row(rows[row], successors.outcomes[count])
                    apply_outcome(
                        entries,
                        successors.outcomes[count][:POSITION_SIZE],
                        after[count],
                        move,
                        outcome,
                    )
                    successors.chances[count], successors.options[count] = chance, option
                    count += 1
            option += 1
    return count


@rule
def has_purpose(belief: Belief, move: int) -> bool:
    """No second look, no hopeless guess, and no wrong cap but as a bluff."""
    step, place, detail, _ = parts(move)
    if step == Step.PEEK:
        return not has(belief.peeked[belief.seat], place)
    if step == Step.GUESS:
        return belief.fit > 0
    if is_bluff(belief, move):
        return True
    if step == Step.SET:
        odds = belief.odds[place]
        return odds[detail] >= LIKELY * odds[likeliest(belief, place)]
    if step == Step.COPY:
        return belief.odds[place][belief.keys[opponent(belief)][place]] > 0
    return True


@rule
def is_bluff(belief: Belief, move: int) -> bool:
    """A wrong cap, for a code that only the seat itself has seen."""
    step, place, detail, _ = parts(move)
    if step not in (Step.SET, Step.COPY):
        return False
    colour = detail if step == Step.SET else belief.keys[opponent(belief)][place]
    is_secret = has(belief.peeked[belief.seat] & ~belief.peeked[opponent(belief)], place)
    return is_secret and colour != belief.codes[place]


@rule
def likeliest(belief: Belief, lock: int) -> int:
    best = 0
    for colour in range(1, belief.colours):
        if belief.odds[lock][colour] > belief.odds[lock][best]:
            best = colour
    return best


@rule
def chance_of(belief: Belief, move: int, outcome: int) -> float:
    """A peek's outcomes are the colours. A guess's are 0 for wrong and 1 for right."""
    step, place, _, _ = parts(move)
    if step == Step.PEEK:
        return belief.odds[place][outcome] / CERTAIN
    if step == Step.GUESS and outcome < 2:
        return (belief.fit if outcome else CERTAIN - belief.fit) / CERTAIN
    return 1.0 if outcome == 0 else 0.0


@rule
def apply_outcome(entries: Entries, packed: Rows, belief: Belief, move: int, outcome: int) -> None:
    step, place, detail, _ = parts(move)
    if step == Step.GUESS:
        finish(belief, only(belief.player if outcome else opponent(belief)))
        return
    note_tells(belief, belief.tells, move)
    if step == Step.PEEK:
        belief.codes[place] = outcome
        for colour in range(belief.colours):
            belief.odds[place][colour] = CERTAIN * (colour == outcome)
    elif step == Step.SWAP_LOCKS:
        one, other = belief.odds[place], belief.odds[detail]
        for colour in range(belief.colours):
            one[colour], other[colour] = other[colour], one[colour]
    elif step == Step.RESET:
        draw_afresh(belief, place)
    apply(entries, packed, move)
    if step == Step.RESET:
        apply(entries, packed, move_of(Step.HID))
    fit = 1.0
    for lock in range(belief.locks):
        key = belief.keys[belief.seat][lock]
        fit *= 0 if key == NONE else belief.odds[lock][key] / CERTAIN
    belief.fit = round(CERTAIN * fit)


@rule
def draw_afresh(belief: Belief, lock: int) -> None:
    """The new code is drawn while the old one is still out of the bag."""
    in_bag = COPIES * belief.colours - belief.locks
    for colour in range(belief.colours):
        left = COPIES * CERTAIN
        for each in range(belief.locks):
            left -= belief.odds[each][colour]
        belief.odds[lock][colour] = max(left, 0) // in_bag
