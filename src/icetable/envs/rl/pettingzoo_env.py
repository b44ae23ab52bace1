"""A game as a PettingZoo AEC environment."""

from typing import Any

import numpy as np
from gymnasium.spaces import Dict, Space
from pettingzoo import AECEnv

from icetable.compiled.encoding import Observation
from icetable.core.errors import IllegalMove, SetupError
from icetable.core.text.words import quoted, unknown
from icetable.envs.encoders import Action, encoding_of
from icetable.envs.rl import spaces
from icetable.envs.rl.base_env import RENDER_FPS, RENDER_MODES, BaseEnv


class PettingZooEnv(BaseEnv, AECEnv):  # type: ignore[misc]
    """It checks its own input, so it needs none of PettingZoo's wrappers, which are slow."""

    def __init__(self, game: str, render_mode: str | None, options: dict[str, object]) -> None:
        super().__init__(game, render_mode, options)
        encoder = self._episodes.encoder
        self.metadata = {
            "name": f"icetable_{encoder.game.name}_v{encoding_of(encoder.game).version}",
            "render_modes": list(RENDER_MODES),
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self._episodes.state.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.action_space(encoder) for agent in self._seats}
        self.observation_spaces = {
            agent: Dict(
                observation=spaces.observation_space(encoder),
                action_mask=spaces.mask_space(encoder),
            )
            for agent in self._seats
        }
        self.state_space = spaces.state_space(encoder, len(self._seats))
        self._is_seeded = False
        self._seat_agents()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Once seeded, the dice go on from the last game's. `options` is not used."""
        if seed is not None or not self._is_seeded:
            self._episodes.seed(seed)
            self._is_seeded = seed is not None
        self._episodes.restart()
        self._seat_agents()
        self._show()

    def observe(self, agent: str) -> dict[str, Any]:
        episodes, seat = self._episodes, self._seats.get(agent)
        if seat is None:
            raise SetupError(unknown("agent", str(agent), self.possible_agents))
        mask = episodes.mask.copy() if seat == episodes.seat else np.zeros_like(episodes.mask)
        return {"observation": episodes.observation(seat), "action_mask": mask}

    def state(self) -> Observation:
        """Every seat's observation, end to end, for a centralized critic."""
        seen = map(self._episodes.observation, self._seats.values())
        return np.concatenate(list(seen), axis=None)

    def step(self, action: Action) -> None:
        if self._episodes.seat is None:
            self._retire_an_agent(action)
        else:
            self._episodes.act(action)
            self._select_an_agent()
            self._show()

    def _seat_agents(self) -> None:
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_an_agent()

    def _select_an_agent(self) -> None:
        episodes = self._episodes
        if episodes.seat is not None:
            self.agent_selection = self.possible_agents[episodes.seat]
            return
        # The only rewards are these, so no step before has any to clear or to add up.
        self.rewards = dict(zip(self.agents, episodes.state.returns, strict=True))
        self._cumulative_rewards = self.rewards.copy()
        endings = self.truncations if episodes.is_truncated else self.terminations
        endings.update(dict.fromkeys(self.agents, True))
        self.agent_selection = self.agents[0]

    def _retire_an_agent(self, action: Action) -> None:
        if not self.agents:
            raise IllegalMove("the episode is over, and all its agents have left: call reset()")
        if action is not None:
            raise IllegalMove(f"the episode is over, so the action is None, not {quoted(action)}")
        self._was_dead_step(None)
