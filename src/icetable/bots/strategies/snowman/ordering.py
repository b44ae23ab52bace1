"""Trying the likeliest moves first, for both of Snowman Meltdown's searches."""

from icetable.bots.desk import ROOT, Desk, list_moves
from icetable.bots.strategies.snowman.threats import POINTLESS
from icetable.compiled.jit import call, rule


@rule
def sifted_moves(desk: Desk, ply: int) -> int:
    """Like `list_moves`, without the pointless ones, and with each one's appeal as its value."""
    listed, kept, moves = list_moves(desk, ply), 0, desk.moves[ply]
    call(desk.sift, desk.line[ply], (moves, desk.appeals[:]))
    is_narrowed = ply == ROOT and desk.only != 0
    for index in range(1, 1 + listed):
        if moves[index] == desk.only if is_narrowed else desk.appeals[index] != POINTLESS:
            kept += 1
            moves[kept], desk.values[ply, kept] = moves[index], desk.appeals[index]
    moves[0] = kept
    return kept


@rule
def bring_forward(desk: Desk, ply: int, index: int) -> int:
    """Of the moves from this index on, put the one of most value there, and return it."""
    moves, values, best = desk.moves[ply], desk.values[ply], index
    for later in range(index + 1, 1 + moves[0]):
        if values[later] > values[best]:
            best = later
    moves[index], moves[best] = moves[best], moves[index]
    values[index], values[best] = values[best], values[index]
    return int(moves[index])
