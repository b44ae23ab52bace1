"""A review's numbers agree with each other, whatever the strategy says."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import icetable
from icetable.analysis.graph import StepEstimate, far_from_chance, graph_of
from icetable.analysis.hints import hint
from icetable.analysis.review import outcome, review_of

GAMES = [
    ("icedice", {"trees": 1}),
    ("icedice", {"players": 4, "max_turns": 16}),
    ("snowman", {}),
    ("snowman", {"players": 3, "max_turns": 18}),
    ("blackice", {}),
    ("blackice", {"locks": 4, "colors": 5, "max_turns": 8}),
    ("icepack", {"turns": 8}),
    ("icepack", {"goals": "2-2-1"}),
    ("icepack", {"players": 2, "turns": 6}),
    ("icecool", {"players": 2, "max_flicks": 2}),
    ("icecool", {"players": 3, "max_flicks": 1}),
]


def played(game, options, seed):
    """Seat 1 mixes hints with random moves, against easy bots. Also gives the hinted steps."""
    match, hinted = icetable.Match(game, seed, **options), set()
    easy, random = icetable.new_bot("easy", seed), icetable.new_bot("random", seed)
    coin = Random(seed)
    while (state := match.state).to_move is not None:
        kind = coin.choice([hint, random, random]) if state.to_move == 0 else easy
        if kind is hint:
            hinted.add(state.steps)
            match.play(hint(state).move)
        else:
            match.play(kind.choose(state))
    return match.state, hinted


def verdict_in_the_docs(cost, solo):
    blunder, mistake, inaccuracy = (4, 2, 1) if solo else (0.15, 0.07, 0.03)
    grades = {"blunder": blunder, "mistake": mistake, "inaccuracy": inaccuracy, "good": 0}
    return next(verdict for verdict, least in grades.items() if cost >= least)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), GAMES)
def test_verdict_cost_and_graph_are_one_set_of_numbers(game, options):
    state, hinted = played(game, options, seed=1)
    found = review_of(state)
    assert found.chances[-1] == outcome(state)
    assert "max_turns" in options or any(decision.cost for decision in found.decisions)
    for decision in found.decisions:
        before, after = (found.chances[decision.step + n][decision.seat] for n in (0, 1))
        is_last = decision.step == state.steps - 1
        assert decision.cost <= before
        if is_last and found.lucky_guess:
            assert (decision.move, after) == ("guess", 1)
        elif decision.cost or not (is_last or game == "snowman"):
            assert before - after == pytest.approx(decision.cost, abs=0.007 if is_last else 1e-9)
        else:
            assert after >= before - 0.007 * is_last  # a third is shown as 33% or 34%
        assert decision.cost == round(decision.cost, 1 if found.solo else 2)
        verdict = verdict_in_the_docs(decision.cost, found.solo)
        assert decision.verdict == ("best" if decision.move == decision.best else verdict)
        assert decision.step not in hinted or (decision.verdict, decision.cost) == ("best", 0)
        if "leads to a win" in str(decision.reason):
            assert before == 1
        board = state.rewound(decision.step).view()["board"]
        assert decision.turn == board.get("turn", decision.turn)
    for seat, totals in enumerate(found.seats):
        parts = totals.start + totals.skill + totals.luck + totals.interruption
        assert parts == pytest.approx(totals.result)
        assert totals.cost == pytest.approx(sum(d.cost for d in found.decisions if d.seat == seat))
    if not found.solo:
        assert all(min(row) >= 0 and sum(row) == pytest.approx(1) for row in found.chances)


@st.composite
def estimates(draw):
    players, chance = draw(st.integers(2, 4)), st.floats(0, 1)
    weights = st.lists(st.integers(0, 50), min_size=players, max_size=players).filter(any)
    forecasts = weights.map(lambda each: tuple(weight / sum(each) for weight in each))
    moves = st.builds(StepEstimate, forecasts, st.integers(0, players - 1), chance, chance)
    return draw(
        st.lists(st.builds(StepEstimate, forecasts, st.none(), st.none(), st.just(0)) | moves)
    ), draw(forecasts)


@given(estimates())
def test_a_line_falls_by_the_cost_however_the_estimates_disagree(drawn):
    steps, end = drawn
    points, costs = graph_of(steps, end)
    assert all(min(point) >= 0 and sum(point) == 100 for point in points)
    may_rise = far_from_chance(steps, len(end))
    for step, (before, after), cost, is_far in zip(
        steps, pairwise(points), costs, may_rise, strict=True
    ):
        if step.seat is not None:
            fall = before[step.seat] - after[step.seat]
            assert cost == (max(fall, 0) if is_far else fall)
            assert step.loss or not cost


def test_with_no_chance_steps_the_line_still_follows_the_search():
    leads = [0.5, 0.5, 0.5, 0.5, 0.6, 0.7, 0.8, 0.9]
    steps = [
        StepEstimate((lead, 1 - lead), n % 2, best=1 - lead if n % 2 else lead)
        for n, lead in enumerate(leads)
    ]
    points, costs = graph_of(steps, (1.0, 0.0))
    assert [point[0] for point in points] == [50, 50, 50, 60, 60, 80, 80, 100, 100]
    assert not any(costs)
