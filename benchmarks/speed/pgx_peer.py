"""pgx's Connect Four and ours, replaying the same moves in a batch."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import pgx
from pgx.experimental import auto_reset

from benchmarks.speed.batches import SIZE
from benchmarks.speed.timing import Race, timed
from icetable.envs import Batch
from icetable.envs.rl.vector_env import random_actions

STEPS = 200


def pgx_races() -> list[Race]:
    """Against pgx's own way to start a game again, and against the fastest way that we found."""
    env, keys = pgx.make("connect_four"), jax.random.split(jax.random.PRNGKey(0), SIZE)
    blank, reset_and_step = env.init(keys[0]), jax.vmap(auto_reset(env.step, env.init))

    def step_or_start(state: Any, action: Any) -> Any:
        after = env.step(state.replace(terminated=jnp.bool_(False)), action)
        chosen = jax.tree.map(lambda new, old: jnp.where(after.terminated, new, old), blank, after)
        return chosen.replace(terminated=after.terminated, rewards=after.rewards)

    start = jax.jit(jax.vmap(env.init))
    return [
        race("pgx, `auto_reset`", lambda: start(keys), lambda s, a: reset_and_step(s, a, keys)),
        race("pgx, with a reset tuned by us", lambda: start(keys), jax.vmap(step_or_start)),
    ]


def race(peer: str, start: Callable[[], Any], plain_step: Callable[[Any, Any], Any]) -> Race:
    step = jax.jit(plain_step, donate_argnums=0)
    actions = agreed_actions(start(), step)
    on_device = list(map(jnp.asarray, actions))

    def ours() -> tuple[int, float]:
        batch = Batch("connect_four", SIZE, threads=1)
        return timed(lambda: [batch.step(each) for each in actions], SIZE * STEPS)

    def theirs() -> tuple[int, float]:
        state = jax.block_until_ready(start())
        return timed(lambda: jax.block_until_ready(reduce(step, on_device, state)), SIZE * STEPS)

    return Race("Connect Four, batch of 1,024", ours, peer, theirs)


def agreed_actions(state: Any, step: Callable[[Any, Any], Any]) -> list[Any]:
    """Random moves, under which both sides are seen to give the same answers."""
    batch, random, actions = Batch("connect_four", SIZE), np.random.default_rng(0), []
    for _ in range(STEPS):
        actions.append(random_actions(batch.masks, random))
        rewards, terminated, _ = batch.step(actions[-1])
        state = step(state, jnp.asarray(actions[-1]))
        assert np.array_equal(np.moveaxis(batch.observations, 1, -1), state.observation)
        assert np.array_equal(batch.masks, state.legal_action_mask)
        assert np.array_equal(terminated, state.terminated)
        assert np.array_equal(np.sort(rewards), np.sort(state.rewards))  # pgx shuffles the seats
    return actions
