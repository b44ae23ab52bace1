"""Hints and reviews, in every game."""

import threading
from dataclasses import dataclass

import pytest

import icetable
from icetable.analysis import hints
from icetable.analysis import review as reviewing
from icetable.analysis.hints import hint
from icetable.analysis.review import review_of
from icetable.bots.strategy import MoveValue
from icetable.core.registry import game_names
from icetable.core.text.messages import Message
from tests.support import play, sample
from tests.support.games import blackice

TABLES = [
    ("icedice", 2),
    ("icedice", 4),
    ("snowman", 3),
    ("blackice", 2),
    ("icepack", 1),
    ("icepack", 2),
    ("icecool", 3),
]
ONE_PIECE = "rolled red small; take red small"
BUST = "roll; rolled red large"


def opening(game, players, choose, decisions):
    match = icetable.Match(game, seed=3, players=players)
    while decisions:
        decisions -= not match.state.is_forced
        match.play(choose(match.state))
    return match.state


def icedice(steps, **options):
    return play(icetable.new_state("icedice", **options), steps)


def assert_adds_up(found):
    for seat in found.seats:
        assert seat.start + seat.skill + seat.luck + seat.interruption == pytest.approx(seat.result)
    if not found.solo:
        assert [sum(row) for row in found.chances] == pytest.approx([1] * len(found.chances))
        assert sum(seat.skill for seat in found.seats) == pytest.approx(0, abs=1e-5)


@dataclass(eq=False)
class FixedStrategy:
    """A strategy that gives each move the value that a test names."""

    values: dict
    noise: float = 0.0

    def move_values(self, state, rng, played=None):
        return [MoveValue(move, self.values[state.write(move)], self.noise) for move in state.legal]

    def choose(self, state, level, rng):
        return state.legal[0]

    def reason(self, state, move, rng):
        return Message("{move} is right.", move=state.write(move))

    def forecast(self, state, rng):
        return (1 / state.players,) * state.players


@pytest.fixture
def use_values(monkeypatch):
    def use_values(**values):
        strategy = FixedStrategy(values, values.pop("noise", 0.0))
        monkeypatch.setattr(hints, "strategy_for", lambda _: strategy)

    return use_values


@pytest.mark.parametrize("game", game_names())
@pytest.mark.slow
def test_following_the_hints_costs_nothing(game):
    found = review_of(opening(game, 2, lambda state: hint(state).move, decisions=2))
    assert [(d.verdict, d.cost, d.best == d.move) for d in found.decisions] == [
        ("best", 0, True)
    ] * 2
    assert found.worst == ()


@pytest.mark.parametrize(("game", "players"), TABLES)
@pytest.mark.slow
def test_an_unfinished_game_of_any_size_is_reviewed_and_its_sums_add_up(game, players):
    state, seen = opening(game, players, icetable.new_bot("random", 1).choose, decisions=3), []
    found = review_of(state, lambda steps: seen.append(len(steps)))
    assert (found.over, found.solo, len(found.seats)) == (False, players == 1, players)
    assert len(found.chances) == state.steps + 1
    assert seen == list(range(state.steps + 1))
    assert [state.history[d.step] for d in found.decisions] == [d.move for d in found.decisions]
    for decision in found.decisions:
        state.rewound(decision.step).play(decision.best)
    assert_adds_up(found)


def test_a_finished_game_ends_on_its_result_and_is_reviewed_the_same_on_one_thread(monkeypatch):
    state = icetable.replay(sample("icedice-two"))
    found = review_of(state)
    assert (found.over, found.chances[-1]) == (True, (1, 0))
    assert_adds_up(found)
    monkeypatch.setattr(reviewing, "MOST_THREADS", 1)
    assert review_of(state) == found


def test_a_cancelled_review_leaves_its_later_steps_alone(monkeypatch):
    state, examined, real = icetable.replay(sample("icedice-two")), [], reviewing.examined
    cancelled = threading.Event()

    def counted(timeout, step):
        examined.append(step)
        if step[0].steps:
            cancelled.wait()
        return real(timeout, step)

    def cancel(steps):
        if steps:
            cancelled.set()
            raise KeyboardInterrupt

    monkeypatch.setattr(reviewing, "examined", counted)
    with pytest.raises(KeyboardInterrupt):
        review_of(state, cancel)
    assert len(examined) < state.steps


def test_a_draw_is_shared():
    assert review_of(icedice(f"{ONE_PIECE}; stop", max_turns=1)).chances[-1] == (0.5, 0.5)


