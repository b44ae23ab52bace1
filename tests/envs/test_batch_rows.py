"""Batches that start from states, are picked by rows, or leave chance and endings to the caller."""

import pickle

import numpy as np
import pytest

import icetable
from icetable import envs
from icetable.envs.rl.vector_env import random_actions
from tests.support import play

pytestmark = pytest.mark.usefixtures("example_games")

OVER = -2
ROLL, STOP = 0, 1


def pigs(*lines, **options):
    return [play(icetable.new_state("pig", **options), line) for line in lines]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pig", {"players": 3, "target": 20, "max_turns": 9}),
        pytest.param("blackice", {"max_turns": 5}, marks=pytest.mark.slow),
        pytest.param("icepack", {"players": 2, "turns": 3}, marks=pytest.mark.slow),
    ],
)
def test_with_chance_and_endings_left_to_the_caller_each_row_is_a_state(game, options):
    states, random = (
        [icetable.new_state(game, **options) for _ in range(8)],
        np.random.default_rng(0),
    )
    batch = envs.Batch.from_states(states, auto_reset=False, roll_chance=False)
    outcomes, paid = batch.outcomes, 0
    while (batch.to_move != OVER).any():
        actions, chances = np.full(len(states), 99_999), batch.chances()
        for row, state in enumerate(states):
            assert batch.to_move[row] == (OVER if state.to_move is None else state.to_move)
            assert np.array_equal(batch.masks[row], envs.action_mask(state))
            odds = {outcomes[each]: chances[row, each] for each in np.flatnonzero(chances[row])}
            assert odds == pytest.approx(state.chances())
            if odds:
                actions[row] = random.choice(len(outcomes), p=chances[row])
                state.play(outcomes[actions[row]])
            elif state.to_move is not None:
                assert np.array_equal(
                    batch.observations[row], envs.observation(state, state.to_move)
                )
                actions[row] = random.choice(np.flatnonzero(batch.masks[row]))
                state.play(envs.action_to_move(state, actions[row]))
        rewards, terminated, truncated = batch.step(actions)
        paid += rewards
        assert (terminated ^ truncated).tolist() == [state.to_move is None for state in states]
    assert np.allclose(paid, [state.returns for state in states])
    assert np.array_equal(batch.last_observations[:, 1], [envs.observation(s, 1) for s in states])


def test_a_batch_goes_on_from_its_states_and_then_starts_new_games():
    states = pigs("roll; rolled 6; roll; rolled 5", "roll; rolled 1", "roll", target=10)
    batch = envs.Batch.from_states(states)
    assert np.array_equal(
        batch.observations[:2], [envs.observation(s, s.to_move) for s in states[:2]]
    )
    assert batch.to_move[2] in (0, 1)
    rewards, terminated, _ = batch.step([STOP] * 3)
    assert (rewards[0].tolist(), terminated.tolist()) == ([1, -1], [True, False, False])
    assert np.array_equal(batch.observations[0], envs.observation(*pigs("", target=10), 0))
    assert [len(state.history) for state in states] == [4, 2, 1]


def test_only_the_rows_that_are_named_step_or_start_again():
    batch = envs.Batch.from_states(pigs("roll; rolled 6", "roll; rolled 6"))
    before = batch.observations.copy()
    batch.step([STOP, -5], where=[True, False])
    assert (batch.to_move.tolist(), np.array_equal(batch.observations[1], before[1])) == (
        [1, 0],
        True,
    )
    batch.reset([False, True])
    assert (batch.to_move.tolist(), batch.observations[1, 1]) == ([1, 0], 0)
    with pytest.raises(icetable.IllegalMove, match="True or False for each game"):
        batch.step([STOP, STOP], where=[0, 1])


def test_picked_rows_go_on_as_the_originals_do_and_their_repeats_roll_other_dice():
    batch, random = envs.Batch("icedice", size=6, seed=0), np.random.default_rng(0)
    picked, start = batch[[4, 1, -2, 4]], batch.observations.copy()
    assert np.array_equal(picked.observations, start[[4, 1, 4, 4]])
    for _ in range(30):
        picked.step(picked.masks.argmax(axis=1))
    assert np.array_equal(batch.observations, start)
    for _ in range(30):
        batch.step(batch.masks.argmax(axis=1))
    assert np.array_equal(picked.observations[:2], batch.observations[[4, 1]])
    assert len(np.unique(picked.observations, axis=0)) == 4
    assert [len(batch[rows]) for rows in (3, slice(1, 5), np.arange(6) > 0)] == [1, 4, 5]
    batch[::2].step(random_actions(batch.masks[::2], random))


@pytest.mark.parametrize("rows", [6, [0, -7], [], slice(0), [[0]], [0.5], "a", [True], None])
def test_rows_that_are_not_there_are_refused(rows):
    with pytest.raises(icetable.Error, match="row"):
        envs.Batch("pig", size=6)[rows]


def test_a_pickle_keeps_what_is_left_to_the_caller():
    batch = envs.Batch("pig", size=1, auto_reset=False, roll_chance=False)
    twin = pickle.loads(pickle.dumps(batch))
    twin.step([ROLL])
    assert twin.to_move.tolist() == [icetable.CHANCE]
    with pytest.raises(icetable.IllegalMove, match="outcome 6: the ids go from 0 to 5"):
        twin.step([6])


def test_states_that_make_no_batch_are_refused_with_the_cause():
    for states, cause in [
        (pigs("", "resign 1"), "state 1 is finished"),
        ([*pigs(""), icetable.new_state("connect_four")], "must be of one game"),
        (pigs("") + pigs("", target=5), "one set of options, and state 1 has another"),
        ([icetable.new_state("icecool")], "see simulate_flicks"),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            envs.Batch.from_states(states)
