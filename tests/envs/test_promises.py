"""What the peers' suites do not check: masks, copies, repeats, secrets and missing extras."""

import copy
import os
import pickle
from contextlib import suppress
from itertools import islice
from random import Random

import numpy as np
import pytest

import icetable
from icetable import envs
from icetable.core.resampling import resampled
from tests.support import env_runs, play, python
from tests.support.env_runs import OURS, aec_steps, first, gymnasium_steps

TABLES = {
    "icedice": {"players": 3, "max_turns": 30},
    "snowman": {"players": 4, "max_turns": 16},
    "blackice": {"max_turns": 12},
    "icepack": {"players": 2, "turns": 8},
    "icecool": {"players": 3, "max_flicks": 5},
}


@pytest.mark.parametrize("game", OURS)
def test_at_every_step_the_mask_is_exactly_the_actions_that_are_accepted(game):
    env, random = envs.pettingzoo_env(game, **TABLES[game]), Random(0)
    env.reset(seed=0)
    for agent, _, mask, *_ in aec_steps(env):
        record, space = env.record(), env.action_space(agent)
        accepted = [0] * len(mask)
        for number, is_legal in enumerate(mask):
            # Spaces are slow to copy, and a step leaves them alone.
            trial = copy.deepcopy(env, shared_spaces(env)) if is_legal else env
            with suppress(icetable.IllegalMove):
                trial.step(env_runs.action_with(space, number, random))
                accepted[number] = 1
        assert accepted == mask
        assert env.record() == record
        state = env.game_state
        listed = {
            envs.action_to_move(state, env_runs.action_with(space, n, random))
            for n in np.flatnonzero(mask)
        }
        assert set(state.legal_moves()) <= listed
        assert len(listed) == len(state.legal_moves()) + state.is_open
        for move in listed:
            state.read_choice(move)


def shared_spaces(env):
    return {id(spaces): spaces for spaces in (env.action_spaces, env.observation_spaces)}


@pytest.mark.parametrize("game", OURS)
@pytest.mark.parametrize("kind", ["pettingzoo", "gymnasium"])
def test_a_copy_or_pickle_in_mid_game_goes_on_identically(game, kind):
    if kind == "pettingzoo":
        env, steps = envs.pettingzoo_env(game), aec_steps
    else:
        env, steps = envs.gymnasium_env(game, "random", seat=None), gymnasium_steps
    env.reset(seed=2)
    first(4, steps(env))
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), copy.copy(env)]
    original = first(60, steps(env))
    assert [first(60, steps(twin)) for twin in twins] == [original] * 3


@pytest.mark.slow
def test_one_seed_gives_one_run_under_any_hash_seed_and_thread_count():
    other = 1 if os.environ.get("PYTHONHASHSEED") != "1" else 2
    threads = {"NUMBA_NUM_THREADS": 1, "OMP_NUM_THREADS": 1}
    result = python("-m", env_runs.__name__, PYTHONHASHSEED=other, **threads)
    assert (result.stdout.strip(), result.stderr) == (env_runs.digest(), "")


@pytest.mark.usefixtures("example_games")
@pytest.mark.slow
def test_a_pickle_of_a_registered_game_goes_on_in_another_process(tmp_path):
    env = envs.pettingzoo_env("pig")
    env.reset(seed=1)
    (saved := tmp_path / "env").write_bytes(pickle.dumps(env))
    script = (
        "import pickle, sys; env = pickle.load(open(sys.argv[1], 'rb'));"
        "from tests.support.env_runs import aec_steps; print(list(aec_steps(env)))"
    )
    assert python("-c", script, saved).stdout == f"{list(aec_steps(env))}\n"


def seat_at(env, state):
    env._episodes.state = state.copy()
    env._episodes._resolve_chance()
    env._seat_agents()
    return env


def told(env, agent):
    seen = {name: array.tolist() for name, array in env.observe(agent).items()}
    return seen, env.infos[agent], env.rewards[agent], env.agent_selection


