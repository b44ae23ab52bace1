"""`State.key`, and a state in a notebook."""

import pickle
from dataclasses import replace
from html import unescape
from re import sub

import pytest

import icetable
from examples import pig
from icetable import envs
from icetable.authoring import register
from icetable.core.registry import game_names
from tests.support import play
from tests.support.games.snowman import TILES

pytestmark = pytest.mark.usefixtures("example_games")

HIDDEN = "hid red; hid red; hid blue; rolled swap wild wild"


def key(game, steps, **options):
    return play(icetable.new_state(game, **options), steps).key()


def test_positions_that_were_reached_in_other_ways_have_one_key():
    assert key("connect_four", "drop 1; drop 2; drop 3") == key(
        "connect_four", "drop 3; drop 2; drop 1"
    )
    assert key("blackice", f"{HIDDEN}; swap locks 1 2; set 1 red with wild") == key(
        "blackice", f"{HIDDEN}; set 2 red with wild; swap keys 1 2"
    )
    assert key("snowman", f"{TILES}; melt a1/3; end") != key("snowman", TILES)


def test_another_game_option_or_secret_is_another_position():
    keys = [key("pig", ""), key("pig", "", target=9), key("connect_four", ""), key("pig", "roll")]
    assert len({*keys, key("blackice", "hid red"), key("blackice", "hid blue")}) == 6


@pytest.mark.parametrize("game", ["icedice", "snowman", "blackice", "icepack"])
def test_two_positions_share_a_key_just_if_they_look_alike_to_the_players(game):
    """Among all that follow from one position in three moves, where no secret changes."""
    states, looks = [icetable.Match(game, 2, players=2).state], {}
    for _ in range(3):
        states = [
            play(state.copy(), move)
            for state in states[:: 1 + len(states) // 60]
            for move in state.legal_moves()
            if not move.startswith(("reset", "swap locks"))
        ]
        for state in states:
            seen = [envs.observation(state, seat).tobytes() for seat in (0, 1)]
            look = *seen, state.position().turn, frozenset(state.legal_moves())
            assert looks.setdefault(state.key(), look) == look
    assert len(set(looks.values())) == len(looks) > 10


@pytest.mark.parametrize("game", ["icedice", "snowman", "blackice", "icepack", "icecool"])
def test_a_pickle_has_the_same_key_and_a_notebook_draws_the_board(game):
    assert game in game_names()
    state = icetable.Match(game, 0).state
    assert {state.key(): 1}[pickle.loads(pickle.dumps(state)).key()] == 1
    assert unescape(sub("<[^>]*>", "", state._repr_html_())).split() == str(state).split()


def test_a_boards_text_stays_text_in_a_notebook():
    presentation = replace(pig.GAME.presentation, draw=lambda _: "<script>{x}</script>")
    register(replace(pig.GAME, presentation=presentation))
    assert "&lt;script&gt;{x}" in icetable.new_state("pig")._repr_html_()
