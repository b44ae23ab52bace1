"""A state as the environments show it, so that a trained policy can play anywhere."""

from typing import Any

from numpy.typing import NDArray

from icetable.compiled.encoding import Mask
from icetable.core.errors import Error, IllegalMove, SetupError
from icetable.core.game import load_game
from icetable.core.state import State
from icetable.core.text.words import listed, quoted, tidied
from icetable.envs.codec import Action, Codec, codec_for, encoding_of


def encoding_version(game: str) -> int:
    """It goes up whenever a number of the game's observation or actions changes its meaning."""
    return encoding_of(load_game(game)).version


def observation(state: State, seat: int) -> NDArray[Any]:
    """A new array of what the seat knows, at any step."""
    codec = codec_of(state)
    if seat not in range(state.players):
        seats = listed(range(state.players), "or")
        raise SetupError(f"the seat must be {seats}, not {quoted(seat)}")
    return codec.observation(state, int(seat))


def action_mask(state: State) -> Mask:
    """A new array with 1 at each id that the seat to move may play, and 0 elsewhere."""
    return codec_of(state).mask(state)


def action_to_move(state: State, action: Action) -> str:
    """The move that an action stands for, whether or not it is legal now."""
    move = codec_of(state).move(state, action)
    return state.write(move)


def move_to_action(state: State, move: str) -> Action:
    """The action that stands for a move, whether or not it is legal now."""
    codec = codec_of(state)
    try:
        found = state.read(move)  # which also completes a shorthand
    except IllegalMove as refusal:
        found = state.game.notation.read(tidied(move)) if type(refusal) is IllegalMove else None
        if found is None:
            raise
    return codec.action(state, found)


def codec_of(state: State) -> Codec:
    if not isinstance(state, State):
        raise Error(f"expected a state, such as match.state, not a {type(state).__name__}")
    return codec_for(state.game)
