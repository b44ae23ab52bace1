"""A batch plays the games that single states play."""

import copy
import pickle
from dataclasses import replace
from typing import Annotated

import numpy as np
import pytest

import icetable
from examples import pig
from icetable import envs
from icetable.authoring import Encoding, Grid, Ints, UpTo, only, register, write_set
from icetable.core.registry import load_game
from icetable.core.seeds import new_rngs
from icetable.envs.rl.vector_env import random_actions
from tests.support import python

pytestmark = pytest.mark.usefixtures("example_games")

RUN = """
import pickle, sys
from tests.envs.test_batch import run
print(hash(int.from_bytes(run(pickle.loads(bytes.fromhex(sys.argv[1])), 30), "big")))
"""


def arrays(batch):
    return batch.observations, batch.masks, batch.to_move


def run(batch, steps):
    """Every byte that a batch shows in so many random steps."""
    random, shown = np.random.default_rng(0), []
    for _ in range(steps):
        results = batch.step(random_actions(batch.masks, random))
        shown += [array.tobytes() for array in (*results, *arrays(batch))]
    return b"".join(shown)


def after_chance(state, rng):
    while state.to_move == icetable.CHANCE:
        state.apply(state.sample(rng))
    return state


@pytest.mark.parametrize(
    ("game", "options", "endings"),
    [
        ("icedice", {"players": 4, "trees": 1, "max_turns": 18}, {"terminated", "truncated"}),
        ("snowman", {"players": 2, "max_turns": 36}, {"terminated", "truncated"}),
        ("snowman", {"players": 3, "max_turns": 20}, {"truncated"}),
        ("blackice", {"max_turns": 12}, {"terminated", "truncated"}),
        ("icepack", {"players": 1, "turns": 8}, {"terminated"}),
        ("icepack", {"players": 2, "turns": 8}, {"terminated"}),
        ("pig", {"players": 3, "target": 20, "max_turns": 20}, {"terminated", "truncated"}),
        ("connect_four", {}, {"terminated"}),
    ],
)
def test_each_row_is_a_game_of_single_states_with_the_same_dice(game, options, endings):
    size, random, seen = 6, np.random.default_rng(1), set()
    batch, rngs = envs.Batch(game, size=size, seed=5, **options), new_rngs(size, 5)
    start = icetable.new_state(game, **options)
    states = [after_chance(start.copy(), rng) for rng in rngs]
    for _ in range(200):
        actions = random_actions(batch.masks, random)
        for row, state in enumerate(states):
            assert batch.to_move[row] == state.to_move
            assert np.array_equal(batch.observations[row], envs.observation(state, state.to_move))
            allowed = {envs.action_to_move(state, a) for a in np.flatnonzero(batch.masks[row])}
            assert allowed == set(state.legal_moves())
            state.play(envs.action_to_move(state, actions[row]))
        rewards, terminated, truncated = batch.step(actions)
        for row, state in enumerate(states):
            is_over = after_chance(state, rngs[row]).to_move is None
            is_capped = is_over and state.position().is_cut_short
            assert (terminated[row], truncated[row]) == (is_over and not is_capped, is_capped)
            assert np.allclose(rewards[row], state.returns)
            for seat in range(state.players if is_capped else 0):
                last = batch.last_observations[row, seat]
                assert np.array_equal(last, envs.observation(state, seat))
            if is_over:
                seen.add("truncated" if is_capped else "terminated")
                states[row] = after_chance(start.copy(), rngs[row])
    assert seen == endings


def test_a_game_that_could_run_for_ever_is_truncated_at_its_cutoff():
    register(replace(pig.GAME, cutoff=lambda options: 3))
    batch, stop = envs.Batch("pig", size=1, seed=0), [1]
    assert [bool(batch.step(stop)[2][0]) for _ in range(6)] == [False, False, True] * 2


class Wide:
    target: Annotated[int, UpTo(10_000)]
    few: Annotated[Ints, 5]
    many: Annotated[Grid, 7, 9]


def observe_wide(table, seat, seen):
    seen.target = 100 * table.target
    write_set(seen.few, only(1) | only(4))
    write_set(seen.many, only(0) | only(31) | only(32) | only(62))


def test_an_observation_can_hold_large_numbers_and_whole_sets():
    encoding = Encoding(Wide, observe_wide, pig.RULES.encoding.actions)
    register(replace(pig.GAME, rules=replace(pig.RULES, encoding=encoding)))
    for row in envs.Batch("pig", size=3).observations:
        assert (row.dtype, row[0]) == (np.int16, 10_000)
        assert np.flatnonzero(row[1:] == 1).tolist() == [1, 4, 5, 5 + 31, 5 + 32, 5 + 62]


