"""Whatever is typed or uploaded, it is measured first, and only icetable.Error comes out."""

from itertools import islice

import pytest

import icetable
from benchmarks.fuzz import trials
from icetable.core.text.words import normalized
from icetable.core.text_files import lines_of
from icetable.games.icecool.board import parse_board

ACCENTS = "a" + "\u0301\u0316" * 16_000
FLICK = "game: icecool\nplace 365 445; flick 90 40; landed "


@pytest.mark.slow
def test_damaged_records_moves_options_and_boards_are_read_or_refused_in_one_line():
    causes = []
    for trial in islice(trials(seed=0), 600):
        try:
            trial()
        except icetable.Error as error:
            causes.append(str(error))
    assert 200 < len(causes) < 600
    assert [cause for cause in causes if "\n" in cause or len(cause) > 1_000] == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: parse_board("\n" + "a." * 24_000 + "b = 1"), "at most 100 dots"),
        (lambda: parse_board("\r" * 30_000), "at most 2,000 lines"),
        (lambda: parse_board("\r" * 60_000), "at most 50,000 characters"),
        (lambda: icetable.new_state("icecool", board="\r" * 60_000), "at most 50,000 characters"),
        (lambda: icetable.new_state("icedice").play(ACCENTS), "at most 8,000 characters"),
        (lambda: icetable.new_state("icepack", goals=ACCENTS), "at most 200 characters"),
        (lambda: icetable.new_state("icedice", trees=10**5000), "not 'a huge number'"),
        (lambda: icetable.replay(FLICK + "2 wall, " * 600_000), "at most 8,000 characters"),
        (lambda: icetable.replay(FLICK + "2 wall, " * 600), "at most 516 things"),
        (lambda: icetable.replay("game: icedice" + "\r" * 4_000_000), "over 400,000 lines"),
    ],
)
def test_an_input_that_is_too_long_is_refused_by_its_length(call, cause):
    with pytest.raises(icetable.Error, match=cause):
        call()


def test_long_runs_of_returns_or_accents_are_read():
    # At these lengths, quadratic work would not end for many minutes.
    assert len(lines_of("\r" * 390_000)) == 390_001
    assert normalized(ACCENTS * 10).count("\u0316") == 160_000
    assert icetable.replay(f"{ACCENTS}\ngame: icedice").steps == 0
