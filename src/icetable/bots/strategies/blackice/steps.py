"""The moves that have a purpose, and what a seat would know after each.

Past the first step the locks' odds are taken to be independent, which is nearly so.
"""

from typing import Final, NamedTuple

import numpy as np

from icetable.bots.perceptron import Indexes, Rows, Worths, copy_row, records
from icetable.bots.strategies.blackice.beliefs import (
    CERTAIN,
    PICTURE,
    TABLE_SIZE,
    Picture,
    note_tells,
)
from icetable.compiled.bitset import has, only
from icetable.compiled.engine import Entries, apply, list_legal
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import Moves, move_of, parts
from icetable.compiled.turns import finish
from icetable.games.blackice.rules import (
    COPIES,
    MOST_COLOURS,
    NONE,
    RULES,
    Step,
    opponent,
)

USUAL_OUTCOMES: Final = 64  # of all a position's moves. Room is made for more when need be.
NO_MOVE: Final = -1
LIKELY: Final = 0.9  # of the likeliest colour's chance: a cap for an unseen code has at least this


class Steps(NamedTuple):
    """Each outcome of each move from some pictures. A move's outcomes are together."""

    outcomes: Rows
    chances: Worths
    options: Indexes
    """For each outcome, its move's place in `moves`."""
    moves: Indexes
    origins: Indexes
    """For each move, the picture that it is made in."""

    def means(self, worths: Worths) -> Worths:
        """For each move, from the worths of the outcomes."""
        return np.bincount(self.options, self.chances * worths, len(self.moves)).astype(float)


def steps_from(pictures: Rows, also: int = NO_MOVE) -> Steps:
    """Each picture's seat must be to move. `also` is tried even if it has no purpose."""
    room = USUAL_OUTCOMES * len(pictures)
    while True:
        room *= 2
        outcomes = np.empty((room, PICTURE.size), np.int32)
        steps = Steps(outcomes, np.empty(room), *np.empty((3, room), np.int64))
        tables = records(PICTURE, pictures), records(PICTURE, outcomes)
        if count := unfold(RULES.entries, pictures, *tables, steps, RULES.new_moves(), also):
            moves = steps.options[count - 1] + 1
            return Steps(
                outcomes[:count],
                steps.chances[:count],
                steps.options[:count],
                steps.moves[:moves],
                steps.origins[:moves],
            )


@compiled
def unfold(
    entries: Entries,
    rows: Rows,
    before: list[Picture],
    after: list[Picture],
    steps: Steps,
    moves: Moves,
    also: int,
) -> int:
    """How many outcomes there are, or 0 if they may not fit. The pictures are views of the rows."""
    count = option = 0
    for row in range(len(rows)):
        picture = before[row]
        for index in range(1, list_legal(entries, rows[row][:TABLE_SIZE], moves) + 1):
            move = moves[index]
            if move != also and not has_purpose(picture, move):
                continue
            if count + MOST_COLOURS > len(after):
                return 0
            steps.moves[option], steps.origins[option] = move, row
            for outcome in range(picture.colours):
                chance = chance_of(picture, move, outcome)
                if chance > 0:
                    copy_row(rows[row], steps.outcomes[count])
                    imagine(
                        entries, steps.outcomes[count][:TABLE_SIZE], after[count], move, outcome
                    )
                    steps.chances[count], steps.options[count] = chance, option
                    count += 1
            option += 1
    return count


@rule
def has_purpose(picture: Picture, move: int) -> bool:
    """No second look, no hopeless guess, and no cap that is known to be wrong."""
    step, place, detail, _ = parts(move)
    if step == Step.PEEK:
        return not has(picture.peeked[picture.seat], place)
    if step == Step.GUESS:
        return picture.fit > 0
    if step == Step.SET:
        odds = picture.odds[place]
        return odds[detail] >= LIKELY * odds[likeliest(picture, place)]
    if step == Step.COPY:
        return picture.odds[place][picture.keys[opponent(picture)][place]] > 0
    return True


@rule
def likeliest(picture: Picture, lock: int) -> int:
    best = 0
    for colour in range(1, picture.colours):
        if picture.odds[lock][colour] > picture.odds[lock][best]:
            best = colour
    return best


@rule
def chance_of(picture: Picture, move: int, outcome: int) -> float:
    """A peek's outcomes are the colours. A guess's are 0 for wrong and 1 for right."""
    step, place, _, _ = parts(move)
    if step == Step.PEEK:
        return picture.odds[place][outcome] / CERTAIN
    if step == Step.GUESS and outcome < 2:
        return (picture.fit if outcome else CERTAIN - picture.fit) / CERTAIN
    return 1.0 if outcome == 0 else 0.0


@rule
def imagine(entries: Entries, packed: Rows, picture: Picture, move: int, outcome: int) -> None:
    step, place, detail, _ = parts(move)
    if step == Step.GUESS:
        finish(picture, only(picture.player if outcome else opponent(picture)))
        return
    note_tells(picture, picture.tells, move)
    if step == Step.PEEK:
        picture.codes[place] = outcome
        for colour in range(picture.colours):
            picture.odds[place][colour] = CERTAIN * (colour == outcome)
    elif step == Step.SWAP_LOCKS:
        one, other = picture.odds[place], picture.odds[detail]
        for colour in range(picture.colours):
            one[colour], other[colour] = other[colour], one[colour]
    elif step == Step.RESET:
        draw_afresh(picture, place)
    apply(entries, packed, move)
    if step == Step.RESET:
        apply(entries, packed, move_of(Step.HID))
    fit = 1.0
    for lock in range(picture.locks):
        key = picture.keys[picture.seat][lock]
        fit *= 0 if key == NONE else picture.odds[lock][key] / CERTAIN
    picture.fit = round(CERTAIN * fit)


@rule
def draw_afresh(picture: Picture, lock: int) -> None:
    """The new code is drawn while the old one is still out of the bag."""
    in_bag = COPIES * picture.colours - picture.locks
    for colour in range(picture.colours):
        left = COPIES * CERTAIN
        for each in range(picture.locks):
            left -= picture.odds[each][colour]
        picture.odds[lock][colour] = max(left, 0) // in_bag
