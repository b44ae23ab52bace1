"""A resampled game replays, looks the same to its seat, and has the right odds."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

import icetable
from icetable.core.registry import game_names, load_game
from icetable.core.resampling import resampled
from icetable.core.seeds import new_rng
from icetable.core.state import State
from tests.support import play

WITH_SECRETS = [name for name in game_names() if load_game(name).rules.has_secrets]


def assert_odds(seen, ways):
    """No count is more than four deviations from its due, and nothing impossible came up."""
    samples, total = seen.total(), sum(ways.values())
    assert all(ways.get(outcome) for outcome in seen)
    for outcome, weight in ways.items():
        due = samples * weight / total
        assert abs(seen[outcome] - due) <= 4 * sqrt(due) + 1, outcome


def likelihood(game, steps):
    """How likely the referee finds these steps' listed outcomes. 0 if it refuses one."""
    state, odds = icetable.new_state(game), []
    for step in steps:
        odds.append(state.chances().get(step, 1))
        try:
            state.play(step)
        except icetable.IllegalMove:
            return 0
    return prod(odds)


def check_against_the_referee(game, steps, seat, outcomes, samples):
    """`steps` has a `?` for each secret. Every way to fill those in is weighed by playing it."""
    gaps = [index for index, step in enumerate(steps) if step == "?"]

    def filled(secrets):
        return [dict(zip(gaps, secrets, strict=True)).get(i, step) for i, step in enumerate(steps)]

    ways = {each: likelihood(game, filled(each)) for each in product(outcomes, repeat=len(gaps))}
    state = play(icetable.new_state(game), ";".join(filled(max(ways, key=ways.get))))
    random = Random(0)
    histories = (resampled(state, seat, random).history for _ in range(samples))
    assert_odds(Counter(tuple(history[gap] for gap in gaps) for history in histories), ways)


def test_codes_that_were_seen_long_ago_count_against_their_colour():
    steps = (
        "?; hid red; ?; rolled reset wild wild; reset 2; hid red; swap locks 1 2 with wild; "
        "reset 1 with wild; hid blue; rolled peek reset wild; reset 1; hid blue; peek 1"
    )
    outcomes = ["hid red", "hid yellow", "hid green", "hid blue"]
    check_against_the_referee("blackice", steps.split("; "), 1, outcomes, samples=1000)


def passing(seat, doors):
    return "landed " + ", ".join(f"{seat + 1} door {a + 1}-{b + 1}" for a, b in doors)


@pytest.mark.slow
def test_a_card_that_was_shown_later_was_drawn_in_time():
    two_fish = passing(1, icetable.new_state("icecool").position().fish[1][:2])
    steps = f"place 365 445; flick 90 40; {two_fish}, 2 at 420 95; ?; ?; end; flick 90 40; landed"
    outcomes = ["drew 1 jump", "drew 1 doors", "drew 1 bounce", "drew 2", "drew 3"]
    steps = [*steps.split("; "), "task jump"]
    check_against_the_referee("icecool", steps, 0, outcomes, samples=1500)


def random_games(game, count):
    """States along random games that are rich in secrets: nobody guesses, and Runners score."""
    for seed in range(count):
        seats = load_game(game).seats
        state = icetable.new_state(game, players=seats[seed % len(seats)])
        rng, random = new_rng(seed), Random(seed)
        while state.to_move is not None and state.steps < 150:
            if state.to_move == icetable.CHANCE and state.is_open:
                player = state.position().player
                step = passing(player, state.position().fish[player][:1])
            else:
                step = state.write(state.sample(rng))
            if step not in state.game.warnings:
                state.play(step)
                if random.random() < 0.06:
                    yield state


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_a_resampled_game_replays_looks_the_same_and_owes_nothing_to_the_truth(game):
    changed = 0
    for state in random_games(game, 3):
        seat = state.steps % state.players
        twin = resampled(state, seat, Random(1))
        assert pickle.loads(pickle.dumps(twin)).view(seat) == state.view(seat) == twin.view(seat)
        assert twin.events(seat) == state.events(seat)
        assert resampled(twin, seat, Random(2)).history == resampled(state, seat, Random(2)).history
        real = {id(kept) for kept, _ in state.steps_since(0)}
        assert state.to_move is None or real.isdisjoint(id(kept) for kept, _ in twin.steps_since(0))
        changed += twin.history != state.history
    assert changed > 5


def test_a_game_that_cannot_hide_its_secrets_is_not_handed_over():
    state = State(replace(load_game("blackice"), resample=None), {})
    with pytest.raises(icetable.Error, match="has no `resample`"):
        resampled(state, 0, Random(0))
