import pytest

from benchmarks.strength import matches


def test_the_interval_is_over_seeds_and_not_over_games():
    # Four seeds with means 1, 1, 0.5 and 0.5: 0.75 ± 3.182 × 0.1443, cut off at 1.
    cells = matches.result_cells([[1, 1], [1, 1], [1, 0], [0.5, 0.5]])
    assert cells == ("5–2–1", "75.0% (29.1%–100.0%)")


def test_a_clean_sweep_is_not_taken_for_certainty():
    assert matches.interval([1.0] * 10) == pytest.approx((0.025**0.1, 1))


def test_a_player_that_is_like_the_others_gets_exactly_par_on_every_seed():
    first_move = matches.Player(lambda seed: lambda state: state.legal_moves()[-1])
    fixture = matches.Fixture("icedice", {"players": 3, "trees": 1}, 3, range(3))
    for seed in fixture.seeds:
        assert sorted(fixture.play(seed, first_move, first_move)) == [0, 0, 1]
