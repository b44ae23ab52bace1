"""A search for three or four players, each out for their own chance of winning (max-n).

Nothing can be cut off as in alpha-beta. So each move is first played to the end of its turn, and
only the few that look best there are followed further.
"""

from math import inf
from typing import Final

from icetable.bots.desk import ROOT, Desk, at, has_turn_passed, keep_best, play
from icetable.bots.network import appraise
from icetable.bots.strategies.snowman.ordering import bring_forward, sifted_moves
from icetable.compiled.jit import compiled, rule
from icetable.compiled.position import OVER

ROOT_BREADTH: Final = 6  # moves that are followed
REPLY_BREADTH: Final = 2  # of those that begin a later turn


@compiled
def melee(desk: Desk, ply: int, depth: int) -> None:
    """Fill `worths[ply]`, looking so many turns ahead. The root keeps the moves it followed."""
    mover = at(desk, ply).to_move
    if mover == OVER or depth == 0:
        appraise(desk, ply)
        return
    count, best = sifted_moves(desk, ply), -inf
    for turns in (min(depth, 1), depth):
        best = -inf
        for index in range(1, 1 + count):
            play(desk, ply, bring_forward(desk, ply, index))
            melee(desk, ply + 1, turns - has_turn_passed(desk, ply + 1))
            desk.values[ply, index] = desk.worths[ply + 1, mover]
            best = keep_best(desk, ply, best)
        if turns == depth:
            break
        count = min(count, breadth(desk, ply))
    desk.moves[ply, 0] = count


@rule
def breadth(desk: Desk, ply: int) -> int:
    if ply == ROOT:
        return ROOT_BREADTH
    is_first_turn = at(desk, ply).turn == at(desk, ROOT).turn
    return REPLY_BREADTH if is_first_turn or has_turn_passed(desk, ply) else 1
