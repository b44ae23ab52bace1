"""Reviews, as the table serves them."""

import json
from contextlib import aclosing

import psutil
import pytest

import icetable
from icetable.server import limits
from icetable.server.jobs import review_process
from icetable.server.jobs.review_process import report_on
from icetable.server.jobs.review_queue import ReviewQueue
from tests.support import RECORDS, run_async

SHORT = b"game: icedice\nseat 1: Ada\nrolled red small; take red small; stop"


def test_the_game_comes_first_and_then_ever_more_of_its_review(monkeypatch):
    monkeypatch.setattr(review_process, "REPORT_SECONDS", 0)
    monkeypatch.setattr(review_process, "REPORTING_SHARE", 1e9)
    said = []
    report_on(
        SHORT + b"; rolled blue large; take blue large; roll; rolled blue small", 0, said.append
    )
    opened, *progress, whole = said
    assert (opened.game.played.names, len(opened.game.frames)) == (["Ada", "Seat 2"], 8)
    assert [len(each.review.chances) for each in progress] == [4, 5, 6, 7]
    assert [board.step for each in progress for board in each.boards] == [2, 5]
    assert ([board.step for board in whole.boards], len(whole.review.chances)) == ([2, 5], 8)


def test_a_game_that_is_too_long_is_sent_to_the_terminal(monkeypatch):
    monkeypatch.setattr(review_process, "MOST_STEPS", 2)
    with pytest.raises(icetable.Error, match="icetable review FILE"):
        report_on(SHORT, None, print)


@pytest.mark.slow
def test_reviews_are_limited_kept_and_stopped():
    long = (RECORDS / "icedice-four-rainbow.txt").read_bytes()

    async def ask():
        reviews = ReviewQueue(limits.Quota(limits.Shares(9, 1), "many reviews are waiting"))

        async def answers(record):
            return [json.loads(line) async for line in reviews.lines(record, "here")]

        async with aclosing(reviews.lines(long, "here")) as abandoned:
            await anext(abandoned)
            crowded = await answers(SHORT)
        reviews.prepare("icedice")
        return crowded, await answers(SHORT), await answers(SHORT), await answers(b"game: chess")

    [crowded], first, again, [wrong] = run_async(ask())
    assert "Many reviews are waiting" in crowded["error"]
    assert [line["type"] for line in first] == ["opened", "reviewed"]
    assert again == first
    assert "Line 1: unknown game" in wrong["error"]


@pytest.mark.slow
def test_one_program_is_started_ahead_and_ends_with_the_queue():
    async def started():
        reviews, before = ReviewQueue(limits.Quota(limits.REVIEWS, "")), psutil.Process().children()
        for _ in range(3):
            reviews.prepare()
        new = [child for child in psutil.Process().children() if child not in before]
        reviews.close()
        return new

    programs = run_async(started())
    assert (len(programs), psutil.wait_procs(programs, timeout=60)[1]) == (1, [])
