"""What the PettingZoo and Gymnasium environments share: their spaces, and how they show a game."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Final, Self

import numpy as np
from gymnasium import logger, spaces

from icetable.core.errors import SetupError
from icetable.core.record import write_record
from icetable.core.state import State
from icetable.core.text.words import listed, quoted
from icetable.envs.encoders import StateEncoder
from icetable.envs.rl.episodes import Episodes

RENDER_MODES: Final = ("ansi", "human")
RENDER_FPS: Final = 2  # both libraries ask for one, though text is printed without a pause


class IdAndControls(spaces.Tuple[Any]):
    """A discrete choice with continuous controls. A lone mask is for the choice."""

    def sample(self, mask: Any = None, probability: Any = None) -> tuple[Any, ...]:
        mask, probability = (
            (given, None) if isinstance(given, np.ndarray) else given
            for given in (mask, probability)
        )
        return super().sample(mask, probability)


def action_space(encoder: StateEncoder) -> spaces.Space[Any]:
    choice: spaces.Space[Any] = spaces.Discrete(encoder.ids)
    if not encoder.controls:
        return choice
    return IdAndControls((choice, spaces.Box(-1, 1, (encoder.controls,), np.float32)))


def observation_space(encoder: StateEncoder) -> spaces.Space[Any]:
    return spaces.Box(encoder.fields.low, encoder.fields.high, dtype=encoder.fields.dtype.type)


def mask_space(encoder: StateEncoder) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (encoder.ids,), np.int8)


class Shell:
    """An environment's games, as a person can look at them."""

    def __init__(self, game: str, render_mode: str | None, options: Mapping[str, object]) -> None:
        if render_mode not in (None, *RENDER_MODES):
            modes = listed(map(repr, (*RENDER_MODES, None)), "or")
            raise SetupError(f"render_mode must be {modes}, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self._episodes = Episodes(game, options)

    def __copy__(self) -> Self:
        return deepcopy(self)  # a shallow copy would play on in the original's game

    @property
    def game_state(self) -> State:
        """A copy of the referee's state, secrets and all."""
        return self._episodes.state.copy()

    def record(self) -> str:
        """This episode so far, as text that `icetable.replay` reads."""
        return write_record(self._episodes.state)

    def render(self) -> Any:
        """A spectator's board: returned under "ansi", and printed under "human"."""
        if self.render_mode == "ansi":
            return str(self._episodes.state)
        if self.render_mode is None:
            logger.warn("there is nothing to render: give render_mode='ansi' or 'human'")
        self._show()
        return None

    def close(self) -> None:
        """Text holds nothing open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._episodes.state, end="\n\n")