def test_a_record_with_no_steps_has_a_forecast_and_nothing_else():
    found = review_of(icedice(""))
    assert (len(found.chances), found.decisions, found.seats[0].luck) == (1, (), 0)


def test_a_forced_move_is_no_decision():
    assert review_of(icedice(ONE_PIECE)).decisions == ()
    assert str(hint(icedice("rolled red small")).reason) == "It is the only move."


def test_a_bad_roll_is_luck_and_leaves_the_decision_as_it_was():
    unlucky, lucky = (
        review_of(icedice(f"{ONE_PIECE}; {roll}")) for roll in (BUST, "roll; rolled blue large")
    )
    assert unlucky.decisions == lucky.decisions
    assert unlucky.seats[0].skill == pytest.approx(lucky.seats[0].skill)
    assert unlucky.seats[0].luck < lucky.seats[0].luck


@pytest.mark.parametrize(
    ("stop", "noise", "verdict", "cost"),
    [
        (0.60, 0.0, "best", 0),
        (0.58, 0.0, "good", 0.02),
        (0.56, 0.0, "inaccuracy", 0.04),
        (0.50, 0.0, "mistake", 0.10),
        (0.40, 0.0, "blunder", 0.20),
        (0.40, 0.15, "good", 0),
        (0.40, 0.08, "blunder", 0.20),
        (0.5704, 0.0, "inaccuracy", 0.03),
    ],
)
def test_a_verdict_goes_by_the_cost_shown_and_a_gap_within_the_noise_costs_nothing(
    use_values, stop, noise, verdict, cost
):
    use_values(roll=0.6, stop=stop, noise=noise)
    [decision] = review_of(icedice(f"{ONE_PIECE}; stop")).decisions
    assert (decision.verdict, decision.cost) == (verdict, pytest.approx(cost))
    assert decision.best == ("stop" if verdict == "best" else "roll")


def test_each_seats_three_worst_decisions_are_listed(use_values):
    use_values(roll=0.6, stop=0.4)
    pieces = [
        f"{c} {size}" for c in ("red", "blue", "green", "yellow") for size in ("small", "large")
    ]
    found = review_of(icedice(";".join(f"rolled {piece}; take {piece}; stop" for piece in pieces)))
    assert [seat.verdicts["blunder"] for seat in found.seats] == [4, 4]
    assert sorted(decision.seat for decision in found.worst) == [0, 0, 0, 1, 1, 1]
    assert str(found.worst[0].reason) == "roll is right."


def test_a_resignation_is_neither_skill_nor_luck():
    before, after = (
        review_of(icedice(f"{ONE_PIECE}; {end}", players=3)) for end in ("", "resign 1")
    )
    assert after.decisions == before.decisions
    assert after.chances[-1] == (0, 0.5, 0.5)
    assert after.seats[0].interruption == pytest.approx(-before.seats[0].result)
    assert_adds_up(after)


def test_running_out_of_time_is_neither_skill_nor_luck():
    state = opening("icepack", 1, icetable.new_bot("easy", 1).choose, decisions=1)
    found = review_of(play(state, "time"))
    assert (len(found.decisions), found.seats[0].result) == (1, state.scores[0])
    assert found.seats[0].interruption < 0
    assert_adds_up(found)


def test_black_ice_is_hinted_and_judged_on_what_the_player_knew():
    twins = [blackice.twin(secrets) for secrets in blackice.TWINS[:2]]
    assert hint(twins[0]) == hint(twins[1])
    one, other = (
        review_of(play(twin, "set 2 green; set 3 red with wild; guess")) for twin in twins
    )
    assert [d for d in one.decisions if d.seat == 0] == [d for d in other.decisions if d.seat == 0]


def test_how_a_blind_guess_falls_is_luck():
    steps = "rolled set wild wild; set 1 red; set 2 green; set 3 blue; guess"
    right, wrong = (
        review_of(play(icetable.new_state("blackice"), f"hid red; hid green; hid {code}; {steps}"))
        for code in ("blue", "yellow")
    )
    assert (right.seats[0].result, wrong.seats[0].result) == (1, 0)
    assert right.decisions == wrong.decisions
    assert right.decisions[-1].verdict == "blunder"
    assert (right.lucky_guess, wrong.lucky_guess) == (True, False)
    assert right.seats[0].skill < 0 < right.seats[0].luck
