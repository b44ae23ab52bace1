"""What a review's page is given to draw, and the moves that it may try."""

import pytest

import icetable
from icetable.analysis.review import review_of
from icetable.core.text.messages import Reader
from icetable.server.views.review_view import (
    Trial,
    decision_board,
    outcome_of,
    review_view,
    reviewed_game,
)
from tests.support.games.icecool import PLACED
from tests.support.rooms import words

PEEKED = "game: blackice\nhid red; hid green; hid blue; rolled peek set wild; peek 1"
THROWN_AWAY = """game: icedice
trees: 1
rolled red small; take red small; stop; rolled blue small; take blue small; stop
rolled red medium; take red medium; stop; rolled blue medium; take blue medium; stop
rolled red large; take red large; roll; rolled red small"""


def attempt(state, step, move, chance=1.0, shows_secrets=True):
    played = reviewed_game(state, Reader(["A", "B"])).played
    asked = {"step": step, "move": move, "chance": chance, "shows_secrets": shows_secrets}
    return outcome_of(Trial(played=played, you=None, **asked))


def codes(frame):
    return [lock["code"] for lock in frame["view"]["board"]["locks"]]


def test_a_fault_among_secrets_has_a_board_with_them_and_one_as_its_player_saw_it():
    state = icetable.replay(f"{PEEKED}; end")
    board = decision_board(state.rewound(5), review_of(state).decisions[-1], Reader())
    assert (codes(board.frame), codes(board.own_frame)) == (
        ["red", "green", "blue"],
        ["red", None, None],
    )
    assert board.frame["moves"] == board.own_frame["moves"] == state.rewound(5).legal_moves()


def test_a_tried_move_keeps_the_secrets_if_the_answer_is_still_to_be_found():
    tried = attempt(icetable.replay(f"{PEEKED}; end"), 5, "set 1 red", shows_secrets=False)
    assert [codes(frame) for frame in tried.frames] == [["red", None, None]] * 2


def test_moves_are_in_words_and_a_tried_one_costs_what_it_would_in_the_review():
    state = icetable.replay(THROWN_AWAY)
    found = review_of(state)
    positions = [state.rewound(steps) for steps in range(state.steps)]
    blunder = review_view(positions, found, Reader()).decisions[-1]
    assert (words(blunder.move_words), words(blunder.best_words)) == ("Roll again", "Stop")
    again, better = (attempt(state, blunder.step, move) for move in ("roll", "stop"))
    assert (again.decision.cost, again.decision.verdict) == (blunder.cost, blunder.verdict)
    assert (better.decision.cost, better.frames[-1]["view"]["winners"]) == (0, [0])
    assert attempt(state, blunder.step, "roll", chance=0.02).decision.cost == 0.02


@pytest.mark.parametrize(
    ("step", "move", "cause"),
    [(0, "stop", "no choice"), (99, "stop", "no choice"), (2, "resign 1", "not the player's")],
)
def test_only_a_choice_can_be_tried(step, move, cause):
    with pytest.raises(icetable.Error, match=cause):
        attempt(icetable.replay(THROWN_AWAY), step, move)


@pytest.mark.slow
def test_any_flick_can_be_tried_and_is_filmed():
    state = icetable.replay(f"game: icecool\n{PLACED}; flick 0 5")
    decision = review_of(state).decisions[-1]
    board = decision_board(state.rewound(1), decision, Reader()).frame["view"]["board"]
    assert (board["open"], {each["move"] for each in board["flicks"]}) == (
        "flick",
        {decision.move, decision.best},
    )
    tried = attempt(state, 1, "flick 90 40 side 70")
    assert words(tried.decision.move_words) == "Flick east and curve right, with power 40"
    assert tried.events[-1]["cue"]["shot"]["film"]["seconds"] > 0
