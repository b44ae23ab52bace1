"""Many Gymnasium environments in one `Batch`."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from icetable.bots.agents.names import names_a_search
from icetable.bots.levels import bot_name, simulations_in
from icetable.compiled.encoding import Observation
from icetable.compiled.position import OVER
from icetable.core.errors import Error, IllegalMove, MalformedMove, SetupError
from icetable.core.options import whole_number
from icetable.core.state import new_state
from icetable.core.text.words import listed
from icetable.envs.encoders import encoder_for
from icetable.envs.rl import spaces
from icetable.envs.rl.single_agent import (
    ILLEGAL_REWARD,
    MOST_DEALS,
    MOST_ILLEGAL_IN_A_ROW,
    SEEDS,
    check_seat,
)
from icetable.envs.vectorized.batch import MOST_GAMES, Batch
from icetable.envs.vectorized.search import search

Flags: TypeAlias = NDArray[np.bool_]
Policy: TypeAlias = Callable[[Observation, Flags], ArrayLike]
AnyVectorEnv: TypeAlias = VectorEnv[Any, Any, Any]

FOR_SINGLES: Final = ("render_mode", "max_episode_steps", "disable_env_checker")


def vector_env(
    single: Callable[..., Any],
    game: str,
    num_envs: int = 1,
    opponent: str | Policy = "medium",
    seat: int | None = 0,
    **keywords: object,
) -> AnyVectorEnv:
    """On a `Batch`, unless something needs whole states: flicks, pictures, or the opponent."""
    options = {key: value for key, value in keywords.items() if key not in FOR_SINGLES}
    start, num_envs = new_state(game, **options), whole_number("num_envs", num_envs, MOST_GAMES)
    has_batch = start.game.compiled_rules is not None and not any(map(keywords.get, FOR_SINGLES))
    if callable(opponent):
        if not has_batch:
            raise SetupError(
                f"a function as the opponent needs listed moves, and none of {listed(FOR_SINGLES)}"
            )
        return BatchEnv(game, num_envs, opponent, seat, options)
    name = bot_name(opponent)
    if has_batch and (start.players == 1 or name == "random" or names_a_search(name)):
        return BatchEnv(game, num_envs, name, seat, options)
    return SyncVectorEnv([partial(single, opponent=name, seat=seat, **keywords)] * num_envs)


class BatchEnv(AnyVectorEnv):
    """Each row is as a `GymnasiumEnv`. One that has ended starts again at the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int,
        opponent: str | Policy,
        seat: int | None,
        options: dict[str, object],
    ) -> None:
        self._start = new_state(game, **options)
        check_seat(seat, self._start.players)
        self.num_envs, self._opponent, self._wanted_seat = num_envs, opponent, seat
        encoder = encoder_for(self._start.game)
        self.single_observation_space = spaces.observation_space(encoder)
        self.single_action_space = spaces.action_space(encoder)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._batch: Batch | None = None
        self._rows, self._ids = np.arange(num_envs), encoder.ids
        self._seats, self._illegal_in_a_row = np.zeros((2, num_envs), np.int64)
        self._is_over = np.ones(num_envs, bool)

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """All chance follows from `np_random`."""
        if seed is not None and not isinstance(seed, int):
            seed = int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
        super().reset(seed=seed)
        self._batch = None
        states = [self._start] * self.num_envs
        batch = Batch.from_states(states, self._next_seed(), auto_reset=False)
        self._deal(batch, np.ones(self.num_envs, bool))
        self._is_over[:], self._batch = False, batch
        return batch.observations.copy(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if (batch := self._batch) is None:
            raise Error("no episodes are running: call reset()")
        chosen = batch.checked_actions(actions)
        for row in np.flatnonzero((chosen < 0) | (chosen >= self._ids)):
            raise MalformedMove(f"an action is from 0 to {self._ids - 1}, not {chosen[row]}")
        is_new, is_legal = self._is_over, batch.masks[self._rows, chosen]
        is_illegal, self._batch = ~is_legal & ~is_new, None  # and so it stays, if a policy raises
        payoffs = batch.step(chosen, is_legal & ~is_new)[0]
        payoffs += self._let_opponents_play(batch, ~is_new)
        self._deal(batch, is_new)
        self._illegal_in_a_row = (self._illegal_in_a_row + 1) * is_illegal
        terminated, truncated = batch.endings
        has_ended = terminated | truncated
        truncated |= self._illegal_in_a_row >= MOST_ILLEGAL_IN_A_ROW
        self._is_over, self._batch = terminated | truncated, batch
        seen, ended = batch.observations.copy(), np.flatnonzero(has_ended)
        seen[ended] = batch.last_observations[ended, self._seats[ended]]
        rewards = np.where(
            is_illegal, ILLEGAL_REWARD, payoffs[self._rows, self._seats].astype(float)
        )
        info = self._info()
        if is_illegal.any():
            info |= {"illegal": is_illegal, "_illegal": is_illegal.copy()}
        return seen, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        if self._batch is None:
            raise Error("no episodes are running: call reset()")
        masks = self._batch.masks.copy()
        masks[self._is_over] = False
        return masks

    def _deal(self, batch: Batch, where: Flags) -> None:
        """An opponent can end a game before the learner has moved. That one is dealt again."""
        drawn = self.np_random.integers(self._start.players, size=where.sum())
        self._seats[where] = drawn if self._wanted_seat is None else self._wanted_seat
        self._illegal_in_a_row[where] = 0
        for _ in range(MOST_DEALS):
            if not where.any():
                return
            batch.reset(where)
            self._let_opponents_play(batch, where)
            where = where & (batch.to_move == OVER)
        raise SetupError(f"{MOST_DEALS} games in a row ended before the learner had a move")

    def _let_opponents_play(self, batch: Batch, where: Flags) -> NDArray[np.float32]:
        payoffs = np.zeros((self.num_envs, self._start.players), np.float32)
        actions = np.zeros(self.num_envs, np.int64)
        while (where := where & ((seats := batch.to_move) != OVER) & (seats != self._seats)).any():
            rows = np.flatnonzero(where)
            chosen = np.asarray(self._opponents_actions(batch, rows))
            if chosen.shape != rows.shape or chosen.dtype.kind not in "iu":
                found = f"{chosen.dtype.name} in the shape {chosen.shape}"
                raise MalformedMove(f"the opponent must give {len(rows)} action ids, not {found}")
            actions[rows] = chosen
            try:
                payoffs += batch.step(actions, where)[0]
            except IllegalMove as refusal:
                raise IllegalMove(f"the opponent chose a bad action: {refusal}") from None
        return payoffs

    def _opponents_actions(self, batch: Batch, rows: NDArray[np.intp]) -> ArrayLike:
        if callable(self._opponent):
            return self._opponent(batch.observations[rows], batch.masks[rows])
        if self._opponent == "random":
            return random_actions(batch.masks[rows], self.np_random)
        found = search(batch[rows], None, simulations_in(self._opponent), self._next_seed())
        return np.asarray((found.visits + self.np_random.random(found.visits.shape)).argmax(axis=1))

    def _next_seed(self) -> int:
        return int(self.np_random.integers(SEEDS))

    def _info(self) -> dict[str, Any]:
        given = {"action_mask": self.action_masks().view(np.int8), "seat": self._seats.copy()}
        return given | {f"_{key}": np.ones(self.num_envs, bool) for key in given}


def random_actions(masks: Flags, random: np.random.Generator) -> NDArray[np.intp]:
    """One of each row's legal ids."""
    legal, (games, ids) = np.flatnonzero(masks), masks.shape
    starts = np.searchsorted(legal, np.arange(games + 1) * ids)
    return np.asarray(legal[starts[:-1] + random.integers(np.diff(starts))] % ids)
