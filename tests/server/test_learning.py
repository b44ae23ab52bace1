"""Lessons, reviews and playing on, as the table serves them."""

import json
from contextlib import aclosing
from pathlib import Path

import pytest

import icetable
from icetable.server import limits
from icetable.server.forms import Attempt, PlayOn
from icetable.server.lessons import script_of
from icetable.server.reviewer import revealed, reviewed
from icetable.server.reviews import Reviews
from icetable.server.sequel import sequel
from tests.support import run_async

GAMES = ["icedice", "snowman", "blackice", "icepack", "icecool"]
LONGEST_WORDS = 115  # characters: what a phone's status line holds
PEEKED = ["hid red", "hid green", "hid blue", "rolled peek set wild", "peek 1"]
SHORT = b"game: icedice\nseat 1: Ada\nrolled red small; take red small; stop"


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_takes_its_own_moves_and_leaves_no_choice_to_play_itself(game):
    script = script_of(game)
    beats = script.lesson().beats
    assert beats[0].words
    assert beats[-1].words
    assert max(len(beat.words) for beat in beats) <= LONGEST_WORDS
    for beat in beats[:-1]:
        state = script.state.rewound(beat.steps)
        if beat.awaited:
            script.check(Attempt(steps=beat.steps, move=beat.awaited))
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


def test_a_flick_that_is_near_enough_will_do():
    assert script_of("icecool").check(Attempt(steps=1, move="flick 150 60 side 5")) is None


def test_a_review_shows_the_secrets_and_offers_only_the_best_move():
    frame = revealed(icetable.replay(f"game: blackice\n{';'.join(PEEKED)}"), "set 1 red")
    board = frame.view["board"]
    assert [lock["code"] for lock in board["locks"]] == ["red", "green", "blue"]
    assert ([offer["move"] for offer in board["offers"]], frame.view["to_move"]) == (
        ["set 1 red"],
        0,
    )


def test_a_game_that_is_too_long_is_sent_to_the_terminal(monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 2)
    with pytest.raises(icetable.Error, match="icetable review FILE"):
        reviewed(SHORT)


def test_reviews_report_progress_and_are_limited_kept_and_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_REVIEWS", 1)
    long = (Path(__file__).parents[1] / "records" / "icedice-four-rainbow.txt").read_bytes()

    async def ask():
        reviews = Reviews()

        async def answers(record):
            return [json.loads(line) async for line in reviews.lines(record)]

        async with aclosing(reviews.lines(long)) as abandoned:
            await anext(abandoned)
            crowded = await answers(SHORT)
        return crowded, await answers(SHORT), await answers(SHORT), await answers(b"game: chess")

    [crowded], first, again, [wrong] = run_async(ask())
    assert "many reviews are waiting" in crowded["error"]
    assert [line.get("share") for line in first] == [0, 1 / 3, 2 / 3, 1, None]
    assert (again, again[0]["names"], len(again[0]["frames"])) == (first[-1:], ["Ada", "Seat 2"], 4)
    assert "line 1: unknown game" in wrong["error"]


def test_playing_on_draws_again_the_secrets_that_the_review_showed():
    wish = PlayOn(game="blackice", options={}, steps=PEEKED, seat=0, pace="fast")
    tables = [sequel(wish, "host") for _ in range(40)]
    assert [seat.player.name for seat in tables[0][0].seats] == ["You", "Hard bot"]
    assert {steps[0] for _, steps in tables} == {"hid red"}
    assert len({steps[1] for _, steps in tables}) > 1


def test_playing_on_keeps_a_cap_that_has_already_ended_a_round():
    match, bot = icetable.Match("icecool", seed=1, max_flicks=1), icetable.new_bot("random", seed=1)
    while match.state.steps < 8:
        match.play(bot.choose(match.state))
    steps = match.state.history
    wish = PlayOn(game="icecool", options={"max_flicks": "1"}, steps=steps, seat=0, pace="fast")
    assert sequel(wish, "host")[0].options["max_flicks"] == "1"
