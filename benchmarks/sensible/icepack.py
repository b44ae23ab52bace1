"""Ice Pack: random play throws its changes away, so the search tries only drops that pay best."""

from icetable.bots.search import Search
from icetable.core.jit import rule
from icetable.core.kit import Moves, offer, parts
from icetable.games.icepack.patterns import CELLS, COLUMNS, PATTERNS, tier_of
from icetable.games.icepack.rules import RULES, can_mark, legal, marks_in_tier, next_circle
from icetable.games.icepack.table import (
    POINTS_FOR_A_CHANGE,
    UNCHANGED,
    Phase,
    Step,
    Table,
    value_and_colour,
)

POINTS_FOR_A_GOAL_MARK = 20  # and more in the higher tiers, where chances are rare


def sensible(table: Table, moves: Moves) -> None:
    legal(table, moves)
    if table.phase not in (Phase.DROPPING, Phase.MARKING):
        return
    count, moves[0], best = moves[0], 0, 0
    for index in range(1, count + 1):
        move = moves[index]
        points = gain(table, move)
        if points > best:
            moves[0], best = 0, points
        if points == best:
            offer(moves, move)


@rule
def gain(table: Table, move: int) -> int:
    """The points that a move leads to in this turn."""
    step, first, column, new_value = parts(move)
    if step != Step.DROP:
        return worth(table, first) if step == Step.MARK else 0
    if new_value == UNCHANGED:
        return best_mark_after(table, value_and_colour(first)[0], column)
    # A change that only breaks even is better kept.
    return best_mark_after(table, new_value, column) - POINTS_FOR_A_CHANGE - 1


@rule
def worth(table: Table, pattern: int) -> int:
    tier, points = tier_of(pattern), next_circle(table, table.player, pattern)
    is_needed = marks_in_tier(table, table.player, tier) < table.goals[table.player][tier]
    return points + POINTS_FOR_A_GOAL_MARK * (1 + tier) * is_needed if points else 0


@rule
def best_mark_after(table: Table, value: int, column: int) -> int:
    """Push the value down the column, look, and pull it back."""
    for cell in range(column, CELLS, COLUMNS):
        table.values[cell], value = value, table.values[cell]
    best = 0
    for pattern in range(PATTERNS):
        points = worth(table, pattern)
        if points > best and can_mark(table, pattern):
            best = points
    for cell in range(CELLS - COLUMNS + column, -1, -COLUMNS):
        table.values[cell], value = value, table.values[cell]
    return best


SEARCH = Search(RULES, sensible, horizon=12)
