from statistics import fmean

import numpy as np
import pytest

import icetable
from icetable.analysis.hints import hint
from icetable.analysis.move_values import move_values
from icetable.bots.strategies.icepack import STRATEGY
from icetable.bots.strategies.icepack.expectimax import endings_of, with_horizon
from icetable.bots.strategies.icepack.reasons import odds_of_marks
from icetable.core.seeds import new_rng
from tests.support import play
from tests.support.games.icepack import QUIET, game

RICH = "2 3 4 / 3 3 1 / 4 3 5 / 6 5 2"
RICH_FOR_TWO = "2 3 4 / 3 3b 1 / 4 3 5 / 6a 5 2"
NEARLY_SIX_FIVES = "5 5 5 / 5 5 1 / 2 4 1 / 6 6 2"


def after(state, step):
    return play(state.copy(), step)


def finished(level, seed, **options):
    match, bot = icetable.Match("icepack", seed, **options), icetable.new_bot(level, seed)
    while match.state.to_move is not None:
        match.play(bot.choose(match.state))
    return match.state


@pytest.mark.parametrize(
    "state",
    [
        lambda: game(RICH, turns=1),
        lambda: game(RICH, turns=1, super_packed=True),
        lambda: game(RICH_FOR_TWO, "rolled 2 2 6; drop 6 in 2", players=2, turns=1),
        lambda: game(
            "1 5 5 / 1 4 1 / 4 3 1b / 6a 6 2",
            "rolled 1 1 5; drop 5 in 1; mark 1 at 1",
            players=2,
            turns=1,
        ),
    ],
)
def test_the_last_turn_is_worth_the_mean_of_each_rolls_best_legal_ending(state):
    state = state()
    objective, best = with_horizon(state.stored)[0], min if state.players == 2 else max
    expected = sum(
        odds * best(objective.values(np.array(endings_of(after(state, roll).stored))))
        for roll, odds in state.chances().items()
    )
    assert STRATEGY.forecast(state, new_rng(0))[0] == pytest.approx(expected)


def test_the_odds_in_a_reason_are_those_of_the_rules():
    state, odds = game(RICH), [0.0] * 7
    for roll, chance in state.chances().items():
        rolled = after(state, roll)
        drops = [after(rolled, drop) for drop in rolled.legal_moves() if " as " not in drop]
        marks = {m.split()[1] for d in drops for m in d.legal_moves() if m.startswith("mark")}
        for pattern in range(6):
            odds[pattern] += chance * (str(pattern + 1) in marks)
        odds[6] += chance * bool(marks)
    assert odds_of_marks(state.stored) == pytest.approx(odds)
    assert 0 < odds[6] < 1


def test_a_change_is_spent_on_six_of_a_kind_and_not_on_a_row():
    block = hint(game(NEARLY_SIX_FIVES, "rolled 1 2 3", turns=2))
    assert block.move.endswith("in 3 as 5")
    assert str(block.reason).startswith("The change scores 7 for two rows of a kind. ")
    assert " as " not in hint(game(QUIET, "rolled 2 3 5", turns=1)).move


def test_the_last_turns_are_weighed_exactly():
    state = game(NEARLY_SIX_FIVES, "rolled 1 2 5", turns=1)
    played = state.read("drop 1 in 1 as 3")
    options = {
        state.write(each.move): each[1:]
        for each in move_values(state, STRATEGY, [played] if played else [])
    }
    assert options["drop 5 in 3"] == (12 + 7, 0)
    assert options["drop 1 in 1 as 3"] == (12 - 3 + 3, 0)  # a diagonal of fives


def test_a_row_that_would_pay_the_opponent_more_is_skipped():
    board = "1 5b 5 / 1 4 1 / 4 2 1 / 6 6a 2"
    advice = hint(game(board, "rolled 1 1 5; drop 5 in 1", players=2, turns=1))
    assert advice.move == "skip"
    assert str(advice.reason).startswith("Any mark would give Seat 2 2 points. ")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_takes_a_goal_that_is_one_drop_away(level):
    state = game("1 5 5 / 1 4 1 / 4 1 1 / 6a 6b 2", "rolled 2 3 5", players=2, goals="1-0-0,1-0-0")
    bot = icetable.new_bot(level, seed=0)
    for _ in range(2):
        state.play(bot.choose(state))
    assert state.winners == (0,)


def test_medium_scores_well_above_a_greedy_players_58():
    assert fmean(finished("medium", seed).scores[0] for seed in range(12)) > 63


@pytest.mark.parametrize(
    "options",
    [
        {"turns": 0},
        {"turns": 6, "super_packed": True},
        {"goals": "1-1-1"},
        {"players": 2, "turns": 4},
        {"players": 2, "goals": "1-1-1,2-1-0"},
        {"players": 2, "goals": "12-6-4,12-6-4", "turns": 3},
    ],
)
@pytest.mark.slow
def test_every_kind_of_game_is_finished_and_has_forecasts_and_hints(options):
    end = finished("medium", 1, **options)
    assert end.position().turn < 200
    for step in [0, 11, *range(12, 16), end.steps - 1]:
        state = end.rewound(step)
        forecast = STRATEGY.forecast(state, new_rng(0))
        if state.players == 1:
            assert 0 < forecast[0] < 84
        else:
            assert min(forecast) >= 0
            assert sum(forecast) == pytest.approx(1)
        if state.to_move != icetable.CHANCE:
            assert hint(state).move in state.legal_moves()


@pytest.mark.slow
def test_the_solo_forecast_is_what_the_medium_bot_goes_on_to_score():
    ends = [finished("medium", seed) for seed in range(4_000_000, 4_000_150)]
    errors = [STRATEGY.forecast(end.rewound(13), new_rng(0))[0] - end.scores[0] for end in ends]
    assert abs(fmean(errors)) < 1.5  # two standard errors
