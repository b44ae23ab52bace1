"""Sample a whole history from a seat's information set."""

from itertools import pairwise
from random import Random

from icetable.compiled.position import Position
from icetable.core.errors import Error
from icetable.core.game import Played
from icetable.core.options import written
from icetable.core.rules.referee import Move
from icetable.core.state import State


def resampled(state: State, seat: int, random: Random) -> State:
    """An independent state, in which all that the seat has not seen was drawn afresh."""
    game = state.game
    if not game.rules.has_secrets or state.to_move is None:
        twin = state.rewound(state.steps)
        twin.options = dict(state.options)
        return twin
    if game.resample is None:
        raise Error(f"{game.name} has secrets, and its Game has no `resample` to hide them")
    # Played from the start: a past shared with the real game would show how far the two agree.
    twin = State(game, written(game.options, state.options))
    for move in game.resample(past_of(state), seat, random):
        twin.apply(move)
    return twin


def past_of(state: State) -> list[Played[Position, Move]]:
    steps = state.steps_since(0)
    positions = map(state.game.rules.position_in, [*(stored for stored, _ in steps), state.stored])
    return [
        Played(before, link.move, after)
        for (before, after), (_, link) in zip(pairwise(positions), steps, strict=True)
    ]
