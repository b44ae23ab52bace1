"""Alpha-beta search, for when two players are left. Depth is in turns, and values in log-odds.

It has a transposition table, null windows after the first move, and less depth for late moves.
"""

from math import inf
from typing import Final

from icetable.bots.search.move_ordering import list_rated_moves, select_next
from icetable.bots.search.value_network import evaluate, is_near_cap, log_odds, measure_strengths
from icetable.bots.search.workspace import (
    HISTORY_SLOTS,
    ROOT,
    TABLE_SLOTS,
    Workspace,
    at,
    has_given_up,
    has_turn_passed,
    hash_of,
    play,
)
from icetable.compiled.bitset import has
from icetable.compiled.jit import compiled, rule
from icetable.compiled.position import OVER

WON: Final = 1e6  # less a penalty for each turn, so that the quicker win is preferred
PENALTY_PER_TURN: Final = 10.0
PROVEN_WIN: Final = WON / 2  # no estimate comes near this
NULL_WINDOW: Final = 1e-6  # its width, in log-odds
EARLY_MOVES: Final = 2  # are searched in full
LATE_MOVES: Final = 8  # from here on, a move loses two turns of depth and not one

# What the transposition table holds.
LOWER_BOUND, UPPER_BOUND, DEPTH, BEST_MOVE = range(4)


@compiled
def alphabeta(
    workspace: Workspace, ply: int, depth: int, alpha: float, beta: float, margin: float
) -> float:
    """The value to the seat to move. At the root, `values` is exact within `margin` of the best."""
    if at(workspace, ply).to_move == OVER or depth <= 0:
        return leaf_value(workspace, ply)
    key = hash_of(workspace, ply)
    known = workspace.transposition_table[key % TABLE_SLOTS]
    is_known = workspace.hashes[key % TABLE_SLOTS] == key
    if is_known and ply != ROOT and known[DEPTH] >= depth:
        if known[LOWER_BOUND] >= beta:
            return float(known[LOWER_BOUND])
        if known[UPPER_BOUND] <= alpha:
            return float(known[UPPER_BOUND])
    count = list_rated_moves(workspace, ply)
    add_history_scores(workspace, ply, count, known[BEST_MOVE] if is_known else -1)
    best, best_move = -inf, 0
    for index in range(1, 1 + count):
        move = select_next(workspace, ply, index)
        play(workspace, ply, move)
        floor, full = max(alpha, best - margin), depth - has_turn_passed(workspace, ply + 1)
        sign = 1 if side(workspace, ply + 1) == side(workspace, ply) else -1
        left, ceiling = reduced_search(index, full, floor, beta)
        while True:
            low, high = (floor, ceiling) if sign > 0 else (-ceiling, -floor)
            value = sign * alphabeta(workspace, ply + 1, left, low, high, margin * 0)
            if value <= floor or (left == full and (ceiling == beta or value >= beta)):
                break
            left, ceiling = full, ceiling if left < full else beta
        workspace.values[ply, index] = value if value > floor else -inf
        if value > best:
            best, best_move = value, move
        if best >= beta or has_given_up(workspace):
            workspace.history_scores[side(workspace, ply), move % HISTORY_SLOTS] += depth * depth
            break
    workspace.hashes[key % TABLE_SLOTS] = 0 if has_given_up(workspace) else key
    known[LOWER_BOUND] = best if best > alpha else -inf
    known[UPPER_BOUND] = best if best < beta else inf
    known[DEPTH], known[BEST_MOVE] = depth, best_move
    return best


@rule
def side(workspace: Workspace, ply: int) -> int:
    """Whose value a position has."""
    here = at(workspace, ply)
    return here.player if here.to_move == OVER else here.to_move


@rule
def leaf_value(workspace: Workspace, ply: int) -> float:
    here, rival = at(workspace, ply), -inf
    if here.to_move == OVER:
        sign = 1 if has(here.winners, here.player) else -1
        return sign * (WON - PENALTY_PER_TURN * here.turn) if here.winners else 0.0
    if is_near_cap(workspace, ply):
        evaluate(workspace, ply)
        return log_odds(workspace.chances[ply, here.to_move])
    measure_strengths(workspace, ply)
    for seat in range(here.players):
        if seat != here.to_move:
            rival = max(rival, workspace.chances[ply, seat])
    return float(workspace.chances[ply, here.to_move] - rival)


@rule
def add_history_scores(workspace: Workspace, ply: int, count: int, best_before: float) -> None:
    """The move that was best here before goes first. History ranks moves of one priority."""
    for index in range(1, 1 + count):
        move = workspace.moves[ply, index]
        history_score = workspace.history_scores[side(workspace, ply), move % HISTORY_SLOTS]
        workspace.values[ply, index] += (
            inf if move == best_before else 2 * history_score / (history_score + 50)
        )


@rule
def reduced_search(index: int, depth: int, floor: float, beta: float) -> tuple[int, float]:
    """The depth and the upper bound of a move's first search: late moves get less depth."""
    if index == 1 or depth == 0:
        return depth, beta
    saved = (index > EARLY_MOVES) + (index >= LATE_MOVES)
    return max(depth - saved, 1), min(floor + NULL_WINDOW, beta)
