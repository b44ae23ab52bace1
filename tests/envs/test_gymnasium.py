"""The Gymnasium environments: its own checker, the bots in the other seats, and the penalty."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import icetable
from icetable import envs
from tests.support.env_runs import EXAMPLES, OURS, first, gymnasium_steps

pytestmark = pytest.mark.usefixtures("example_games")


@pytest.mark.parametrize("game", [*OURS, *EXAMPLES])
def test_it_passes_check_env(game):
    check_env(envs.gymnasium_env(game, opponent="easy"))


@pytest.mark.parametrize("game", OURS)
def test_it_is_registered_with_its_version_and_runs_as_a_vector(game):
    name = f"icetable/{game}-v{envs.encoding_version(game)}"
    tables = gymnasium.make_vec(name, 2, opponent="random", players=2, seat=1)
    _, info = tables.reset(seed=0)
    assert info["seat"].tolist() == [1, 1]
    seen, *_ = tables.step(tables.action_space.sample())
    assert seen in tables.observation_space


def test_the_learner_gets_its_own_seats_view_and_return_wherever_it_sits():
    env = envs.gymnasium_env("icedice", "random", seat=None, players=3, trees=1)
    env.reset(seed=0)
    paid = set()
    for _, (seen, _, seat, reward, terminated, _) in zip(
        range(900), gymnasium_steps(env), strict=False
    ):
        state = env.game_state
        assert seen == envs.observation(state, seat).tolist()
        assert (reward, state.to_move) == (state.returns[seat], None if terminated else seat)
        paid |= {(seat, reward)} if terminated else set()
    assert {seat for seat, _ in paid} == {0, 1, 2}
    assert {reward for _, reward in paid} == {1, -0.5}


def test_the_opponent_plays_at_its_level():
    def wins(opponent):
        env = envs.gymnasium_env("connect_four", opponent)
        env.reset(seed=0)
        return sum(step[3] == 1 for step in first(150, gymnasium_steps(env)))

    assert wins("medium") == 0 < wins("random")


def test_a_turn_cap_is_a_truncation():
    env = envs.gymnasium_env("snowman", "random", max_turns=2)
    env.reset(seed=0)
    assert next(step[3:] for step in gymnasium_steps(env) if any(step[4:])) == (0, False, True)


def test_an_illegal_action_costs_a_tenth_and_a_hundred_in_a_row_truncate():
    env = envs.gymnasium_env("icedice", "random")
    start, _ = env.reset(seed=0)
    record, stop = env.record(), envs.move_to_action(env.game_state, "stop")
    for count in range(1, 101):
        seen, *outcome, info = env.step(stop)
        assert outcome == [-0.1, False, count == 100]
        assert "cannot play 'stop'" in info["illegal"]
    assert np.array_equal(seen, start)
    assert env.record() == record
    with pytest.raises(icetable.Error, match="call reset"):
        env.step(stop)


def test_a_legal_action_starts_that_count_again():
    env = envs.gymnasium_env("snowman", "random")
    env.reset(seed=0)
    for _ in range(2):
        assert not any(env.step(env.action_masks().argmin())[3] for _ in range(99))
        assert "illegal" not in env.step(env.action_masks().argmax())[4]


def test_an_action_outside_the_space_raises():
    env = envs.gymnasium_env("icedice", "random")
    env.reset(seed=0)
    with pytest.raises(icetable.MalformedMove):
        env.step(env.action_space.n)


def test_a_seat_that_never_gets_a_move_is_refused():
    with pytest.raises(icetable.Error, match="ended before seat 1 had a move"):
        envs.gymnasium_env("icedice", "random", seat=1, max_turns=1).reset()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"opponent": "best"}, "unknown bot level"),
        ({"seat": 2}, "the seat must be 0, 1 or None"),
        ({"render_mode": "video"}, "render_mode must be 'ansi', 'human', 'rgb_array' or None"),
        ({"player": 2}, "did you mean 'players'"),
    ],
)
def test_a_wrong_argument_is_named(given, cause):
    with pytest.raises(icetable.Error, match=cause):
        envs.gymnasium_env("icedice", **given)


def records_of_three_episodes(env, seed=None):
    env.reset(seed=seed)
    return first(3, (env.record() for *_, ended, cut in gymnasium_steps(env) if ended or cut))


@pytest.mark.parametrize("is_read_first", [False, True])
def test_np_random_seed_replays_an_unseeded_run(is_read_first):
    env = envs.gymnasium_env("icedice", "random", seat=None, max_turns=6)
    seed = env.np_random_seed if is_read_first else None
    unseeded = records_of_three_episodes(env)
    assert len(set(unseeded)) == 3
    assert records_of_three_episodes(env, seed or env.np_random_seed) == unseeded


def test_a_generator_that_is_assigned_drives_the_dice_and_the_bots():
    env, runs = envs.gymnasium_env("icedice", "random", max_turns=6), []
    for seed in (1, 2, 1):
        env.np_random = np.random.default_rng(seed)
        runs.append(records_of_three_episodes(env))
    assert runs[0] == runs[2] != runs[1]
