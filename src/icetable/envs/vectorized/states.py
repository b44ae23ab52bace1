"""A user's states, checked and packed into rows."""

from collections.abc import Iterable
from itertools import islice
from typing import Final

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.position import Position
from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.rules.compiled_rules import Rules
from icetable.core.state import State
from icetable.core.text.words import kind_of

MOST_STATES: Final = 10**7


def running_states(given: Iterable[State]) -> list[State]:
    """At least one, none of them over, and all of one game for one number of players."""
    if not isinstance(given, Iterable):
        raise SetupError(f"give a list of states, as in [state], not {kind_of(given)}")
    states = list(islice(given, MOST_STATES + 1))
    if not states:
        raise SetupError("the list of states is empty")
    if len(states) > MOST_STATES:
        raise SetupError(f"give at most {MOST_STATES:,} states")
    first = states[0]
    for index, state in enumerate(states):
        if not isinstance(state, State):
            raise SetupError(f"item {index} is {kind_of(state)}: give a state, as match.state is")
        if state.game is not first.game:
            games = f"{first.game.name}, and state {index} of {state.game.name}"
            raise SetupError(f"the states must be of one game, and state 0 is of {games}")
        if state.players != first.players:
            counts = f"{first.players}, and state {index} has {state.players}"
            raise SetupError(f"the states must have one number of players: state 0 has {counts}")
        if state.to_move is None:
            raise SetupError(f"state {index} is finished: its game is over")
    return states


def listed_rules(game: AnyGame, user: str) -> Rules[Position]:
    if game.compiled_rules is None:
        raise SetupError(
            f"{user} needs a game whose moves can all be listed, and {game.name} is not one: "
            "for flicks, see simulate_flicks"
        )
    return game.compiled_rules


def positions_of(states: list[State]) -> NDArray[np.int32]:
    return np.array([state.stored for state in states], np.int32)
