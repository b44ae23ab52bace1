from collections import Counter
from math import e

import pytest

from icetable.bots.softmax_choice import softmax_choice
from icetable.bots.strategy import MoveValue
from icetable.core.seeds import new_rng

MOVES = [
    MoveValue("absurd", 0.1),
    MoveValue("best", 0.6),
    MoveValue("near", 0.5),
    MoveValue("equal", 0.6),
]


def picks(temperature):
    rng = new_rng(0)
    return Counter(softmax_choice(MOVES, temperature, rng) for _ in range(3000))


def test_a_near_move_is_played_less_often_and_an_absurd_one_never():
    played = picks(temperature=0.1)
    assert "absurd" not in played
    assert played["best"] / played["near"] == pytest.approx(e, rel=0.15)


def test_at_zero_temperature_only_the_best_moves_are_played():
    assert set(picks(temperature=0)) == {"best", "equal"}
