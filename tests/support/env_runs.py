"""Seeded random play through the environments. As a script, it prints a digest of such runs."""

from hashlib import sha256
from importlib.util import find_spec
from itertools import islice
from random import Random

import numpy as np

from icetable import envs
from icetable.core.registry import game_names

OURS = game_names()
TURN_BASED = [game for game in OURS if game != "icecool"]
EXAMPLES = ["pig", "connect_four"]


def action_with(space, number, random):
    is_plain = hasattr(space, "n")
    return number if is_plain else (number, [random.uniform(-1, 1) for _ in range(4)])


def any_action(space, mask, random):
    return action_with(space, random.choice(np.flatnonzero(mask).tolist()), random)


def aec_steps(env, seed=0):
    """Each agent's `last()`, before it acts, to the end of the episode."""
    random = Random(seed)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        mask = seen["action_mask"]
        yield (
            agent,
            seen["observation"].tolist(),
            mask.tolist(),
            reward,
            terminated,
            truncated,
            info,
        )
        is_over = terminated or truncated
        env.step(None if is_over else any_action(env.action_space(agent), mask, random))


def gymnasium_steps(env, seed=0):
    """The same for Gymnasium, one episode after another."""
    random = Random(seed)
    while True:
        seen, *outcome, info = env.step(any_action(env.action_space, env.action_masks(), random))
        yield seen.tolist(), info["action_mask"].tolist(), info["seat"], *outcome
        if any(outcome[1:]):
            env.reset()


def openspiel_states(game, seed=0):
    """One state, after each step of a game."""
    state, random = game.new_initial_state(), Random(seed)
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        yield state


def first(count, steps):
    return list(islice(steps, count))


def digest():
    runs = []
    for game in OURS:
        aec, solo = envs.pettingzoo_env(game), envs.gymnasium_env(game, "random", seat=None)
        aec.reset(seed=3)
        solo.reset(seed=3)
        runs += first(100, aec_steps(aec)), first(100, gymnasium_steps(solo))
    for game in TURN_BASED if find_spec("pyspiel") else ():
        state = first(40, openspiel_states(envs.openspiel_game(game)))[-1]
        twin = state.resample_from_infostate(0, lambda: 0.5)
        runs += state.history(), state.information_state_string(0), twin.history()
    return sha256(repr(runs).encode()).hexdigest()


if __name__ == "__main__":
    print(digest())
