"""The AEC environments: PettingZoo's own suites, and how an episode ends."""

from functools import partial

import numpy as np
import pytest
from pettingzoo import test as suites

import icetable
from icetable import envs
from tests.support.env_runs import EXAMPLES, OURS, aec_steps, first

pytestmark = pytest.mark.usefixtures("example_games")

TABLES = [
    *((game, {}) for game in [*OURS, *EXAMPLES]),
    ("icedice", {"players": 4, "max_turns": 5}),
    ("snowman", {"players": 3}),
    ("blackice", {"locks": 6, "colors": 8}),
    ("icepack", {"players": 2, "goals": "1-0-0,1-0-0"}),
    ("icecool", {"players": 4, "max_flicks": 6}),
]


@pytest.mark.filterwarnings("ignore:Action space for each agent probably")  # ICECOOL2's is a pair
@pytest.mark.filterwarnings("ignore:Observation numpy array is all zeros")  # an empty Connect Four
@pytest.mark.parametrize(("game", "options"), TABLES)
def test_it_passes_the_api_seed_and_render_tests(game, options):
    make = partial(envs.pettingzoo_env, game, **options)
    suites.api_test(make(), num_cycles=100)
    suites.seed_test(make, num_cycles=30)
    suites.render_test(make)


def endings(env):
    """Each agent's reward, termination and truncation at the end of a random game."""
    env.reset(seed=1)
    return [step[3:6] for step in aec_steps(env) if step[4] or step[5]]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("icedice", {"players": 3, "trees": 1}),
        ("icepack", {"turns": 5}),
        ("icecool", {"max_flicks": 3}),
    ],
)
def test_an_end_by_the_rules_is_a_termination_that_pays_the_returns(game, options):
    env = envs.pettingzoo_env(game, **options)
    paid = endings(env)
    returns = icetable.replay(env.record()).returns
    assert any(returns)
    assert paid == [(reward, True, False) for reward in returns]


@pytest.mark.parametrize("game", ["icedice", "snowman", "blackice", "pig"])
def test_a_turn_cap_is_a_truncation(game):
    assert endings(envs.pettingzoo_env(game, max_turns=1)) == [(0, False, True)] * 2


def test_an_endless_ice_pack_is_truncated_after_a_thousand_turns_each():
    env = envs.pettingzoo_env("icepack", players=2, turns=0)
    env.reset(seed=0)
    while not env.truncations["player_0"]:
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])  # skips every pattern
    assert sum(step.startswith("drop") for step in env.game_state.history) == 2000
    seen, *rest = env.last()
    assert rest == [0, False, True, {}]
    assert not seen["action_mask"].any()


def test_a_seed_gives_the_dice_of_a_match_and_later_games_follow_from_it():
    def two_games(env):
        env.reset(seed=7)
        first(30, aec_steps(env))
        played = env.game_state
        env.reset()
        first(30, aec_steps(env))
        return played, env.game_state.history

    (played, second), (_, again) = (two_games(envs.pettingzoo_env("icedice")) for _ in range(2))
    match = icetable.Match("icedice", seed=7)
    while len(match.state.history) < len(played.history):
        match.play(played.history[len(match.state.history)])
    assert match.state.history == played.history != second == again


def test_only_the_agent_to_move_has_actions_and_what_it_is_given_is_its_own():
    env = envs.pettingzoo_env("snowman")
    env.reset(seed=0)
    assert not env.observe("player_1")["action_mask"].any()
    for array in env.observe("player_0").values():
        array[:] = 0
    env.game_state.play("resign 1")
    assert all(array.any() for array in env.observe("player_0").values())
    assert env.game_state.to_move == 0
    with pytest.raises(icetable.Error, match="agents are player_0 and player_1"):
        env.observe("player_2")


@pytest.mark.parametrize("action", [None, -1, 7, 10**30, 1.0, "1", [1], np.array([1, 2])])
def test_an_action_outside_the_space_is_malformed(action):
    env = envs.pettingzoo_env("connect_four")
    with pytest.raises(icetable.MalformedMove, match="a whole number from 0 to 6"):
        env.step(action)
    assert env.game_state.history == []


@pytest.mark.parametrize(
    "action", [1, (1,), (1.0, [0] * 4), (1, [0] * 3), (1, [0, 0, 0, 1.1]), (1, [np.nan] * 4)]
)
def test_controls_outside_the_space_are_malformed(action):
    with pytest.raises(icetable.MalformedMove, match="and 4 controls from -1 to 1"):
        envs.pettingzoo_env("icecool").step(action)


def test_after_the_end_agents_may_only_leave():
    env = envs.pettingzoo_env("connect_four")
    for column in [0, 1, 0, 1, 0, 1, 0]:
        env.step(column)
    with pytest.raises(icetable.IllegalMove, match="the action is None"):
        env.step(0)
    assert [step[3] for step in aec_steps(env)] == [1, -1]
    with pytest.raises(icetable.IllegalMove, match="call reset"):
        env.step(None)
