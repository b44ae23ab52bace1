import numpy as np
import pytest

from icetable.lab.statistics.estimates import MOST_BATCHES
from icetable.lab.statistics.ratings import ratings


def test_winning_three_games_in_four_is_191_points():
    first, second = ratings(np.array([[[0, 2], [0, 0]], [[0, 1], [1, 0]]] * 400, float), 800)
    assert first.value - second.value == pytest.approx(191, abs=1)
    assert 80 < first.low < first.value < first.high < 110


def test_a_bot_that_never_lost_has_a_finite_rating_that_may_be_far_higher():
    first, _ = ratings(np.array([[[0, 2], [0, 0]]] * 50, float), 50)
    assert 200 < first.low < 400 < first.value < 500 < 800 < first.high


def test_one_winless_bot_leaves_every_rating_its_interval():
    seeds = [[[0, 2, 2], [0, 0, 2], [0, 0, 0]], [[0, 1, 2], [1, 0, 2], [0, 0, 0]]] * 25
    best, second, winless = ratings(np.array(seeds, float), 50)
    assert winless.high < 0 < second.low < best.low < best.value < best.high
    assert second.high < best.low < best.high < best.low + 150


def test_intervals_go_on_narrowing_when_seeds_share_batches():
    lost = np.random.default_rng(0).binomial(200, 0.01, MOST_BATCHES)
    wins = np.array([[[0, 200 - games], [games, 0]] for games in lost], float)
    first, _ = ratings(wins, 100 * MOST_BATCHES)
    assert first.value == pytest.approx(399, abs=5)
    assert (first.value - first.low, first.high - first.value) == pytest.approx((4, 4), abs=1)


def test_a_few_seeds_give_no_interval():
    assert ratings(np.array([[[0, 1], [1, 0]]] * 9, float), 9)[0].interval is None
