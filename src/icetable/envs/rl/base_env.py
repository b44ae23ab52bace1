"""What the PettingZoo and Gymnasium environments share: copies, records and rendering."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Final, Self

from gymnasium import logger

from icetable.core.errors import SetupError
from icetable.core.record import write_record
from icetable.core.state import State
from icetable.core.text.words import listed, quoted
from icetable.envs.rl.episodes import Episodes
from icetable.envs.rl.picture import picture

RENDER_MODES: Final = ("ansi", "human", "rgb_array")
RENDER_FPS: Final = 2  # for videos. Text is printed without a pause.


class BaseEnv:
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
        """A spectator's board: text for "ansi", a picture for "rgb_array", printed for "human"."""
        if self.render_mode == "rgb_array":
            return picture(self._episodes.state)
        if self.render_mode == "ansi":
            return str(self._episodes.state)
        if self.render_mode is None:
            logger.warn("there is nothing to render: give a render_mode")
        self._show()
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._episodes.state, end="\n\n")
