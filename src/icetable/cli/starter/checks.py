"""Run these with `pytest`."""

import icetable
from icetable.authoring import register
from icetable.cli.starter.starter import GAME
from icetable.contract import check_game


def test_it_keeps_its_secrets_and_every_other_promise_of_a_game() -> None:
    check_game(GAME)


def test_the_higher_card_scores_the_lower_one() -> None:
    register(GAME)
    state = icetable.new_state(GAME.name, hand_size=1)
    for step in ["dealt 4", "dealt 7", "play 4", "play 7"]:
        state.play(step)
    assert (state.scores, state.winners) == ((0, 4), (1,))
