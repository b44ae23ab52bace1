"""All that a seat has seen of a game of Black ICE, as numbers. `docs/encodings.md` lists them.

A summary comes first, from which a network can learn. The log after it gives perfect recall.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.core.game import Played
from icetable.games.blackice.rules import DICE, FACE_OF_ACTION, FACES, NONE, PLAYERS, Position, Step
from icetable.games.blackice.tells import note_tells

ACTIONS: Final = len(FACE_OF_ACTION)


def information_state(
    start: Position, past: list[Played[Position]], seat: int
) -> NDArray[np.float32]:
    now = past[-1].after if past else start
    return np.concatenate(
        [summary(now, past, seat), log(now, past, seat)], axis=None, dtype=np.float32
    )


def summary(now: Position, past: list[Played[Position]], seat: int) -> NDArray[np.float32]:
    locks = range(now.locks)
    seen = [now.codes[lock] if has(now.peeked[seat], lock) else NONE for lock in locks]
    keys = [now.keys[owner] for owner in (seat, 1 - seat)]
    fits = [[NONE != seen[lock] == row[lock] for lock in locks] for row in keys]
    misfits = [[NONE != seen[lock] != row[lock] for lock in locks] for row in keys]
    tells = [[NONE] * now.locks for _ in range(PLAYERS)]
    for before, move, _ in past:
        note_tells(before, tells, move)
    told = np.equal.outer([tells[seat], tells[1 - seat]], range(now.colours))
    hidden = sum(now.codes[lock] != NONE for lock in locks)
    progress = [hidden / now.locks, now.turn / now.max_turns, now.turn == now.max_turns]
    return np.concatenate(
        [progress, fits, misfits, list(map(all, fits)), told], axis=None, dtype=np.float32
    )


def log(now: Position, past: list[Played[Position]], seat: int) -> NDArray[np.float32]:
    """A row for each turn, the latest first."""
    # An action's kind, its place, its other place or its colour, the die, and the code shown.
    widths = ACTIONS, now.locks, max(now.locks, now.colours), FACES, now.colours
    kinds, places, details, payers, shown, width = np.cumsum([0, *widths]).tolist()
    rolls, endings = np.zeros((now.max_turns, FACES)), np.zeros((now.max_turns, 2))
    actions = np.zeros((now.max_turns, DICE, width), np.float32)
    for before, move, _ in past:
        (step, place, detail, payer), age = parts(move), now.turn - before.turn
        if step == Step.ROLLED:
            rolls[age] = np.bincount((place, detail, payer), minlength=FACES) / DICE
        elif step in (Step.END, Step.GUESS):
            endings[age, step - Step.END] = 1
        elif step != Step.HID:
            action = actions[age, before.spent.bit_count()]
            action[[kinds + step, places + place, details + detail, payers + payer]] = 1
            if step == Step.RESET or (step == Step.PEEK and before.player == seat):
                action[shown + before.codes[place]] = 1
    return np.hstack([rolls, actions.reshape(now.max_turns, -1), endings], dtype=np.float32)
