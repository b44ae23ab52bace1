from itertools import pairwise
from random import Random

import numpy as np
import pytest

import icetable
from benchmarks.strength import ladder, matches, perfect_pig
from benchmarks.strength.luck import luck_meter
from benchmarks.strength.matches import Fixture, Outcome, Result
from tests.support import play
from tests.support.games.icepack import game as icepack


def test_the_interval_is_over_seeds_and_not_over_games():
    # Four seeds with means 1, 1, 0.5 and 0.5: 0.75 ± 3.182 × 0.1443, cut off at 1.
    shares = [[1, 1], [1, 1], [1, 0], [0.5, 0.5]]
    result = Result([[Outcome(share, 0) for share in seed] for seed in shares])
    assert result.cells == ("5–2–1", "75.0% (29.1%–100.0%)")


def test_a_clean_sweep_is_not_taken_for_certainty():
    assert matches.interval([1.0] * 10) == pytest.approx((0.025**0.1, 1))


def test_a_player_that_is_like_the_others_gets_exactly_par_on_every_seed():
    last_move = matches.Player(lambda seed: lambda state: state.legal_moves()[-1])
    fixture = Fixture("icedice", {"players": 3, "trees": 1}, 3, range(3))
    for seed in fixture.seeds:
        games = fixture.play(seed, last_move, last_move)
        assert sorted(game.share for game in games) == [0, 0, 1]
        assert sum(game.luck for game in games) == pytest.approx(0)


@pytest.mark.parametrize(
    "state",
    [
        lambda: play(icetable.new_state("icedice"), "rolled red small; take red small; roll"),
        lambda: icepack("1 5 5 / 1 4 1 / 4 1 1 / 3a 6b 2", players=2),
    ],
)
def test_luck_is_nothing_on_average(state):
    meter, odds = luck_meter(state := state(), 0), state.chances()
    luck = [meter(state, state.read(roll))[0] for roll in odds]
    assert np.average(luck, weights=[*odds.values()]) == pytest.approx(0, abs=1e-12)
    assert min(luck) < -0.01


@pytest.mark.slow
def test_the_sequential_test_seldom_parts_equals_and_stops_early_for_a_wide_gap(monkeypatch):
    def contest(chance, source=Random(0)):  # noqa: B008
        games = [Outcome(source.random() < chance, 0) for _ in range(200)]
        monkeypatch.setattr(Fixture, "play", lambda _, seed, *__: games[2 * seed : 2 * seed + 2])
        return Fixture("icedice", {}, 2, range(100)).contest(None, None)

    false_alarms = np.mean([matches.is_decided(contest(0.5), [0.5]) for _ in range(500)])
    assert false_alarms == pytest.approx(0.05, abs=0.025)
    assert len(contest(0.9).by_seed) == 20


def test_value_iteration_gives_pigs_published_first_player_advantage():
    assert perfect_pig.solved(100)[0, 0, 0] == pytest.approx(0.5306, abs=5e-5)


def test_odds_of_ten_to_one_are_four_hundred_points():
    ratings = ladder.ratings_from([10 / 11] * 7)
    assert (ratings[4], {b - a for a, b in pairwise(ratings)}) == (1500, {400})