def test_observations_and_masks_are_views_that_are_written_in_place():
    batch = envs.Batch("snowman", size=5, seed=0, players=3)
    before, first = arrays(batch), batch.observations.copy()
    rewards, terminated, truncated = batch.step(batch.masks.argmax(axis=1))
    assert all(old is new for old, new in zip(before[:2], arrays(batch)[:2], strict=True))
    assert not np.array_equal(first, batch.observations)
    assert (rewards.shape, terminated.shape, truncated.shape) == ((5, 3), (5,), (5,))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_bad_action_raises_and_changes_no_game(threads):
    batch = envs.Batch("icedice", size=9, seed=0, threads=threads)
    twin, legal = batch.copy(), batch.masks.argmax(axis=1)
    masked = batch.masks[-1].argmin()
    for actions, cause in [
        ([*legal[:-1], masked], f"game 8 cannot take action {masked}, 'take .*not in the mask"),
        ([*legal[:-1], -1], "the ids go from 0 to 76"),
        ([*legal[:-1], 77], "the ids go from 0 to 76"),
        (legal + 2**32, "the ids go from 0 to 76"),
        (np.full(9, 2**64 - 1, np.uint64), "action 18446744073709551615"),
        (legal[:-1], "one action for each game"),
        (legal[:, None], "one action for each game"),
        (0, "one action for each game"),
        (legal + 0.5, "whole numbers, not float64"),
        (["roll"] * 9, "whole numbers"),
        ([[1], [1, 2]], "make no array"),
    ]:
        with pytest.raises(icetable.IllegalMove, match=cause):
            batch.step(actions)
    assert run(batch, 20) == run(twin, 20)


def test_writing_on_the_masks_makes_no_action_legal():
    batch = envs.Batch("icedice", size=4, seed=0)
    masked = batch.masks.argmin(axis=1)
    batch.masks[:] = True
    with pytest.raises(icetable.IllegalMove):
        batch.step(masked)


def test_one_seed_gives_one_run_on_any_threads_and_in_a_batch_of_any_size():
    runs = {run(envs.Batch("blackice", 150, seed=3, threads=n), 60) for n in (1, 2, 7, None)}
    assert len(runs) == 1
    assert run(envs.Batch("blackice", 150, seed=4), 60) not in runs
    small, large = (envs.Batch("snowman", size, seed=3).observations for size in (3, 70))
    assert np.array_equal(small, large[:3])
    assert len(np.unique(large, axis=0)) == 70


def test_a_copy_or_a_pickle_goes_on_identically_and_alone():
    batch = envs.Batch("icepack", size=20, seed=0, players=2)
    run(batch, 10)
    twins = [
        batch.copy(),
        copy.copy(batch),
        copy.deepcopy(batch),
        pickle.loads(pickle.dumps(batch)),
    ]
    assert all(np.array_equal(twin.observations, batch.observations) for twin in twins)
    assert len({run(each, 80) for each in (batch, *twins)}) == 1


@pytest.mark.slow
def test_a_pickle_of_an_outside_game_goes_on_in_another_process_and_in_plain_mode():
    batch = envs.Batch("pig", size=4, seed=0, target=10)
    other = python("-c", RUN, pickle.dumps(batch).hex(), NUMBA_DISABLE_JIT=1, PYTHONHASHSEED=5)
    assert other.stdout == f"{hash(int.from_bytes(run(batch, 30), 'big'))}\n", other.stderr


def test_nothing_shown_depends_on_a_code_that_the_seat_has_not_seen():
    rules, rng = load_game("blackice").rules, new_rngs(1, 9)[0]
    batch, random = envs.Batch("blackice", size=40, seed=0), np.random.default_rng(0)
    compared = 0
    for _ in range(40):
        actions = random_actions(batch.masks, random)
        twin, seats = batch.copy(), batch.to_move.copy()
        for packed, seat in zip(twin._games.positions, seats, strict=True):
            packed[:] = rules.redrawn(packed, seat, rng)
        start = icetable.new_state("blackice")
        steps = [envs.action_to_move(start, action).split()[0] for action in actions]
        batch.step(actions), twin.step(actions)
        rows = (batch.to_move == seats) & ~np.isin(steps, ["peek", "guess"])
        assert all(
            np.array_equal(a[rows], b[rows])
            for a, b in zip(arrays(batch), arrays(twin), strict=True)
        )
        compared += (batch._games.positions != twin._games.positions)[rows].any(axis=1).sum()
    assert compared > 300


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [
        ("icecool", {}, "see simulate_flicks"),
        ("icedice", {"size": 0}, "size must be a whole number from 1 to"),
        ("icedice", {"size": 2.5}, "size must be a whole number"),
        ("icedice", {"size": 10**18}, "to 1,000,000,000"),
        ("icedice", {"threads": 0}, "threads must be a whole number"),
        ("icedice", {"seed": "x"}, "a seed is a whole number"),
        ("icedice", {"player": 2}, "did you mean 'players'"),
    ],
)
def test_a_batch_that_cannot_be_made_says_why(game, given, cause):
    with pytest.raises(icetable.Error, match=cause):
        envs.Batch(game, **given)


@pytest.mark.slow
def test_a_batch_needs_no_extra():
    hidden = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None, pyspiel=None)"
    code = f"{hidden}; from icetable import envs; print(envs.Batch('icedice', 2))"
    assert python("-c", code).stdout == "<Batch of 2 games of icedice>\n"
