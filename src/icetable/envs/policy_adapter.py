"""A state as the environments show it, so that a trained policy can play anywhere."""

from icetable.compiled.encoding import Mask, Observation
from icetable.core.errors import IllegalMove, SetupError
from icetable.core.registry import load_game
from icetable.core.state import State, check_is_state
from icetable.core.text.words import listed, normalized, quoted
from icetable.envs.encoders import Action, StateEncoder, encoder_for, encoding_of


def encoding_version(game: str) -> int:
    """It goes up whenever a number of the game's observation or actions changes its meaning."""
    return encoding_of(load_game(game)).version


def observation(state: State, seat: int) -> Observation:
    """A new array of what the seat knows, at any step."""
    encoder = encoder_of(state)
    if seat not in range(state.players):
        seats = listed(range(state.players), "or")
        raise SetupError(f"the seat must be {seats}, not {quoted(seat)}")
    return encoder.observation(state, int(seat))


def action_mask(state: State) -> Mask:
    """A new array with 1 at each id that the seat to move may play, and 0 elsewhere."""
    return encoder_of(state).mask(state)


def action_to_move(state: State, action: Action) -> str:
    """The move that an action stands for, whether or not it is legal now."""
    move = encoder_of(state).move(state, action)
    return state.write(move)


def move_to_action(state: State, move: str) -> Action:
    """The action that stands for a move, whether or not it is legal now."""
    encoder = encoder_of(state)
    try:
        found = state.read(move)  # which also completes a shorthand
    except IllegalMove as refusal:
        spelt = state.game.notation.read(normalized(move)) if type(refusal) is IllegalMove else None
        if spelt is None:
            raise
        found = spelt
    return encoder.action(state, found)


def encoder_of(state: State) -> StateEncoder:
    check_is_state(state)
    return encoder_for(state.game)
