import gymnasium
import numpy as np
import pytest

import icetable
from icetable import envs
from icetable.envs.rl.vector_env import BatchEnv, random_actions
from tests.support import play

pytestmark = pytest.mark.usefixtures("example_games")


def leftmost(observations, masks):
    return masks.argmax(axis=1)


def run(env, seed, steps):
    random, (_, info) = np.random.default_rng(0), env.reset(seed=seed)
    for _ in range(steps):
        masks = info["action_mask"] | ~info["action_mask"].any(axis=1, keepdims=True)
        *results, info = env.step(random_actions(masks, random))
        yield *results, info["seat"]


def test_a_row_shows_the_learners_seat_pays_it_and_starts_again_at_the_next_step():
    env = envs.gymnasium_vector_env("connect_four", 2, leftmost, seat=1)
    first, info = env.reset(seed=0)
    assert (first[:, 1, 5, 0].tolist(), info["seat"].tolist()) == ([1, 1], [1, 1])
    for _ in range(3):
        seen, rewards, terminated, truncated, info = env.step([3, 0])
    lost = play(icetable.new_state("connect_four"), "drop 1; drop 4;" * 3 + "drop 1")
    assert np.array_equal(seen[0], envs.observation(lost, 1))
    assert (rewards.tolist(), terminated.tolist(), truncated.any()) == (
        [-1, 0],
        [True, False],
        False,
    )
    assert info["action_mask"].sum(axis=1).tolist() == [0, 6]
    seen, rewards, terminated, _, info = env.step([0, 0])
    assert np.array_equal(seen[0], first[0])
    assert (rewards.tolist(), info["illegal"].tolist()) == ([0, -0.1], [False, True])
    assert not terminated.any()


def test_a_hundred_masked_actions_in_a_row_truncate():
    env = envs.gymnasium_vector_env("icedice", 1)
    masked = env.reset(seed=0)[1]["action_mask"].argmin(axis=1)
    assert [bool(env.step(masked)[3][0]) for _ in range(101)] == [False] * 99 + [True, False]


@pytest.mark.parametrize("opponent", ["random", "mcts:30"])
def test_a_seed_repeats_and_a_search_beats_a_random_learner(opponent):
    env = envs.gymnasium_vector_env("connect_four", 32, opponent, seat=None)
    runs = [[np.concatenate(step, axis=None) for step in run(env, seed, 5)] for seed in (1, 1, 2)]
    assert (np.array_equal(runs[0], runs[1]), np.array_equal(runs[0], runs[2])) == (True, False)
    seen, rewards, terminated, _, seats = map(np.array, zip(*run(env, 1, 200), strict=True))
    assert all(map(env.observation_space.contains, seen))
    assert (set(seats.ravel()), rewards[~terminated].any()) == ({0, 1}, False)
    assert rewards[terminated].mean() == pytest.approx(
        0 if opponent == "random" else -0.9, abs=0.15
    )


@pytest.mark.slow
def test_make_vec_takes_a_batch_unless_the_opponent_needs_whole_states():
    fast = gymnasium.make_vec("icetable/icedice-v1", 4, opponent="random", players=3, max_turns=5)
    counted = gymnasium.wrappers.vector.RecordEpisodeStatistics(fast)
    assert isinstance(fast, BatchEnv)
    assert (
        sum(truncated.sum() for _, _, _, truncated, _ in run(counted, 0, 30))
        == counted.episode_count
        > 8
    )
    assert isinstance(gymnasium.make_vec("icetable/icedice-v1", 2), gymnasium.vector.SyncVectorEnv)


def test_make_vec_takes_a_list_of_seeds_and_a_time_limit():
    name = envs.gymnasium_env("pig").spec.id
    for more in ({}, {"max_episode_steps": 1}):
        env = gymnasium.make_vec(name, 2, opponent="random", **more)
        env.reset(seed=[1, 2])
        _, _, _, truncated, info = env.step([1, 1])
        assert (truncated.tolist(), "illegal" in info) == ([bool(more)] * 2, False)


def test_bad_input_is_refused_with_the_cause():
    env = envs.gymnasium_vector_env("connect_four", 2)
    with pytest.raises(icetable.Error, match="call reset"):
        env.step([0, 0])
    env.reset()
    for call, cause in [
        (lambda: env.step([0, 7]), "from 0 to 6, not 7"),
        (lambda: env.step([0]), "one action for each game"),
        (lambda: envs.gymnasium_vector_env("pig", 0), "num_envs must be"),
        (lambda: envs.gymnasium_vector_env("pig", 2, seat=2), "the seat must be"),
        (lambda: envs.gymnasium_vector_env("pig", 2, lambda *_: 0, seat=1).reset(), "2 action ids"),
        (
            lambda: envs.gymnasium_vector_env("pig", 1, lambda *_: [5], seat=1).reset(),
            "opponent chose",
        ),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            call()
    assert env.step([0, 0])[0].sum() == 4
