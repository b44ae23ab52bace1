"""Every way that a turn of IceDice can go, by its exact odds.

The network judges where a line ends: after a stop, a bust or a rainbow.
"""

from math import inf
from typing import Final

from icetable.bots.desk import (
    ROOT,
    SEATS,
    SLOTS,
    Desk,
    at,
    copy_worths,
    fingerprint,
    has_turn_passed,
    keep_best,
    list_moves,
    play,
)
from icetable.bots.network import appraise
from icetable.bots.strategies.icedice.features import STUDY
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import move_of
from icetable.compiled.position import CHANCE, OVER
from icetable.games.icedice.rules import COLOURS, FACES, Phase, Step

PHASE_AT: Final = STUDY.start_of("phase")
ROLL: Final = move_of(int(Step.ROLL))
WHOLE_TURN: Final = COLOURS + 1  # rolls: one for each colour, after one that gave nothing


@compiled
def solve(desk: Desk, ply: int, rolls: int) -> None:
    """Fill `worths[ply]` for best play to the turn's end, and at the root `values` too.

    The player stops after so many more rolls. It is one function because Numba cannot cache
    functions that call each other.
    """
    here, best, ways = at(desk, ply), -inf, 0
    if is_rolling(desk, ply):
        for roll in range(FACES * FACES):
            colour, size = divmod(roll, FACES)
            # A bust is the same for every size, and its worths are still on the next ply.
            if size == 0 or at(desk, ply + 1).to_move == here.player:
                play(desk, ply, move_of(Step.ROLLED, colour, size))
                if ply != ROOT and is_deciding(desk, ply + 1):
                    continue  # Nothing to take: who chose to roll this Counter rolls it again.
                solve(desk, ply + 1, rolls - 1)
            ways += 1
            average_in(desk, ply, ways)
    elif not recall(desk, ply):
        if here.to_move != here.player:
            appraise(desk, ply)
        else:
            for index in range(1, 1 + list_moves(desk, ply)):
                if rolls > 0 or desk.moves[ply, index] != ROLL:
                    play(desk, ply, desk.moves[ply, index])
                    solve(desk, ply + 1, rolls)
                    desk.values[ply, index] = desk.worths[ply + 1, here.player]
                    best = keep_best(desk, ply, best)
        remember(desk, ply)


@rule
def is_deciding(desk: Desk, ply: int) -> bool:
    """Between rolling and stopping."""
    return at(desk, ply).to_move != OVER and desk.line[ply, PHASE_AT] == Phase.DECIDING


@rule
def is_rolling(desk: Desk, ply: int) -> bool:
    """Whether dice come next that the search must follow."""
    if at(desk, ply).to_move != CHANCE:
        return False
    return ply == ROOT or (is_deciding(desk, ply - 1) and not has_turn_passed(desk, ply))


@rule
def average_in(desk: Desk, ply: int, ways: int) -> None:
    """Make the next ply's worths the last of so many in a mean."""
    mean, share = desk.worths[ply], 1 / ways
    for seat in range(SEATS):
        mean[seat] = (1 - share) * mean[seat] + share * desk.worths[ply + 1, seat]


@rule
def is_memorable(desk: Desk, ply: int) -> bool:
    """A fingerprint leaves out the dice, which matter only while a piece is being taken."""
    return ply != ROOT and desk.line[ply, PHASE_AT] != Phase.TAKING


@rule
def recall(desk: Desk, ply: int) -> bool:
    if not is_memorable(desk, ply):
        return False
    key = fingerprint(desk, ply)
    if desk.fingerprints[key % SLOTS] != key:
        return False
    copy_worths(desk.memo[key % SLOTS], desk.worths[ply])
    return True


@rule
def remember(desk: Desk, ply: int) -> None:
    if is_memorable(desk, ply):
        key = fingerprint(desk, ply)
        desk.fingerprints[key % SLOTS] = key
        copy_worths(desk.worths[ply], desk.memo[key % SLOTS])
