"""Hints, and what they and reviews make of secrets, turn caps and the clock."""

import pytest

import icetable
from icetable.analysis.hints import hint
from icetable.analysis.review import review_of
from icetable.bots.strategy import percent
from icetable.core.text.messages import Reader
from tests.support import play
from tests.support.games import blackice, icecool, icepack

NEARLY_SIX_FIVES = "5 5 5 / 5 5 1 / 2 4 1 / 6 6 2"
SEAT_1_FAR_AHEAD = """
rolled red small; take red small; roll; rolled blue small; take blue small; stop
rolled green small; take green small; roll; rolled green large
rolled red medium; take red medium; roll; rolled blue medium; take blue medium
"""


def timed_decisions(turns):
    match, bot = icetable.Match("icepack", 4, turns=0), icetable.new_bot("medium", 4)
    while match.state.position().turn <= turns:
        yield match.state.copy()
        match.play(bot.choose(match.state))


def test_there_is_no_hint_when_no_player_is_to_move():
    with pytest.raises(icetable.Error, match="chance step"):
        hint(icetable.new_state("icedice"))
    with pytest.raises(icetable.Error, match="the game is over"):
        hint(play(icetable.new_state("icedice"), "resign 1"))


def test_rounding_never_makes_a_certainty():
    said = [percent(chance) for chance in (0, 0.004, 0.62, 0.996, 1)]
    assert said == ["0%", "under 1%", "62%", "over 99%", "100%"]


def test_a_reason_says_you_only_to_the_seat_that_it_means():
    reason = hint(
        blackice.game(blackice.PEEKS_AT_ALL + blackice.PASS + "rolled set wild wild")
    ).reason
    said = [reason.render(Reader(["Ann", "Bot"], seat)).split()[0] for seat in (0, 1, None)]
    assert said == ["You", "Ann", "Ann"]


@pytest.mark.slow
def test_a_hint_is_private_once_the_mover_has_a_secret():
    assert not hint(play(icetable.new_state("icedice"), "rolled wild small")).is_private
    assert not hint(blackice.game("rolled peek swap set")).is_private
    assert hint(blackice.game("rolled peek swap set; peek 1")).is_private
    assert not hint(icecool.under_way()).is_private
    assert all(hint(icecool.twin(hand, more="")).is_private for hand in icecool.HANDS)


@pytest.mark.slow
def test_a_hint_that_is_not_private_is_the_same_whatever_the_secrets():
    steps = "rolled peek swap set; peek 1; end; rolled peek swap set"
    hints = [hint(blackice.game(steps, codes)) for codes in ("red red blue", "green blue red")]
    hints += [hint(icecool.twin(hand)) for hand in icecool.HANDS[:2]]
    assert (hints[0], hints[2]) == (hints[1], hints[3])
    assert not any(each.is_private for each in hints)


def test_a_lead_that_there_is_no_time_to_use_is_a_draw():
    def odds(game, steps, **options):
        state = play(icetable.new_state(game, **options), steps)
        return int(str(hint(state).odds).split("%")[0])

    assert odds("icedice", SEAT_1_FAR_AHEAD) > 60
    assert odds("icedice", SEAT_1_FAR_AHEAD, max_turns=5) == 50


@pytest.mark.slow
def test_snowman_meltdown_is_a_draw_when_the_snowmen_outlast_the_cap():
    match, bots = icetable.Match("snowman", 1), ("medium", "random")
    while match.state.position().turn < 15:
        match.play(icetable.new_bot(bots[match.state.to_move], 1).choose(match.state))
    capped = play(icetable.new_state("snowman", max_turns=20), ";".join(match.state.history))
    assert min(capped.scores) > 4  # more than three turns can melt
    assert int(str(hint(match.state).odds).split("%")[0].split()[-1]) > 80
    assert str(hint(capped).odds) == "50% to win"


@pytest.mark.slow
def test_with_seconds_left_a_hint_takes_the_most_points_now():
    def best_score(state):
        if state.to_move != 0:
            return state.scores[0]
        return max(best_score(play(state.copy(), move)) for move in state.legal_moves())

    hurried = 0
    for state in timed_decisions(12):
        advice = hint(state, seconds_left=4)
        assert best_score(play(state.copy(), advice.move)) == best_score(state)
        assert str(advice.odds) == f"{best_score(state):.1f} points expected"
        assert "next turn" not in str(advice.reason)
        hurried += best_score(play(state.copy(), hint(state).move)) < best_score(state)
    assert hurried


def test_the_expected_score_grows_with_the_time_left_and_only_a_timed_game_has_a_clock():
    timed, untimed = (icepack.game(NEARLY_SIX_FIVES, "rolled 1 2 3", turns=n) for n in (0, 30))
    scores = [float(str(hint(timed, seconds).odds).split()[0]) for seconds in (5, 35, 120, 300)]
    assert scores == sorted(set(scores))
    assert hint(untimed, seconds_left=5) == hint(untimed)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["", "time"])
def test_a_hint_is_never_charged_whatever_the_clock_showed(ending):
    match = icetable.Match("icepack", 4, turns=0)
    for seconds in [5, 500, 15, 500, 45, 25] * 3:
        match.play(hint(match.state, seconds).move)
    assert not any(each.cost for each in review_of(play(match.state.copy(), ending)).decisions)


@pytest.mark.slow
def test_the_review_of_a_timed_game_plans_only_for_the_turns_that_there_were():
    *_, last = (state for state in timed_decisions(6) if state.legal_moves()[0].startswith("drop"))
    found = review_of(play(last, "time"))
    assert found.seats[0].start < 35
    assert "little time" in str(found.decisions[-1].reason)
    assert -6 < found.seats[0].interruption <= 0
