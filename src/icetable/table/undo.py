"""How far a player may take a game back."""

from typing import NamedTuple

from icetable.compiled.position import CHANCE
from icetable.core.state import State
from icetable.table.table import Table


class UndoPoint(NamedTuple):
    seat: int
    steps: int  # that are left afterwards


def undo_point(table: Table) -> UndoPoint | None:
    """Never into steps that somebody else chose for the seat."""
    config = table.config
    if table.is_halted or config.intervention or config.is_competitive:
        return None
    stint_ends = (stint.end or stint.start for seat in config.seats for stint in seat.stints)
    floor = max((config.inherited_steps, *stint_ends))
    return last_choice(table.state, config.person_count, floor)


def last_choice(state: State, people: int, floor: int = 0) -> UndoPoint | None:
    """The way back to the last choice, if only its own forced steps have followed it.

    There is none across chance, a secret, another seat's step or the end, and none while the
    seat's own dice or penguin are on their way.
    """
    if state.to_move is None or state.steps <= floor:
        return None
    game, seat = state.game, state.rewound(state.steps - 1).to_move
    if seat in (None, CHANCE) or (state.to_move == CHANCE and state.position().player == seat):
        return None
    while state.steps > floor:
        move, state = state.last_move, state.rewound(state.steps - 1)
        if state.to_move != seat or (game.rules.has_secrets and game.reveals(move)):
            return None
        if not state.plays_itself(people):
            return UndoPoint(seat, state.steps)
    return None
