"""Every way that a turn can end, and the one that each of the 216 rolls leads to.

The dice that stay in the hand are rolled again. So an ending depends only on the die that is
dropped, and some forty endings serve all the rolls.
"""

from typing import Final, NamedTuple

import numpy as np

from icetable.bots.arrays import Indexes, Rows, Values, copy_row, structs
from icetable.compiled.engine import Entries, apply, list_legal
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import Moves, move_of, parts
from icetable.games.icepack.patterns import CELLS, COLUMNS, VALUES
from icetable.games.icepack.position import HAND, UNCHANGED, Phase, Position, Step, die_at
from icetable.games.icepack.rules import RULES, column_for_doubles

ROLLS: Final = VALUES**HAND
DROPS: Final = HAND * VALUES * COLUMNS * 2  # a place in the hand, a value, a column, changed or not
USUAL_ENDINGS: Final = 64  # of a turn. The arrays grow if there are more.


class Turns(NamedTuple):
    """The endings of one turn from each of some positions."""

    endings: Rows
    spans: Indexes
    """For each position and drop, the first of its endings and the one past its last."""
    signs: Values
    """For each position, 1 if the player is the first seat, and else -1."""

    def picks(self, ending_values: Values) -> Indexes:
        """For each position and roll, the player's best ending. The values are the first seat's."""
        picks = np.empty((len(self.signs), ROLLS), np.int64)
        pick(self, ending_values, np.empty(DROPS, np.int64), picks)
        return picks


def turns_from(rows: Rows) -> Turns:
    """In each position, the dice must be next."""
    capacity, layout = USUAL_ENDINGS * len(rows), RULES.layout
    while True:
        capacity *= 2
        endings = np.empty((capacity, layout.size), np.int32)
        spans = np.zeros((len(rows), DROPS, 2), np.int64)
        positions = structs(layout, endings)
        if count := expand(RULES.entries, rows, endings, positions, spans, RULES.new_moves()):
            return Turns(endings[:count], spans, 1.0 - 2 * structs(layout, rows)["player"])


@rule
def drop_at(place: int, value: int, column: int, is_changed: int) -> int:
    return ((place * VALUES + value - 1) * COLUMNS + column) * 2 + is_changed


@compiled
def expand(
    entries: Entries,
    rows: Rows,
    endings: Rows,
    positions: list[Position],
    spans: Indexes,
    moves: Moves,
) -> int:
    """How many endings there are, or 0 if they may not fit. `positions` is a view of them."""
    count = 0
    for row in range(len(rows)):
        for drop in range(DROPS):
            if count + len(moves) // HAND > len(endings):
                return 0
            is_changed, column = drop % 2, drop // 2 % COLUMNS
            place, value = divmod(drop // (2 * COLUMNS), VALUES)
            position = positions[count]
            copy_row(rows[row], endings[count])
            twin = first_alike(position, place)
            if twin != place:
                earlier = drop_at(twin, value + 1, column, is_changed)
                spans[row, drop, 0], spans[row, drop, 1] = (
                    spans[row, earlier, 0],
                    spans[row, earlier, 1],
                )
            elif position.changes[position.player] >= is_changed:
                position.values[CELLS + place], position.phase = value + 1, Phase.DROPPING
                position.to_move, new_value = (
                    position.player,
                    value + 1 if is_changed else UNCHANGED,
                )
                move = move_of(Step.DROP, die_at(position, CELLS + place), column, new_value)
                apply(entries, endings[count], move)
                spans[row, drop, 0] = count
                count = add_endings(entries, endings, positions, count, moves)
                spans[row, drop, 1] = count
    return count


@rule
def first_alike(position: Position, place: int) -> int:
    first = 0
    while position.colours[CELLS + first] != position.colours[CELLS + place]:
        first += 1
    return first


@rule
def add_endings(
    entries: Entries, endings: Rows, positions: list[Position], at: int, moves: Moves
) -> int:
    """Replace the position after a drop with its endings, and say where they stop.

    A skip is tried only if every mark pays the opponent.
    """
    if positions[at].phase != Phase.MARKING:
        return at + 1
    count, bonuses = list_legal(entries, endings[at], moves), bonuses_in(positions[at])
    for index in range(1, count):
        copy_row(endings[at], endings[at + index])
    for index in range(1, count + 1):
        apply(entries, endings[at + index - 1], moves[index])
    if parts(moves[count])[0] == Step.SKIP:
        for index in range(count - 1):
            if bonuses_in(positions[at + index]) == bonuses:
                return at + count - 1
    return at + count


@rule
def bonuses_in(position: Position) -> int:
    return position.bonuses[0] + position.bonuses[1]


@compiled
def pick(turns: Turns, ending_values: Values, bests: Indexes, picks: Indexes) -> None:
    """`bests` is scratch space for each drop's best ending."""
    for row in range(len(picks)):
        sign = turns.signs[row]
        changed = -1
        for drop in range(DROPS):
            bests[drop] = -1
            for ending in range(turns.spans[row, drop, 0], turns.spans[row, drop, 1]):
                bests[drop] = better(ending_values, sign, bests[drop], ending)
            if drop % 2:
                changed = better(ending_values, sign, changed, bests[drop])
        # A changed drop's own place is no longer needed, so it holds its die's best column.
        for die in range(0, DROPS, 2 * COLUMNS):
            best = -1
            for column in range(COLUMNS):
                best = better(ending_values, sign, best, bests[die + 2 * column])
            bests[die + 1] = best
        for roll in range(ROLLS):
            picks[row, roll] = best_for(roll, bests, changed, ending_values, sign)


@rule
def best_for(roll: int, bests: Indexes, changed: int, ending_values: Values, sign: float) -> int:
    hand = (roll // VALUES**2 + 1, roll // VALUES % VALUES + 1, roll % VALUES + 1)
    best = -1 if hand[0] == hand[1] else changed
    for place in range(HAND):
        pair = hand[(place + 1) % HAND]
        if pair == hand[(place + 2) % HAND] != hand[place]:
            return int(bests[drop_at(place, hand[place], column_for_doubles(pair), 0)])
        best = better(ending_values, sign, best, bests[drop_at(place, hand[place], 0, 1)])
    return best


@rule
def better(ending_values: Values, sign: float, one: int, other: int) -> int:
    """Of two endings, where -1 is none."""
    return (
        other
        if one < 0 or (other >= 0 and sign * (ending_values[other] - ending_values[one]) > 0)
        else one
    )
