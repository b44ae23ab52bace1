import pytest

from benchmarks.strength.ratings import simulate
from icetable.bots.ladder import ratings_for
from icetable.table.ratings import Rating, bots_rating, first_rating, rated

SURE = Rating(1500, 60)


def test_the_winner_gains_what_an_equal_loser_gives():
    winner, loser = rated([SURE, SURE], [0, 1])
    assert winner.mean - 1500 == pytest.approx(1500 - loser.mean) == pytest.approx(9.4, abs=0.1)


def test_a_draw_draws_two_ratings_together():
    high, low = rated([Rating(1700, 60), SURE], [0, 0])
    assert 1500 < low.mean < high.mean < 1700


def test_with_four_each_place_gains_more_than_the_next_and_ties_gain_alike():
    first, tied, last, also_tied = (each.mean for each in rated([SURE] * 4, [0, 1, 3, 1]))
    assert first > tied == also_tied == 1500 > last


def test_the_scale_is_the_ladders_so_400_points_are_odds_of_ten_to_one():
    player, bot = Rating(1900, 10), Rating(1500, 1)
    gain, loss = (rated([player, bot], places)[0].mean - 1900 for places in ([0, 1], [1, 0]))
    assert -loss / gain == pytest.approx(10, rel=0.01)


def test_a_new_player_starts_at_level_3_and_is_provisional():
    assert first_rating("icedice").mean == ratings_for("icedice")[2]
    assert (first_rating("pig").mean, first_rating("pig").is_provisional) == (1500, True)
    assert not bots_rating("icedice", 8).is_provisional


@pytest.mark.parametrize("seats", [2, 4])
def test_ratings_find_the_true_order(seats):
    few, many = simulate("blackice", seats, among_people=True, checkpoints=[2, 60], seed=0)
    assert few.pairs_in_order < 0.9 < many.pairs_in_order
