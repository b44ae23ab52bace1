"""Why to play a move: what it scores now, and the exact odds of what it sets up."""

from typing import Final

import numpy as np

from icetable.bots.perceptron import structs
from icetable.bots.strategies.icepack.expectimax import endings_of, with_horizon
from icetable.bots.strategies.icepack.turn_endings import turns_from
from icetable.compiled.moves import parts
from icetable.compiled.position import OVER, Packed
from icetable.games.icepack.notation import PATTERN_NAMES
from icetable.games.icepack.patterns import PATTERNS
from icetable.games.icepack.position import POINTS_FOR_A_BONUS, UNCHANGED, Ending, Position, Step
from icetable.games.icepack.rules import RULES, next_circle

NAMES: Final = tuple(
    name.replace(", all different", " of all six values") for name in PATTERN_NAMES
)


def reason(packed: Packed, move: int) -> str:
    objective, bounded = with_horizon(packed)
    before = RULES.position_in(packed)
    endings = endings_of(RULES.after(packed, move))
    values = objective.values(np.array(endings_of(RULES.after(bounded, move))), depth=1)
    ending = endings[np.argmax(values * (1 - 2 * before.player))]
    after = RULES.position_in(ending)
    now = gain(before, after, move)
    if after.to_move == OVER:
        return (
            f"{now}, and {'reaches your goal' if after.ending == Ending.GOAL else 'ends the game'}"
        )
    return f"{now}; {prospect(ending)}"


def gain(before: Position, after: Position, move: int) -> str:
    seat, (step, _, _, new_value) = before.player, parts(move)
    subject = "the change" if step == Step.DROP and new_value != UNCHANGED else "it"
    for pattern in range(PATTERNS):
        if after.marks[seat][pattern] > before.marks[seat][pattern]:
            words = f"{subject} scores {next_circle(before, seat, pattern)} for {NAMES[pattern]}"
            if after.bonuses != before.bonuses:
                return f"{words}, though your opponent gets {POINTS_FOR_A_BONUS}"
            return words
    if step == Step.SKIP and all(
        RULES.position_in(end).bonuses != before.bonuses
        for end in endings_of(RULES.layout.pack(before))[:-1]
    ):
        return f"any mark would give your opponent {POINTS_FOR_A_BONUS}"
    return f"{subject} scores nothing now"


def prospect(ending: Packed) -> str:
    """What the next roll offers, to the same solo player or to the opponent."""
    position, odds = RULES.position_in(ending), odds_of_marks(ending)
    if position.players > 1:
        return f"{share(odds[PATTERNS])} your opponent score without a change"
    pattern = max(range(PATTERNS), key=lambda each: odds[each] * next_circle(position, 0, each))
    if odds[pattern]:
        return f"{share(odds[pattern])} you score {NAMES[pattern]} next turn"
    return "it prepares the board for later turns"


def odds_of_marks(ending: Packed) -> list[float]:
    """The share of rolls that allow each pattern with no change, and last, that allow any."""
    position, turns = RULES.position_in(ending), turns_from(np.array([ending]))
    seat, later = position.player, structs(RULES.layout, turns.endings)
    is_free = later["changes"][:, seat] == position.changes[seat]
    marked = (later["marks"][:, seat] > position.marks[seat]) & is_free[:, None]
    hits = [*marked.T, marked.any(axis=1)]
    return [float(hit[turns.picks(turns.signs * hit)].mean()) for hit in hits]


def share(odds: float) -> str:
    if odds in (0, 1):
        return "every roll lets" if odds else "no roll lets"
    return f"{min(max(odds, 0.01), 0.99):.0%} of rolls let"
