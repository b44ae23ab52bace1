"""Proving a forced win: every reply and every roll is tried, on the rules alone."""

from itertools import count
from typing import Final

from icetable.compiled.bitset import only
from icetable.compiled.position import OVER, Packed
from icetable.core.state import State

MOST_POSITIONS: Final = 150_000
MOST_STEPS: Final = 24


class TooLarge(Exception):
    pass


def is_forced_win(state: State, seat: int) -> bool:
    """For that seat alone. False also if the proof would be too large."""
    rules = state.game.compiled_rules
    if rules is None:
        return False
    won, not_within, visits = set[bytes](), dict[bytes, int](), count()

    def wins(packed: Packed, steps: int) -> bool:
        mover, key = rules.to_move_in(packed), packed.tobytes()
        if mover == OVER:
            return rules.position_in(packed).winners == only(seat)
        if key in won or not_within.get(key, 0) >= steps:
            return key in won
        if next(visits) > MOST_POSITIONS:
            raise TooLarge
        after = (wins(rules.after(packed, move), steps - 1) for move in rules.legal_in(packed))
        if is_won := any(after) if mover == seat else all(after):
            won.add(key)
        else:
            not_within[key] = steps
        return is_won

    try:
        return any(wins(state.stored, steps) for steps in range(1, MOST_STEPS + 1))  # type: ignore[arg-type]
    except TooLarge:
        return False
