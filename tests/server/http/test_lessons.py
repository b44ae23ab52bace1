import pytest

import icetable
from icetable.server.http.lessons import script_of
from icetable.server.http.schema import Attempt

GAMES = ["icedice", "snowman", "blackice", "icepack", "icecool"]
LONGEST_WORDS = 115  # characters: what a phone's status line holds


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_takes_its_own_moves_and_leaves_no_choice_to_play_itself(game):
    script = script_of(game)
    pages = script.lesson()["pages"]
    assert pages[0]["words"]
    assert pages[-1]["words"]
    assert max(len(page["words"]) for page in pages) <= LONGEST_WORDS
    for page in pages[:-1]:
        state = script.state.rewound(page["steps"])
        if page["awaited"]:
            script.check(Attempt(steps=page["steps"], move=page["awaited"]))
        elif state.to_move == script.seat:
            assert state.is_forced


@pytest.mark.parametrize(
    ("game", "steps", "move", "reason"),
    [
        ("icedice", 1, "take blue small", "red"),
        ("icedice", 2, "stop", "that is allowed"),
        ("icedice", 0, "roll", "not your move"),
        ("icedice", 10**9, "roll", "not your move"),
        ("icecool", 1, "flick 300 23", "that is allowed"),
        ("icecool", 1, "flick 136 23 height 100", "that is allowed"),
    ],
)
def test_a_lesson_says_why_it_does_not_take_a_move(game, steps, move, reason):
    with pytest.raises(icetable.IllegalMove, match=reason):
        script_of(game).check(Attempt(steps=steps, move=move))


def test_the_flick_that_a_lesson_awaits_comes_with_its_aim():
    page = script_of("icecool")._page(1)
    assert [flick["move"] for flick in page["view"]["board"]["flicks"]] == [page["awaited"]]


def test_a_flick_that_is_near_enough_will_do():
    assert script_of("icecool").check(Attempt(steps=1, move="flick 150 60 side 5")) is None
