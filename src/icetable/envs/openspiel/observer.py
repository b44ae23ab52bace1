"""What OpenSpiel's observers are shown of a state."""

from typing import Any, Final

import numpy as np
import pyspiel
from rich.markup import render

from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.text.words import seat_name
from icetable.envs.encoders import encoder_for
from icetable.envs.openspiel.state import OpenSpielState
from icetable.envs.policy_adapter import observation

PRIVATE: Final = pyspiel.PrivateInfoType


def is_supported(game: AnyGame, kind: Any) -> bool:
    """An observer sees what is public, one player's secrets, or both."""
    if kind.private_info == PRIVATE.ALL_PLAYERS:
        return bool(kind.public_info) and not game.rules.has_secrets
    return bool(kind.public_info or kind.private_info == PRIVATE.SINGLE_PLAYER)


class Observer:
    """Only a player's whole view, without recall, has a tensor."""

    def __init__(self, game: AnyGame, kind: Any) -> None:
        self._recalls, self._sees_public = kind.perfect_recall, kind.public_info
        self._is_spectator = game.rules.has_secrets and kind.private_info == PRIVATE.NONE
        self.tensor, self.dict = None, {}
        if self._sees_public and not (self._recalls or self._is_spectator):
            layout = encoder_for(game).fields
            self.tensor = np.zeros(layout.size, np.float32)
            self.dict = {"observation": self.tensor.reshape(layout.shape)}

    def set_from(self, state: OpenSpielState, player: int) -> None:
        if self.tensor is None:  # OpenSpiel would otherwise hand out an empty one
            raise SetupError(
                "this game has no information-state tensor, nor a public or private one: use "
                "observation_tensor, or information_state_string for perfect recall"
            )
        self.tensor[:] = observation(state.game_state, player).ravel()

    def string_from(self, state: OpenSpielState, player: int) -> str:
        seat = None if self._is_spectator else player
        text = self._text(state, seat)
        if not self._sees_public:
            public = self._text(state, None).splitlines()
            return "\n".join(line for line in text.splitlines() if line not in public)
        name = "A spectator" if seat is None else seat_name(seat)
        return f"{name} saw:\n{text}" if self._recalls else text

    def _text(self, state: OpenSpielState, seat: int | None) -> str:
        if self._recalls:
            return state.recall(seat)
        return render(state.game_state.markup(seat), emoji=False).plain
