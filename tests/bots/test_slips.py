from collections import Counter
from math import e

import pytest

from icetable.bots.slips import near_best
from icetable.bots.strategy import Weighed
from icetable.core.seeds import new_rng

MOVES = [Weighed("absurd", 0.1), Weighed("best", 0.6), Weighed("near", 0.5), Weighed("equal", 0.6)]


def picks(blur):
    rng = new_rng(0)
    return Counter(near_best(MOVES, blur, rng) for _ in range(3000))


def test_a_near_move_is_played_less_often_and_an_absurd_one_never():
    played = picks(blur=0.1)
    assert "absurd" not in played
    assert played["best"] / played["near"] == pytest.approx(e, rel=0.15)


def test_with_no_blur_only_the_best_moves_are_played():
    assert set(picks(blur=0)) == {"best", "equal"}