@pytest.mark.parametrize("game", ["blackice", "icecool"])
def test_no_observation_mask_or_info_depends_on_an_unseen_secret(game):
    real, other = (envs.pettingzoo_env(game, **TABLES[game]) for _ in range(2))
    random, noticed = Random(0), 0
    for seed in range(3):
        real.reset(seed=seed)
        for _ in aec_steps(real, seed):
            if (state := real.game_state).to_move is None:
                break
            seat = random.randrange(state.players)
            seat_at(other, resampled(state, seat, random))
            assert told(other, f"player_{seat}") == told(real, f"player_{seat}")
            noticed += any(told(other, agent) != told(real, agent) for agent in real.agents)
    assert noticed > 5  # by the seats that did see those secrets


def test_a_learner_is_told_the_same_in_twin_games_even_by_a_refusal():
    def all_told(secret):
        env = envs.gymnasium_env("blackice", "random")
        env.reset(seed=0)
        steps = f"hid red; hid green; hid {secret}; rolled peek set wild; peek 1"
        env._episodes.state = play(icetable.new_state("blackice"), steps)
        env._episodes._resolve_chance()
        illegal = np.flatnonzero(~env.action_masks())[::9][:90]
        answers = [*map(env.step, illegal), env.step(envs.move_to_action(env.game_state, "peek 2"))]
        return [
            (seen.tolist(), *rest, info.pop("action_mask").tolist(), info)
            for seen, *rest, info in answers
        ]

    assert all_told("blue") == all_told("red")


@pytest.mark.slow
def test_a_missing_extra_is_named_in_one_line():
    script = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None, pyspiel=None)
import icetable
from icetable import envs
for make in envs.pettingzoo_env, envs.gymnasium_env, envs.openspiel_game:
    try:
        make("icedice")
    except icetable.Error as error:
        print(error)
print(envs.encoding_version("icedice"))
"""
    *refusals, version = python("-c", script).stdout.splitlines()
    assert [line.split("'")[1] for line in refusals] == ["rl", "rl", "openspiel"]
    assert version == "1"


@pytest.mark.parametrize("make", [envs.pettingzoo_env, envs.gymnasium_env])
def test_copies_of_an_environment_that_was_never_seeded_roll_their_own_dice(make):
    original = make("icepack")
    twins = [copy.deepcopy(original), copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
    for env in (original, *twins):
        env.reset()
    assert len({env.record() for env in (original, *twins)}) == 4


@pytest.mark.parametrize("game", OURS)
def test_pictures_have_one_size_show_the_board_and_change_with_it(game):
    env = envs.pettingzoo_env(game, render_mode="rgb_array")
    env.reset(seed=0)
    frames = [env.render() for _ in islice(aec_steps(env), 6)]
    assert {(frame.shape[2], frame.dtype.name) for frame in frames} == {(3, "uint8")}
    assert len({frame.shape for frame in frames}) == 1
    assert len({frame.tobytes() for frame in frames}) >= 3
    assert 0.005 < (frames[-1] != frames[-1][0, 0]).any(axis=2).mean() < 0.5


@pytest.mark.parametrize("game", OURS)
def test_pettingzoos_state_is_every_seats_observation(game):
    env = envs.pettingzoo_env(game, **TABLES[game])
    env.reset(seed=0)
    for _ in islice(aec_steps(env), 10):
        assert env.state() in env.state_space
        seen = [env.observe(agent)["observation"] for agent in env.possible_agents]
        assert np.array_equal(env.state(), np.concatenate(seen))


def test_no_array_changes_after_it_was_returned_but_a_batchs_views():
    batch = envs.Batch("icedice", size=16, seed=0, trees=1, max_turns=8)
    aec, solo = envs.pettingzoo_env("icedice"), envs.gymnasium_env("icedice", "random")
    aec.reset(seed=0)
    solo.reset(seed=0)
    kept = []
    for _ in range(40):
        arrays = [*batch.step(batch.masks.argmax(axis=1)), batch.to_move]
        seen = aec.last()[0]
        aec.step(seen["action_mask"].argmax())
        observation, *_, info = solo.step(solo.action_masks().argmax())
        arrays += [*seen.values(), aec.state(), observation, info["action_mask"]]
        kept += [(array, array.copy()) for array in arrays]
    assert all(np.array_equal(array, as_it_was) for array, as_it_was in kept)
