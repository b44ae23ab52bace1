"""Move ordering, for alpha-beta and max-n."""

from typing import Final

from icetable.bots.search.workspace import ROOT, Workspace, list_moves
from icetable.compiled.jit import call, rule

POINTLESS: Final = 0  # the priority of a move that is never searched


@rule
def list_rated_moves(workspace: Workspace, ply: int) -> int:
    """Like `list_moves`, without the pointless ones, and with each one's priority as its value."""
    listed, kept, moves = list_moves(workspace, ply), 0, workspace.moves[ply]
    call(workspace.rate_moves, workspace.line[ply], (moves, workspace.priorities[:]))
    is_narrowed = ply == ROOT and workspace.only != 0
    for index in range(1, 1 + listed):
        if (
            moves[index] == workspace.only
            if is_narrowed
            else workspace.priorities[index] != POINTLESS
        ):
            kept += 1
            moves[kept], workspace.values[ply, kept] = moves[index], workspace.priorities[index]
    moves[0] = kept
    return kept


@rule
def select_next(workspace: Workspace, ply: int, index: int) -> int:
    """Of the moves from this index on, put the one of most value there, and return it."""
    moves, values, best = workspace.moves[ply], workspace.values[ply], index
    for later in range(index + 1, 1 + moves[0]):
        if values[later] > values[best]:
            best = later
    moves[index], moves[best] = moves[best], moves[index]
    values[index], values[best] = values[best], values[index]
    return int(moves[index])
