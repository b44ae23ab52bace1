import numpy as np
import pytest
from scipy import stats

from icetable.lab.statistics.comparisons import Contrast, compare
from icetable.lab.statistics.estimates import MOST_BATCHES, Estimate, Ratio, difference


def ratio(seeds, is_share=True):
    """From each seed's games."""
    found = Ratio(len(seeds), is_share)
    for trial, games in enumerate(seeds):
        for game in games:
            found.add(trial, game)
    return found


def ends(estimate):
    return estimate.low, estimate.high


@pytest.mark.parametrize("won", [0, 3, 50, 100])
def test_independent_games_get_wilsons_interval(won):
    expected = stats.binomtest(won, 100).proportion_ci(method="wilson")
    estimate = ratio([[1]] * won + [[0]] * (100 - won)).estimate()
    assert ends(estimate) == pytest.approx(tuple(expected), abs=1e-6)


def test_games_that_go_together_on_a_seed_count_as_one():
    singly, doubly = ratio([[1], [0]] * 50), ratio([[1, 1], [0, 0]] * 50)
    assert doubly.estimate() == singly.estimate()


def test_swapped_seats_that_cancel_the_luck_narrow_the_interval_but_never_close_it():
    assert ends(ratio([[1, 0]] * 100).estimate()) == pytest.approx((0.486, 0.514), abs=0.001)


@pytest.mark.parametrize("odds", [(0.25, 0.5, 0.25), (0.03, 0.9, 0.07), (0.01, 0.05, 0.94)])
def test_intervals_hold_the_true_win_rate_nineteen_times_in_twenty(odds):
    pairs, truth = np.array([[0, 0], [1, 0], [1, 1]]), odds[1] / 2 + odds[2]
    runs = pairs[np.random.default_rng(0).choice(3, (200, 40), p=odds)]
    assert sum(ratio(run).estimate().excludes(truth) for run in runs) <= 16  # 10, and luck


def test_a_mean_gets_students_interval_and_a_difference_the_paired_one():
    one, other = np.random.default_rng(0).normal(size=(2, 30)).cumsum(axis=0)
    first, second = ratio(one[:, None], False), ratio(other[:, None], False)
    expected = stats.ttest_1samp(one, 0).confidence_interval()
    assert ends(first.estimate()) == pytest.approx(tuple(expected), abs=1e-5)
    expected = stats.ttest_rel(one, other).confidence_interval()
    assert ends(difference(first, second)) == pytest.approx(tuple(expected), abs=1e-5)


def test_one_seed_gives_a_mean_no_interval():
    assert ratio([[7]], False).estimate() == Estimate(7, None, None)


def test_many_seeds_share_a_fixed_number_of_batches_and_lose_little_by_it():
    wins = np.random.default_rng(0).random(20_000) < 0.3
    batched = ratio(wins[:, None].tolist())
    assert len(batched.parts) == MOST_BATCHES
    expected = stats.binomtest(int(wins.sum()), len(wins)).proportion_ci(method="wilson")
    assert ends(batched.estimate()) == pytest.approx(tuple(expected), abs=0.0005)


def test_a_difference_must_be_clearer_to_be_real_among_many_comparisons():
    contrast = Contrast("", "", "", ratio([[1]] * 62 + [[0]] * 38), None, 0.5)
    assert compare([contrast])[0].verdict == "real"
    assert compare([contrast] * 10)[0].verdict == "unsure"


def test_a_counts_interval_stops_at_zero():
    assert ratio([[0], [0], [0], [3]], False).estimate().low == 0


def test_a_count_that_never_happened_may_still_be_above_zero():
    assert ends(ratio([[0]] * 100, False).estimate()) == pytest.approx((0, 0.037), abs=0.001)


def test_a_difference_of_shares_stays_within_100_points():
    never, always = ratio([[0]] * 3), ratio([[1]] * 3)
    assert (difference(never, always).low, difference(always, never).high) == (-1, 1)


def test_seeds_that_add_nothing_to_a_share_add_no_certainty():
    assert ratio([[1]] * 3 + [[]] * 97).estimate() == ratio([[1]] * 3).estimate()
