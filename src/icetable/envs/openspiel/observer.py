"""What OpenSpiel's observers are shown of a state."""

from typing import Any

import numpy as np
import pyspiel
from rich.markup import render

from icetable.core.errors import SetupError
from icetable.core.game import Game
from icetable.core.text.words import seat_name
from icetable.envs.encoders import encoder_for
from icetable.envs.openspiel.state import OpenSpielState
from icetable.envs.translate import observation


def is_supported(game: Game[Any], kind: Any) -> bool:
    """An observer sees what is public, and at most one player's secrets."""
    sees_all = game.rules.has_secrets and kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
    return bool(kind.public_info) and not sees_all


class Observer:
    """One of OpenSpiel's kinds of observation. Only a player's, without recall, has a tensor."""

    def __init__(self, game: Game[Any], kind: Any) -> None:
        self._codec, self._recalls = encoder_for(game), kind.perfect_recall
        self._is_public = (
            game.rules.has_secrets and kind.private_info == pyspiel.PrivateInfoType.NONE
        )
        self.tensor, self.dict = None, {}
        if not (self._recalls or self._is_public):
            self.tensor = np.zeros(self._codec.fields.size, np.float32)
            self.dict = {"observation": self.tensor.reshape(self._codec.fields.shape)}

    def set_from(self, state: OpenSpielState, player: int) -> None:
        if self.tensor is None:  # OpenSpiel would otherwise hand out an empty one
            raise SetupError(
                "this game has no information-state tensor, and none for a spectator: use "
                "observation_tensor, or information_state_string for perfect recall"
            )
        self.tensor[:] = observation(state.game_state, player).ravel()

    def string_from(self, state: OpenSpielState, player: int) -> str:
        seat = None if self._is_public else player
        if self._recalls:
            return (
                f"{'A spectator' if seat is None else seat_name(seat)} saw:\n{state.recall(seat)}"
            )
        return render(state.game_state.markup(seat), emoji=False).plain
