"""Max-n search, for three or more players who each maximise their own chance of winning.

Nothing can be cut off as in alpha-beta. So each move is first played to the end of its turn, and
only the few that look best there are followed further.
"""

from math import inf
from typing import Final

from icetable.bots.search.move_ordering import list_rated_moves, select_next
from icetable.bots.search.value_network import evaluate
from icetable.bots.search.workspace import (
    ROOT,
    Workspace,
    at,
    has_given_up,
    has_turn_passed,
    keep_best,
    play,
)
from icetable.compiled.jit import compiled, rule
from icetable.compiled.position import OVER

ROOT_BREADTH: Final = 6  # moves that are followed
REPLY_BREADTH: Final = 2  # of those that begin a later turn


@compiled
def maxn(workspace: Workspace, ply: int, depth: int) -> None:
    """Fill `chances[ply]`, looking so many turns ahead. The root keeps the moves it followed."""
    mover = at(workspace, ply).to_move
    if mover == OVER or depth == 0 or has_given_up(workspace):
        evaluate(workspace, ply)
        return
    count, best = list_rated_moves(workspace, ply), -inf
    for turns in (min(depth, 1), depth):
        best = -inf
        for index in range(1, 1 + count):
            play(workspace, ply, select_next(workspace, ply, index))
            maxn(workspace, ply + 1, turns - has_turn_passed(workspace, ply + 1))
            workspace.values[ply, index] = workspace.chances[ply + 1, mover]
            best = keep_best(workspace, ply, best)
        if turns == depth:
            break
        count = min(count, breadth(workspace, ply))
    workspace.moves[ply, 0] = count


@rule
def breadth(workspace: Workspace, ply: int) -> int:
    if ply == ROOT:
        return ROOT_BREADTH
    is_first_turn = at(workspace, ply).turn == at(workspace, ROOT).turn
    return REPLY_BREADTH if is_first_turn or has_turn_passed(workspace, ply) else 1
