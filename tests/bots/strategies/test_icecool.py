"""ICECOOL2's hints, reviews and forecasts. Seat 1 catches, and seat 2 runs."""

import re

import pytest

import icetable
from icetable.analysis.hints import hint
from icetable.analysis.review import examined, review_of
from icetable.bots.model import shipped_model
from icetable.bots.strategies.icecool import STRATEGY
from icetable.bots.strategies.icecool.flick_search import FlickSearch, candidates
from icetable.bots.strategies.icecool.forecast import MODEL
from icetable.bots.strategies.icecool.round_network import round_forecast
from icetable.core.seeds import new_rng
from icetable.games.icecool.chance import outcome_of
from icetable.games.icecool.physics import simulate
from icetable.games.icecool.referee.steps import Card
from tests.support import play, rigged
from tests.support.games.icecool import ALL_FISH, HANDS, JUMP, THREE, flick, game, twin, under_way

AT_THE_FISH = "flick 90 20"


def before_a_fish(**options):
    """The Runner stands 9 cm from a fish door, and the Catcher is far away."""
    return game(flick("2 at 100 445") + flick("1 at 445 60"), players=2, **options)


def forecast(state):
    return STRATEGY.forecast(state, new_rng(0))


def test_a_rehearsed_flick_lands_where_the_game_would_put_it():
    position = under_way(players=4).position()
    search = FlickSearch(position, new_rng(0))
    for idea in candidates(position, 40, new_rng(1)):
        shot = simulate(position.board, position.places, position.player, idea)
        assert search.outcomes_of([idea], 0) == [outcome_of(position.board, position.places, shot)]


@pytest.mark.slow
def test_hints_and_verdicts_owe_nothing_to_the_cards_of_others():
    twins = [twin(hand) for hand in HANDS[:2]]
    assert hint(twins[0]) == hint(twins[1])
    one, other = (examined(None, (state, state.read("flick 0 30"))) for state in twins)
    assert (one[0].loss, one[1]) == (other[0].loss, other[1])


@pytest.mark.slow
def test_a_flick_is_judged_on_its_intent_and_how_it_fell_is_luck():
    start = before_a_fish().steps
    fell_well, fell_badly = (
        play(before_a_fish(), f"{AT_THE_FISH}; landed {outcome}")
        for outcome in ("2 door 2-4, 2 at 260 445", "2 wall, 2 at 400 90")
    )
    well, badly = review_of(fell_well), review_of(fell_badly)
    assert well.decisions == badly.decisions
    assert well.chances[: start + 2] == badly.chances[: start + 2]
    assert badly.seats[1].luck < well.seats[1].luck - 0.05


@pytest.mark.slow
def test_passing_up_an_open_fish_is_a_fault_and_the_reason_has_the_odds():
    state = before_a_fish()
    decision = review_of(play(state, "flick 270 5")).decisions[-1]
    assert decision.verdict in ("inaccuracy", "mistake", "blunder")
    assert int(re.match(r"It wins a fish in (\d+) of 50 trials", str(decision.reason))[1]) >= 40


def test_the_odds_in_a_reason_are_the_games_own():
    state = before_a_fish()
    said = str(STRATEGY.reason(state, state.read("flick 97 20"), new_rng(0)))
    play(state, "flick 97 20")
    passes = sum("2 door 2-4" in state.write(state.sample(new_rng(n))) for n in range(200))
    assert int(re.search(r"fish in (\d+) of 50", said)[1]) / 50 == pytest.approx(
        passes / 200, abs=0.2
    )


@pytest.mark.slow
def test_a_task_that_can_be_done_is_called():
    advice = hint(under_way([JUMP], at=(445, 100)))
    assert (advice.move, "does the task in" in str(advice.reason)) == ("task jump", True)


def test_a_runner_who_stops_near_the_catcher_has_less_chance():
    def after_stopping_at(place):
        state = game(flick(f"2 at {place}"), players=2)
        return forecast(state)[1]

    assert after_stopping_at("470 445") < after_stopping_at("60 60") - 0.05


def test_the_forecast_knows_the_cards_and_who_is_about_to_score():
    even = forecast(under_way())[1]
    assert forecast(under_way([THREE]))[1] > forecast(under_way([Card(2)]))[1] > even

    def last_fish(position):
        position.fish[1] = ((1, 3),)

    states = (play(rigged(before_a_fish(), last_fish), aim) for aim in (AT_THE_FISH, "flick 270 5"))
    hit, miss = (forecast(state)[1] for state in states)
    assert hit > miss + 0.03


def test_a_lead_that_cannot_be_lost_is_all_but_certain():
    def last_round(position):
        position.round, position.face_up[1] = 3, (THREE,) * 9

    assert forecast(rigged(game(), last_round))[1] > 0.99


@pytest.mark.parametrize("options", [{"tournament": True, "players": 4}, {"max_flicks": 1}])
@pytest.mark.slow
def test_every_step_of_a_game_has_a_forecast_and_a_choice_whatever_the_options(options):
    match = icetable.Match("icecool", seed=1, **{"max_flicks": 4, **options})
    while match.state.to_move is not None:
        level = "hard" if match.state.steps % 11 == 0 else "easy"
        match.play(icetable.new_bot(level, seed=1).choose(match.state))
    for step in range(match.state.steps):
        assert sum(forecast(match.state.rewound(step))) == pytest.approx(1)


def test_the_draws_after_a_round_do_not_move_the_forecast_before_they_are_made():
    state = game(flick(f"{ALL_FISH}, 2 at 100 445"), players=2)
    low, high = (forecast(play(state.copy(), f"drew {card}"))[1] for card in ("2", "3"))
    assert low == pytest.approx(forecast(state)[1], abs=0.02)
    assert high > low


def test_a_runner_with_no_flick_left_is_expected_to_win_fewer_fish():
    def cards_to_come(max_flicks):
        position = before_a_fish(max_flicks=max_flicks).position()
        return round_forecast([position], shipped_model(MODEL).network, False).cards[0, 1]

    assert cards_to_come(3) < 1.5 < cards_to_come(200)  # 1 is for the ID
