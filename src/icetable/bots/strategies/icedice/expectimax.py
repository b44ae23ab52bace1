"""Expectimax over a turn of IceDice, with a transposition table.

The network evaluates the leaves: after a stop, a bust or a rainbow.
"""

from math import inf
from typing import Final

from icetable.bots.search.value_network import evaluate
from icetable.bots.search.workspace import (
    ROOT,
    SEATS,
    TABLE_SLOTS,
    Workspace,
    at,
    copy_chances,
    has_turn_passed,
    hash_of,
    keep_best,
    list_moves,
    play,
)
from icetable.bots.strategies.icedice.features import SEARCH_SPEC
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import move_of
from icetable.compiled.position import CHANCE, OVER
from icetable.games.icedice.rules import COLOURS, FACES, Phase, Step

PHASE_AT: Final = SEARCH_SPEC.start_of("phase")
ROLL: Final = move_of(int(Step.ROLL))
WHOLE_TURN: Final = COLOURS + 1  # rolls: one for each colour, after one that gave nothing


@compiled
def expectimax(workspace: Workspace, ply: int, rolls: int) -> None:
    """Fill `chances[ply]` for best play to the turn's end, and at the root `values` too.

    The player stops after so many more rolls. It is one function because Numba cannot cache
    functions that call each other.
    """
    here, best, outcomes = at(workspace, ply), -inf, 0
    if is_rolling(workspace, ply):
        for roll in range(FACES * FACES):
            colour, size = divmod(roll, FACES)
            # A bust is the same for every size, and its values are still on the next ply.
            if size == 0 or at(workspace, ply + 1).to_move == here.player:
                play(workspace, ply, move_of(Step.ROLLED, colour, size))
                if ply != ROOT and is_deciding(workspace, ply + 1):
                    continue  # Nothing to take: who chose to roll this Counter rolls it again.
                expectimax(workspace, ply + 1, rolls - 1)
            outcomes += 1
            average_in(workspace, ply, outcomes)
    elif not look_up(workspace, ply):
        if here.to_move != here.player:
            evaluate(workspace, ply)
        else:
            for index in range(1, 1 + list_moves(workspace, ply)):
                if rolls > 0 or workspace.moves[ply, index] != ROLL:
                    play(workspace, ply, workspace.moves[ply, index])
                    expectimax(workspace, ply + 1, rolls)
                    workspace.values[ply, index] = workspace.chances[ply + 1, here.player]
                    best = keep_best(workspace, ply, best)
        store(workspace, ply)


@rule
def is_deciding(workspace: Workspace, ply: int) -> bool:
    """Between rolling and stopping."""
    return at(workspace, ply).to_move != OVER and workspace.line[ply, PHASE_AT] == Phase.DECIDING


@rule
def is_rolling(workspace: Workspace, ply: int) -> bool:
    """Whether dice come next that the search must follow."""
    if at(workspace, ply).to_move != CHANCE:
        return False
    return ply == ROOT or (is_deciding(workspace, ply - 1) and not has_turn_passed(workspace, ply))


@rule
def average_in(workspace: Workspace, ply: int, outcomes: int) -> None:
    """Make the next ply's values the last of so many in a mean."""
    mean, share = workspace.chances[ply], 1 / outcomes
    for seat in range(SEATS):
        mean[seat] = (1 - share) * mean[seat] + share * workspace.chances[ply + 1, seat]


@rule
def is_storable(workspace: Workspace, ply: int) -> bool:
    """A hash leaves out the dice, which matter only while a piece is being taken."""
    return ply != ROOT and workspace.line[ply, PHASE_AT] != Phase.TAKING


@rule
def look_up(workspace: Workspace, ply: int) -> bool:
    if not is_storable(workspace, ply):
        return False
    key = hash_of(workspace, ply)
    if workspace.hashes[key % TABLE_SLOTS] != key:
        return False
    copy_chances(workspace.transposition_table[key % TABLE_SLOTS], workspace.chances[ply])
    return True


@rule
def store(workspace: Workspace, ply: int) -> None:
    if is_storable(workspace, ply):
        key = hash_of(workspace, ply)
        workspace.hashes[key % TABLE_SLOTS] = key
        copy_chances(workspace.chances[ply], workspace.transposition_table[key % TABLE_SLOTS])
