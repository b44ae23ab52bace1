"""`redraw` and `resample`, as they follow from hidden fields."""

from collections import Counter
from random import Random

import pytest

import icetable
from examples import liars_dice
from icetable.authoring import Hidden, text_game
from icetable.cli.starter import starter
from icetable.contract import check_game
from icetable.core.registry import registered
from icetable.core.resampling import resampled
from icetable.core.seeds import new_rng
from tests.support import play

DRAWS = 400


@pytest.mark.slow
def test_hidden_dice_keep_every_promise():
    check_game(liars_dice.GAME, games=6)


def test_unseen_cards_are_dealt_by_their_odds_and_a_shown_one_by_any_earlier_deal():
    with registered(starter.GAME):
        state = icetable.new_state("starter", hand_size=2)
        play(state, "dealt 1; dealt 9; dealt 1; dealt 2; play 1; play 9")
        twins = [resampled(state, 0, Random(seed)) for seed in range(DRAWS)]
    rules = state.game.rules
    redrawn = [rules.position_in(rules.redrawn(state.stored, 0, new_rng(n))) for n in range(DRAWS)]
    for positions in (redrawn, [twin.position() for twin in twins]):
        held = Counter(max(position.hands[1]) for position in positions)
        assert set(held) == set(range(2, 10))  # both 1s are seat 1's
        assert held[9] == pytest.approx(DRAWS / 15, abs=20)
        assert held[2] == pytest.approx(2 * DRAWS / 15, abs=27)
        assert all(sum(p.deck) == 14 and p.hands[0] == positions[0].hands[0] for p in positions)
    assert sum(twin.history[1] == "dealt 9" for twin in twins) == pytest.approx(DRAWS / 2, abs=55)


@pytest.mark.parametrize(
    ("hidden", "cure"),
    [
        (Hidden("hand", dealt_by=0, stock="deck"), "unknown field 'hand'"),
        (Hidden("hands", dealt_by=0), "a `stock` for cards, or `sides` for dice"),
        (Hidden("led", dealt_by=0, stock="deck"), "declare led as Ints or Grid"),
        (Hidden("hands", dealt_by=0, stock="led"), "declare led as Ints"),
    ],
)
def test_a_wrong_declaration_names_its_cure(hidden, cure):
    game, words = starter.GAME, {"layout": starter.layout, "tell": starter.tell}
    with pytest.raises(icetable.Error, match=cure):
        text_game(
            "x", game.about, game.options, starter.RULES, game.notation, hidden=[hidden], **words
        )
