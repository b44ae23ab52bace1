"""The public calls between states, moves and numbers."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import icetable
from examples import pig
from icetable import authoring, envs
from icetable.core.seeds import new_rng
from icetable.envs.encoders import encoder_for
from icetable.games.icecool.referee.steps import Card, Task
from tests.support import play, rigged
from tests.support.env_runs import OURS

STILL = [0, 0, 0, 0]


@pytest.mark.parametrize("game", OURS)
def test_a_move_comes_back_from_its_action(game):
    state, rng = icetable.new_state(game), new_rng(0)
    while state.to_move is not None and state.steps < 150:
        move = state.write(state.sample(rng))
        if state.to_move == icetable.CHANCE:
            assert not envs.action_mask(state).any()
            with pytest.raises(icetable.IllegalMove, match="has no action"):
                envs.move_to_action(state, move)
        else:
            assert envs.action_to_move(state, envs.move_to_action(state, move)) == move
        state.play(move)


def test_a_move_is_read_as_a_state_reads_it_and_need_not_be_legal():
    state = play(icetable.Match("blackice", seed=0).state.rewound(3), "rolled swap set wild")
    for typed, move in [(" PEEK 1", "peek 1 with wild"), ("guess", "guess")]:
        assert envs.action_to_move(state, envs.move_to_action(state, typed)) == move
    for typed, cause in [("pek 1", "did you mean"), ("resign 1", "no action"), (3, "is text")]:
        with pytest.raises(icetable.IllegalMove, match=cause):
            envs.move_to_action(state, typed)


def test_a_wrong_seat_or_state_is_refused():
    match = icetable.Match("icedice")
    for seat in -1, 2, None:
        with pytest.raises(icetable.Error, match="the seat must be 0 or 1"):
            envs.observation(match.state, seat)
    with pytest.raises(icetable.Error, match=r"such as match\.state"):
        envs.action_mask(match)


@pytest.mark.usefixtures("example_games")
def test_a_game_without_an_encoding_is_told_so():
    authoring.register(replace(pig.GAME, rules=replace(pig.GAME.rules, encoding=None)))
    with pytest.raises(icetable.Error, match="need an `encoding`"):
        envs.pettingzoo_env("pig")


@pytest.mark.parametrize(
    ("action", "move"),
    [
        ((0, [0, -1, 0, -0.5]), "flick 0.0 1"),
        ((0, [0.5, 1, 1, 1]), "flick 90.0 100 side 100 height 100"),
        ((0, [-0.5, 0, -0.3, 0]), "flick 270.0 51 side -30"),
        ((1, [-1, 1, 0, 0]), "place 225 505"),
        ((2, STILL), "end"),
        ((3, STILL), "line 1"),
        ((11, STILL), "task jump"),
        ((14, STILL), "skate jump jump"),
        ((20 + 144 * 1 + 12 * 3 + 0, STILL), "fish 2 from 2-3 to 1-3"),
    ],
)
def test_icecools_actions_are_as_documented(action, move):
    assert envs.action_to_move(icetable.new_state("icecool"), action) == move


def with_cards(table):
    table.face_down[table.player] = (Card(1, Task.JUMP), Card(1, Task.DOORS), Card(2), Card(2))


@pytest.mark.parametrize("steps", ["", "flick 90 40; landed 2 at 420 95"])
def test_icecools_mask_is_what_the_referee_accepts_with_cards_in_hand(steps):
    start = play(icetable.new_state("icecool", players=3), "place 365 445")
    state = play(rigged(start, with_cards), steps)
    mask, accepted = envs.action_mask(state), {}
    for number in range(len(mask)):
        with suppress(icetable.IllegalMove):
            accepted[number] = state.write(state.read(envs.action_to_move(state, (number, STILL))))
    assert list(accepted) == np.flatnonzero(mask).tolist()
    kinds = {move.split()[0] for move in accepted.values()}
    assert kinds == ({"skate", "fish", "end"} if steps else {"flick", "task", "fish"})


def test_icecools_observation_counts_seats_from_the_observer():
    start = play(icetable.new_state("icecool", players=3), "place 365 445")
    state = rigged(start, with_cards)
    layout = encoder_for(state.game).fields.fields
    seen = envs.observation(state, 1).view(layout)[0]
    assert seen["places"].tolist() == [[175, 95], [0, 0], [365, 445], [0, 0]]
    assert seen["catcher"].tolist() == [0, 0, 1, 0]
    assert seen["fish"][1].tolist() == [0, 0, 0, 1, 1, 1] + [0] * 6
    assert seen["hand"].tolist() == [1, 1, 0, 2, 0]
    other = envs.observation(state, 0).view(layout)[0]
    assert (other["hand"].any(), other["face_down"].tolist()) == (False, [0, 4, 0, 0])
