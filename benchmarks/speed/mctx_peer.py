"""`envs.search` and mctx on pgx, with one small network, from the same openings of Connect Four."""

import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import mctx
import numpy as np
import pgx

import icetable
from benchmarks.speed.timing import Race, timed
from icetable import envs

ROOTS = 256
SIMULATIONS = 200
OPENING_MOVES = 6  # too few to win
INPUTS, HIDDEN, COLUMNS = 84, 128, 7


def network(numbers: Any) -> Callable[[Any], tuple[Any, Any]]:
    """Logits and the mover's value, in NumPy or in JAX."""
    random, shapes = np.random.default_rng(0), ((INPUTS, HIDDEN), (HIDDEN, COLUMNS + 1))
    first, second = (numbers.asarray(random.normal(0, s[0] ** -0.5, s), np.float32) for s in shapes)

    def forward(planes: Any) -> tuple[Any, Any]:
        out = numbers.maximum(planes.reshape(-1, INPUTS).astype(np.float32) @ first, 0) @ second
        return out[:, :COLUMNS], numbers.tanh(out[:, COLUMNS])

    return forward


class Evaluator:
    def __init__(self) -> None:
        self.forward, self.seconds, self.search_seconds = network(np), 0.0, 0.0

    def __call__(self, observations: Any, masks: Any) -> tuple[Any, Any]:
        began = time.process_time()
        logits, values = self.forward(observations)
        answer = np.exp(logits), np.stack([values, -values], axis=1)
        self.seconds += time.process_time() - began
        return answer


def mctx_race(evaluate: Evaluator) -> Race:
    openings = np.random.default_rng(0).integers(COLUMNS, size=(OPENING_MOVES, ROOTS))
    states = [icetable.new_state("connect_four") for _ in range(ROOTS)]
    env, key, forward = pgx.make("connect_four"), jax.random.PRNGKey(0), network(jnp)
    step, roots = jax.vmap(env.step), jax.vmap(env.init)(jax.random.split(key, ROOTS))
    for columns in openings:
        roots = step(roots, columns)
        for state, column in zip(states, columns, strict=True):
            state.play(f"drop {column + 1}")

    def judged(state: Any) -> tuple[Any, Any]:
        logits, values = forward(jnp.moveaxis(state.observation, -1, 1))
        lowest = jnp.finfo(logits.dtype).min
        return jnp.where(state.legal_action_mask, logits, lowest), values * ~state.terminated

    def expand(_weights: Any, _key: Any, actions: Any, before: Any) -> Any:
        after = step(before, actions)
        rewards = after.rewards[jnp.arange(ROOTS), before.current_player]
        logits, values = judged(after)
        discounts = jnp.where(after.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(
            reward=rewards, discount=discounts, prior_logits=logits, value=values
        ), after

    def search(state: Any) -> Any:
        logits, values = judged(state)
        root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=state)
        illegal = ~state.legal_action_mask
        return mctx.muzero_policy((), key, root, expand, SIMULATIONS, illegal).action_weights

    def ours() -> tuple[int, float]:
        units, seconds = timed(
            lambda: envs.search(states, evaluate, SIMULATIONS), ROOTS * SIMULATIONS
        )
        evaluate.search_seconds += seconds
        return units, seconds

    theirs = jax.jit(search)
    envs.search(states, Evaluator(), 1)  # so that compiling is no part of the network's share
    return Race(
        "Connect Four, search with a network",
        ours,
        "mctx's `muzero_policy` on pgx",
        lambda: timed(lambda: jax.block_until_ready(theirs(roots)), ROOTS * SIMULATIONS),
    )
