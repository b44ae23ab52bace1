"""Reviews, as the table serves them."""

import json
from contextlib import aclosing

import pytest

import icetable
from icetable.core.text.messages import Reader
from icetable.server import limits
from icetable.server.jobs import review_process
from icetable.server.jobs.review_process import revealed, reviewed
from icetable.server.jobs.review_queue import ReviewQueue
from tests.support import RECORDS, run_async

PEEKED = ["hid red", "hid green", "hid blue", "rolled peek set wild", "peek 1"]
SHORT = b"game: icedice\nseat 1: Ada\nrolled red small; take red small; stop"


def test_a_review_shows_the_secrets_and_offers_only_the_best_move():
    frame = revealed(icetable.replay(f"game: blackice\n{';'.join(PEEKED)}"), "set 1 red", Reader())
    board = frame["view"]["board"]
    assert [lock["code"] for lock in board["locks"]] == ["red", "green", "blue"]
    assert ([offer["move"] for offer in board["offers"]], frame["view"]["to_move"]) == (
        ["set 1 red"],
        0,
    )


def test_a_game_that_is_too_long_is_sent_to_the_terminal(monkeypatch):
    monkeypatch.setattr(review_process, "MOST_STEPS", 2)
    with pytest.raises(icetable.Error, match="icetable review FILE"):
        reviewed(SHORT)


@pytest.mark.slow
def test_reviews_report_progress_and_are_limited_kept_and_stopped():
    long = (RECORDS / "icedice-four-rainbow.txt").read_bytes()

    async def ask():
        reviews = ReviewQueue(limits.Quota(limits.Shares(9, 1), "many reviews are waiting"))

        async def answers(record):
            return [json.loads(line) async for line in reviews.lines(record, "here")]

        async with aclosing(reviews.lines(long, "here")) as abandoned:
            await anext(abandoned)
            crowded = await answers(SHORT)
        return crowded, await answers(SHORT), await answers(SHORT), await answers(b"game: chess")

    [crowded], first, again, [wrong] = run_async(ask())
    assert "Many reviews are waiting" in crowded["error"]
    assert [line.get("share") for line in first] == [0, 1 / 3, 2 / 3, 1, None]
    assert (again, again[0]["names"], len(again[0]["frames"])) == (first[-1:], ["Ada", "Seat 2"], 4)
    assert "Line 1: unknown game" in wrong["error"]
