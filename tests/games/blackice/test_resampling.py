"""Redrawn codes keep what the opponent's caps said about them."""

from math import sqrt
from random import Random

import pytest

from icetable.bots.strategies.blackice.beliefs import BELIEF, CERTAIN, beliefs_of
from icetable.core.resampling import resampled
from tests.support.games.blackice import PASS, PEEKS_AT_ALL, game

SAMPLES = 300
# Seat 2 sees every code, and caps its keys red, green and blue.
TOLD = PASS + PEEKS_AT_ALL + PASS + "rolled set wild wild; set 1 red; set 2 green; set 3 blue; end;"


def redrawn_codes(state):
    random = Random(0)
    return [resampled(state, 0, random).position().codes[:3] for _ in range(SAMPLES)]


@pytest.mark.parametrize(
    "steps",
    [
        TOLD,
        TOLD + "rolled peek swap reset; swap locks 1 3; reset 2; hid red; peek 1",
        PASS + "rolled set wild wild; set 1 red; set 2 red; set 3 red; end;",
    ],
    ids=["told", "then swapped, reset and peeked at", "capped without a peek"],
)
def test_codes_are_redrawn_by_the_odds_that_the_bots_believe(steps):
    state = game(steps)
    believed, samples = BELIEF.unpack(beliefs_of(state, [0])[0]).odds, redrawn_codes(state)
    for lock in range(3):
        for colour in range(4):
            chance = believed[lock][colour] / CERTAIN
            found = sum(codes[lock] == colour for codes in samples)
            assert abs(found - SAMPLES * chance) <= 4 * sqrt(SAMPLES * chance * (1 - chance)) + 1


def test_copying_an_opponent_who_has_peeked_often_wins_whatever_the_true_codes():
    honest, bluffed = redrawn_codes(game(TOLD)), redrawn_codes(game(TOLD, "yellow yellow red"))
    assert honest == bluffed
    assert honest.count([0, 2, 3]) > 0.3 * SAMPLES  # by luck alone, 1 in 64
