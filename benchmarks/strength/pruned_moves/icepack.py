"""Ice Pack: random play throws its changes away, so the search tries only drops that pay best."""

from icetable.bots.search.mcts import Mcts
from icetable.compiled.bitset import least_of, without_least
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, offer, parts
from icetable.games.icepack.patterns import CELLS, COLUMNS, lying_at, tier_of
from icetable.games.icepack.position import (
    POINTS_FOR_A_CHANGE,
    UNCHANGED,
    Phase,
    Position,
    Step,
    value_and_colour,
)
from icetable.games.icepack.rules import RULES, legal, markable, marks_in_tier, next_circle

POINTS_FOR_A_GOAL_MARK = 20  # and more in the higher tiers, where chances are rare


def pruned_moves(position: Position, moves: Moves) -> None:
    legal(position, moves)
    if position.phase not in (Phase.DROPPING, Phase.MARKING):
        return
    count, moves[0], best = moves[0], 0, 0
    for index in range(1, count + 1):
        move = moves[index]
        points = gain(position, move)
        if points > best:
            moves[0], best = 0, points
        if points == best:
            offer(moves, move)


@rule
def gain(position: Position, move: int) -> int:
    """The points that a move leads to in this turn."""
    step, first, column, new_value = parts(move)
    if step != Step.DROP:
        return mark_value(position, first) if step == Step.MARK else 0
    if new_value == UNCHANGED:
        return best_mark_after(position, value_and_colour(first)[0], column)
    # A change that only breaks even is better kept.
    return best_mark_after(position, new_value, column) - POINTS_FOR_A_CHANGE - 1


@rule
def mark_value(position: Position, pattern: int) -> int:
    tier, points = tier_of(pattern), next_circle(position, position.player, pattern)
    is_needed = (
        marks_in_tier(position, position.player, tier) < position.goals[position.player][tier]
    )
    return points + POINTS_FOR_A_GOAL_MARK * (1 + tier) * is_needed if points else 0


@rule
def best_mark_after(position: Position, value: int, column: int) -> int:
    """Push the value down the column, look, and pull it back."""
    for cell in range(column, CELLS, COLUMNS):
        position.values[cell], value = value, position.values[cell]
    best, places = 0, markable(position)
    while places:
        best = max(best, mark_value(position, lying_at(least_of(places))[0]))
        places = without_least(places)
    for cell in range(CELLS - COLUMNS + column, -1, -COLUMNS):
        position.values[cell], value = value, position.values[cell]
    return best


SEARCH = Mcts(RULES, pruned_moves, horizon=12)
