"""Games that are derived from ours."""

import pytest

import icetable
from examples import robin_hood
from icetable.authoring import variant
from icetable.bots.search.mcts import Mcts
from icetable.bots.strategies.registry import strategy_for
from icetable.contract import check_game
from icetable.core.registry import load_game, registered
from icetable.games.icecool.referee import rules as referee
from icetable.games.snowman import rules as snowman
from icetable.server.http.lobby import card
from tests.support import ROOT, play, refusal

# Seat 1 has two pyramids and seat 2 has one, the last small red.
RICHER = """rolled red small; take red small; roll; rolled blue small; take blue small; stop
rolled red small; take red small; stop; rolled red small/medium"""


def test_a_replaced_rule_holds_in_the_variant_and_not_in_its_base():
    with registered(robin_hood.GAME):
        derived, base = (play(icetable.new_state(n), RICHER) for n in ("robin_hood", "icedice"))
        assert set(base.legal_moves()) - set(derived.legal_moves()) == {"steal red small from 2"}
        assert "do not let you steal" in refusal(derived, "steal red small from 2")
        assert (derived.options["trees"], base.options["trees"]) == (2, 3)
        assert isinstance(strategy_for("robin_hood"), Mcts)


def test_it_keeps_the_board_and_the_guide_and_is_short():
    shown = card(robin_hood.GAME)
    assert (shown.art, shown.has_lesson, shown.has_rated_bots) == ("icedice", False, False)
    assert "fewer pyramids" in shown.guide
    assert card(load_game("icedice")).guide in shown.guide
    assert len((ROOT / "examples/robin_hood.py").read_text().splitlines()) < 40


@pytest.mark.slow
def test_it_keeps_every_promise_of_a_game():
    check_game(robin_hood.GAME, games=3)


def test_one_that_changes_only_how_a_game_starts_keeps_its_trained_bots():
    def set_up(position, **options):
        snowman.set_up(position, **options)
        position.coins[1] += 2

    game = variant(load_game("snowman"), "komi", "Komi", "", rules={snowman.set_up: set_up})
    with registered(game):
        assert icetable.new_state("komi").position().coins[:2] == [6, 8]
        assert strategy_for("komi") is strategy_for("snowman")


def test_rules_in_plain_python_can_be_replaced_too():
    rules = {referee.all_caught: lambda position: any(position.catches)}
    with registered(variant(load_game("icecool"), "tag", "Tag", "", rules=rules)):
        steps = "place 365 445; flick 0 5; landed 2 touch 1"
        games = (play(icetable.new_state(n, tournament=True), steps) for n in ("icecool", "tag"))
        assert [state.position().round for state in games] == [1, 2]


def test_a_rule_that_the_game_does_not_have_is_refused():
    with pytest.raises(icetable.Error, match="icedice never calls must_melt"):
        variant(load_game("icedice"), "x", "X", "", rules={snowman.must_melt: lambda _: False})
