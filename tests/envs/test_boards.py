"""Planes, and symmetries: a game that is played in a mirror is the mirror of that game."""

from random import Random

import numpy as np
import pytest

import icetable
from icetable import envs
from tests.support import play

pytestmark = pytest.mark.usefixtures("example_games")

SUITS = ["suns", "moons", "crowns", "arms"]


def assert_alike(transform, state, twin):
    assert (twin.to_move, twin.scores, twin.returns) == (state.to_move, state.scores, state.returns)
    assert np.array_equal(transform.policies(envs.action_mask(state)), envs.action_mask(twin))


def play_both(transform, state, twin, random):
    action = random.choice(np.flatnonzero(envs.action_mask(state)))
    state.play(envs.action_to_move(state, action))
    twin.play(envs.action_to_move(twin, transform.actions[action]))


def snowman_that_shows(seen, players):
    planes = envs.planes("snowman", seen).reshape(-1, 16)
    suits = [SUITS[suit] for suit in seen[13:29].reshape(4, 4).argmax(axis=1)[:players]]
    state = icetable.new_state("snowman", players=players, suits=suits)
    for suit, rank in zip(planes[:4].argmax(axis=0), planes[4:8].argmax(axis=0), strict=True):
        state.play(f"tile {SUITS[suit]} {(0, 1, 2, 5)[rank]}")
    return state


@pytest.mark.slow
def test_snowman_meltdown_is_the_same_game_under_each_of_its_128_symmetries():
    transforms, steps = envs.symmetries("snowman"), set()
    assert len({each.sources.tobytes() for each in transforms}) == 128
    for seed, transform in enumerate(transforms):
        state, random = icetable.Match("snowman", seed, players=2 + seed % 3).state, Random(seed)
        twin = snowman_that_shows(transform.observations(envs.observation(state, 0)), state.players)
        while state.to_move is not None and len(state.history) < 60:
            play_both(transform, state, twin, random)
            assert_alike(transform, state, twin)
            seen = transform.observations(envs.observation(state, 1))
            assert np.array_equal(seen, envs.observation(twin, 1))
        steps |= {step.split()[0] for step in state.history}
    assert len(steps) == 9


def turned_over(dice):
    return [f"{7 - int(die[0])}{die[1:]}" for die in dice]


@pytest.mark.parametrize("options", [{"players": 1, "super_packed": True}, {"players": 2}])
@pytest.mark.slow
def test_ice_pack_is_the_same_game_in_a_mirror_with_its_dice_turned_over(options):
    (_, mirror), random, steps = envs.symmetries("icepack"), Random(0), []
    for seed in range(10):
        dealt = icetable.Match("icepack", seed, **options).state.history[:12]
        state, twin = (icetable.new_state("icepack", **options) for _ in range(2))
        play(state, ";".join(dealt))
        dice = np.reshape(turned_over(step.split()[1] for step in dealt), (4, 3))[:, ::-1]
        play(twin, ";".join(f"dealt {die}" for die in dice.ravel()))
        while state.to_move is not None:
            if state.to_move == icetable.CHANCE:
                state.play(roll := random.choice(state.legal_moves()))
                twin.play(" ".join(["rolled", *sorted(turned_over(roll.split()[1:]))]))
            else:
                play_both(mirror, state, twin, random)
            assert_alike(mirror, state, twin)
            ours, theirs = (
                mirror.observations(envs.observation(state, 0)),
                envs.observation(twin, 0),
            )
            # The order of the dice in the hand means nothing.
            assert np.array_equal(
                envs.planes("icepack", ours)[:8], envs.planes("icepack", theirs)[:8]
            )
            assert ours.sum() == theirs.sum()
        steps += state.history
    assert any(step.endswith(" up") for step in steps)


@pytest.mark.parametrize(
    ("game", "shape"),
    [("snowman", (65, 4, 4)), ("icepack", (67, 4, 3)), ("connect_four", (2, 6, 7))],
)
def test_planes_hold_every_number_of_any_array_of_observations(game, shape):
    observations = envs.Batch(game, size=3, seed=0).observations
    planes = envs.planes(game, observations)
    assert (planes.shape, planes.dtype) == ((3, *shape), observations.dtype)
    assert np.array_equal(planes[1], envs.planes(game, observations[1]))
    indexes = np.arange(observations[0].size).reshape(observations[0].shape)
    assert np.array_equal(np.unique(envs.planes(game, indexes)), indexes.ravel())


def test_a_plane_lies_as_the_board_does():
    state = icetable.Match("icepack", 0).state
    dealt = [int(step.split()[1][0]) for step in state.history[:12]]
    values = envs.planes("icepack", envs.observation(state, 0))[:6].argmax(axis=0) + 1
    assert values.tolist() == np.reshape(dealt, (4, 3)).tolist()


def test_a_game_with_no_board_or_an_array_of_another_shape_is_refused():
    for call, cause in [
        (lambda: envs.planes("icedice", np.zeros(120)), "no board of squares"),
        (lambda: envs.symmetries("icecool"), "no board of squares"),
        (lambda: envs.planes("snowman", np.zeros((440, 2))), r"must end in \(440,\)"),
        (lambda: envs.symmetries("snowman")[1].policies(3), r"must end in \(859,\)"),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            call()
