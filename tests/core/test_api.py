"""The public calls, and what they say to bad input."""

import pickle

import numpy as np
import pytest

import icetable
from icetable.compiled.rng import next_word
from icetable.core.seeds import new_rng
from tests.support import play, refusal


def test_every_public_name_loads_and_no_other():
    assert all(getattr(icetable, name) is not None for name in icetable.__all__)
    assert not hasattr(icetable, "rules")


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("chess", {}, "unknown game 'chess'"),
        ("icedice", {"tree": 1}, "did you mean 'trees'?"),
        ("icedice", {"players": 1}, "players must be a whole number from 2 to 4, not '1'"),
        ("icedice", {"players": 2.5}, "players must be a whole number"),
        ("icedice", {"trees": True}, "trees must be a whole number"),
        ("icedice", {"trees": "9" * 5000}, "trees has at most 200 characters"),
        ("icedice", {"max_turns": 0}, "from 1 to 10,000"),
        ("snowman", {"suits": "suns"}, "exactly one for each seat"),
        ("snowman", {"suits": "suns,suns"}, "all different"),
        (
            "snowman",
            {"suits": ["suns", "stars"]},
            "among suns, moons, crowns and arms, not 'stars'",
        ),
    ],
)
def test_a_wrong_option_is_refused_by_name(game, options, cause):
    with pytest.raises(icetable.Error) as error:
        icetable.new_state(game, **options)
    assert cause in str(error.value)
    assert len(str(error.value)) < 200


def test_options_may_be_values_or_their_text():
    given = icetable.new_state("Snowman Meltdown", players=np.int64(2), suits=("arms", "suns"))
    typed = icetable.new_state("snowman", players="2", suits="Arms, Suns", max_turns=" 400")
    assert given.options == typed.options
    assert {
        "players": 2,
        "suits": ("arms", "suns"),
        "max_turns": 400,
    }.items() <= typed.options.items()


def test_malformed_and_illegal_moves_are_different_errors():
    state = play(icetable.new_state("icedice"), "rolled red small")
    for text in ("take red smal", "", "resign 3", None, 7):
        with pytest.raises(icetable.MalformedMove):
            state.play(text)
    assert "did you mean 'take red small'?" in refusal(state, "tak red smal")
    with pytest.raises(icetable.IllegalMove) as error:
        state.play("stop")
    assert not isinstance(error.value, icetable.MalformedMove)


@pytest.mark.parametrize("seat", [2, -1, "0"])
def test_nobody_sees_from_a_seat_that_is_not_there(seat):
    state = icetable.new_state("icedice")
    for look in (state.view, state.events):
        with pytest.raises(icetable.Error, match="the seat must be 0, 1 or None"):
            look(seat)


def test_changing_what_a_state_returned_does_not_change_the_state():
    state = play(icetable.new_state("icedice"), "rolled red small")
    state.legal_moves().clear()
    state.history.clear()
    state.view(0)["board"]["bank"][0][0] = 9
    assert (state.legal_moves(), state.history) == (["take red small"], ["rolled red small"])
    assert state.view(0)["board"]["bank"][0][0] == 2


def test_a_match_follows_its_seed_and_without_one_does_not_repeat():
    def laid(seed):
        return icetable.Match("snowman", seed=seed).state.history

    assert len(laid(1)) == 16
    assert laid(1) == laid(1) != laid(-1)
    assert laid(None) != laid(None)


def test_a_pickled_match_rolls_the_same_dice():
    match = icetable.Match("icedice", seed=5)
    twin = pickle.loads(pickle.dumps(match))
    for each in (match, twin):
        for _ in range(30):
            each.play(each.state.legal_moves()[0])
    assert twin.record() == match.record()


def test_a_bot_and_the_dice_share_no_numbers_under_one_seed():
    assert list(new_rng(1)) != list(new_rng(1, purpose="bot"))


def test_the_generator_gives_the_reference_sequence_of_xoshiro128_star_star():
    rng = [1, 2, 3, 4]
    assert [next_word(rng) for _ in range(5)] == [11520, 0, 5927040, 70819200, 2031721883]


def test_several_winners_share_the_payoff():
    state = play(icetable.new_state("icedice", players=3), "resign 2")
    assert state.returns == (0.5, -1.0, 0.5)
