"""Each of our games keeps the contract that the package exports for anyone's game."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import icetable
from icetable.compiled.bitset import members_of
from icetable.contract import CHECKS, rules, secrets, winners
from icetable.contract.samples import Samples
from icetable.core.record import write_record
from icetable.core.registry import game_names, load_game
from tests.support import pieces, python
from tests.support.transcript import transcript

pytestmark = [pytest.mark.parametrize("game", game_names()), pytest.mark.slow]

# These gain nothing from more games, and are slow.
ONCE = (
    winners.winners_are_a_set_of_seats,
    secrets.a_resampled_game_is_legal_and_looks_the_same_to_the_seat,
    secrets.a_resampled_game_is_independent_of_the_truth,
    rules.chance_is_sampled_by_its_odds,
    rules.a_seeded_bot_plays_a_full_table_legally_and_repeats,
)


@cache
def samples_of(game):
    if game == "icecool":  # whose steps take a hundred times as long
        return Samples(load_game(game), pieces.icecool, 6, continuous=("place", "flick", "landed"))
    return Samples(load_game(game), getattr(pieces, game))


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_keeps_its_promise(game, check):
    samples_of(game).run(check)


def test_odds_add_up_and_the_payoff_comes_at_the_end_and_is_zero_sum(game):
    for *running, end in samples_of(game).games:
        for state in running:
            is_listed = state.to_move == icetable.CHANCE and not state.is_open
            assert sum(state.chances().values()) == pytest.approx(int(is_listed))
            assert not any(state.returns)
        assert end.legal_moves() == []
        with pytest.raises(icetable.IllegalMove, match="the game is over"):
            end.play("resign 1")
        assert sum(end.returns) == pytest.approx(end.scores[0] if end.players == 1 else 0)
        assert all(end.returns[seat] == max(end.returns) for seat in end.winners)
    assert [event["step"] for event in end.events(0)] == list(range(end.steps))


def test_a_resignation_ends_the_game_and_the_seats_that_are_still_in_it_win(game):
    for state, _ in samples_of(game).middles():
        seat = state.steps % state.players
        state.play(f"resign {seat + 1}")
        others = set(range(state.players)) - {seat, *members_of(state.position().seats_out)}
        assert (state.to_move, set(state.winners)) == (None, others)
        assert str(state).endswith(f"Seat {seat + 1} resigned.")
        assert rules.summary(icetable.replay(write_record(state))) == rules.summary(state)


@settings(derandomize=True, deadline=None, max_examples=5)
@given(random=st.randoms(use_true_random=False), seed=st.integers(0, 2**32))
def test_so_does_a_game_whose_options_and_play_hypothesis_draws(game, random, seed):
    samples = replace(samples_of(game), count=1, seed=seed)
    samples.games = [samples.random_game(2, random)]  # from the third on, every option is drawn
    for check in CHECKS:
        if check not in ONCE:
            samples.run(check)


def test_compiled_and_plain_modes_play_the_same_games_in_any_process(game):
    plain = python("-m", "tests.support.transcript", game, NUMBA_DISABLE_JIT=1, PYTHONHASHSEED=7)
    assert plain.stderr == ""
    assert plain.stdout == transcript(game) + "\n"
