"""What OpenSpiel's observers are shown of a state."""

from typing import Any, Final

import numpy as np
import pyspiel
from numpy.typing import NDArray

from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.resampling import past_of
from icetable.core.state import State
from icetable.core.text.markup import as_plain
from icetable.core.text.words import seat_name
from icetable.envs.openspiel.state import OpenSpielState
from icetable.envs.policy_adapter import observation

PRIVATE: Final = pyspiel.PrivateInfoType


def is_supported(game: AnyGame, kind: Any) -> bool:
    """An observer sees what is public, one player's secrets, or both."""
    if kind.private_info == PRIVATE.ALL_PLAYERS:
        return bool(kind.public_info) and not game.rules.has_secrets
    return bool(kind.public_info or kind.private_info == PRIVATE.SINGLE_PLAYER)


class Observer:
    """Only a player's whole view has a tensor, and with recall, only if the game gives one."""

    def __init__(self, start: State, kind: Any) -> None:
        game = start.game
        self._start, self._recalls, self._sees_public = start, kind.perfect_recall, kind.public_info
        self._is_spectator = game.rules.has_secrets and kind.private_info == PRIVATE.NONE
        self.tensor, self.dict = None, {}
        if (
            self._sees_public
            and not self._is_spectator
            and (game.information_state or not self._recalls)
        ):
            pieces = self._pieces(start, 0)
            self.tensor = np.zeros(sum(piece.size for piece in pieces.values()), np.float32)
            views = np.split(self.tensor, np.cumsum([piece.size for piece in pieces.values()]))
            self.dict = {
                name: view.reshape(pieces[name].shape)
                for name, view in zip(pieces, views, strict=False)
            }

    def set_from(self, state: OpenSpielState, player: int) -> None:
        if self.tensor is None:  # OpenSpiel would otherwise hand out an empty one
            raise SetupError(
                "this game has no information-state tensor, or none of this kind: use "
                "observation_tensor, or information_state_string for perfect recall"
            )
        for name, piece in self._pieces(state.game_state, player).items():
            self.dict[name][:] = piece

    def _pieces(self, state: State, player: int) -> dict[str, NDArray[np.number]]:
        pieces: dict[str, NDArray[np.number]] = {"observation": observation(state, player)}
        if self._recalls and (recall := state.game.information_state):
            pieces["recall"] = recall(self._start.position(), past_of(state), player)
        return pieces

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
        return as_plain(state.game_state.markup(seat))
