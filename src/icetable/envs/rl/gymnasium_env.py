"""One seat of a game as a Gymnasium environment, with bots in the others."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final

import gymnasium
import numpy as np
from numpy.typing import NDArray

from icetable.bots.levels import Bot, bot_name, check_can_play, new_bot
from icetable.compiled.encoding import Observation
from icetable.core.errors import Error, IllegalMove, MalformedMove, SetupError
from icetable.core.game import AnyGame
from icetable.core.registry import game_names, load_game
from icetable.envs.encoders import Action, encoding_of
from icetable.envs.rl import spaces
from icetable.envs.rl.base_env import RENDER_FPS, RENDER_MODES, BaseEnv
from icetable.envs.rl.single_agent import (
    ILLEGAL_REWARD,
    MOST_DEALS,
    MOST_ILLEGAL_IN_A_ROW,
    SEEDS,
    check_seat,
)
from icetable.envs.rl.vector_env import AnyVectorEnv, vector_env

UNKNOWN_SEED: Final = -1  # what Gymnasium gives for a generator that was assigned


def register(game: AnyGame) -> str:
    """The game's id in Gymnasium's registry, where it now is."""
    name = f"icetable/{game.name}-v{encoding_of(game).version}"
    if name not in gymnasium.registry:
        single, many = (f"{__name__}:{each.__name__}" for each in (GymnasiumEnv, make_vector))
        gymnasium.register(name, single, vector_entry_point=many, kwargs={"game": game.name})
    return name


def register_all() -> None:
    """A game that fails to load, or has no encoding, says so when it is asked for."""
    with suppress(SetupError):
        for name in game_names():
            with suppress(SetupError):
                register(load_game(name))


def make_vector(game: str, **keywords: Any) -> AnyVectorEnv:
    return vector_env(partial(gymnasium.make, register(load_game(game))), game, **keywords)


def unwrapped(game: AnyGame, keywords: dict[str, Any]) -> "GymnasiumEnv":
    """As `gymnasium.make` gives it, but without wrappers, which would hide `action_masks`."""
    env = GymnasiumEnv(game.name, **keywords)
    env.spec = replace(gymnasium.spec(register(game)), kwargs={"game": game.name, **keywords})
    return env


class GymnasiumEnv(BaseEnv, gymnasium.Env[Observation, Action]):
    metadata = {  # noqa: RUF012  # Gymnasium reads it from the class
        "render_modes": list(RENDER_MODES),
        "render_fps": RENDER_FPS,
    }

    def __init__(
        self,
        game: str,
        opponent: str = "medium",
        seat: int | None = 0,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        super().__init__(game, render_mode, options)
        self._seats = range(self._episodes.state.players)
        check_seat(seat, len(self._seats))
        self._opponent, self._wanted_seat = bot_name(opponent), seat
        check_can_play(self._opponent, self._episodes.state)
        self._bots: dict[int, Bot] = {}
        self._seat = self._illegal_in_a_row = 0
        self._is_running = False
        self._generator: np.random.Generator | None = None  # `np_random`, at the last reset
        self.observation_space = spaces.observation_space(self._episodes.encoder)
        self.action_space = spaces.action_space(self._episodes.encoder)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """All chance follows from `np_random`. A seed's first game has the dice of a `Match`."""
        super().reset(seed=seed)
        is_new, self._generator = self.np_random is not self._generator, self.np_random
        has_seed = is_new and self.np_random_seed != UNKNOWN_SEED
        self._episodes.seed(self.np_random_seed if has_seed else self._next_seed())
        if is_new:
            self.close()
        drawn = self.np_random.integers(len(self._seats))
        self._seat = int(drawn if self._wanted_seat is None else self._wanted_seat)
        self._illegal_in_a_row = 0
        self._deal()
        self._show()
        return self._episodes.observation(self._seat), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if not self._is_running:
            raise Error("no episode is running: call reset()")
        try:
            episodes.act(action)
        except MalformedMove:
            raise
        except IllegalMove as refusal:
            return self._penalty(str(refusal))
        self._illegal_in_a_row = 0
        self._let_bots_play()
        self._show()
        seen, info = episodes.observation(self._seat), self._info()
        if self._is_running:
            return seen, 0.0, False, False, info
        truncated = episodes.is_truncated
        return seen, episodes.state.returns[self._seat], not truncated, truncated, info

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name by which sb3-contrib looks for it."""
        return self._info()["action_mask"] == 1  # type: ignore[no-any-return]

    def _deal(self) -> None:
        # An episode cannot end in `reset`, and a bot can end a game before the learner has moved.
        for _ in range(MOST_DEALS):
            self._episodes.restart()
            self._let_bots_play()
            if self._is_running:
                return
        raise SetupError(f"{MOST_DEALS} games in a row ended before seat {self._seat} had a move")

    def _let_bots_play(self) -> None:
        episodes = self._episodes
        self._is_running = False  # and so it stays, if an agent raises
        while episodes.seat is not None and episodes.seat != self._seat:
            move = self._bot_at(episodes.seat).choose(episodes.state)
            episodes.play(episodes.state.read(move))
        self._is_running = episodes.seat is not None

    def _bot_at(self, seat: int) -> Bot:
        if seat not in self._bots:
            self._bots[seat] = new_bot(self._opponent, self._next_seed())
        return self._bots[seat]

    def _next_seed(self) -> int:
        return int(self.np_random.integers(SEEDS))

    def _penalty(self, reason: str) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._illegal_in_a_row += 1
        self._is_running = self._illegal_in_a_row < MOST_ILLEGAL_IN_A_ROW
        seen, info = self._episodes.observation(self._seat), {**self._info(), "illegal": reason}
        return seen, ILLEGAL_REWARD, False, not self._is_running, info

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episodes.mask * self._is_running, "seat": self._seat}
