"""`envs.search`, against values that are worked out exactly."""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest

import icetable
from icetable import envs
from icetable.authoring import register
from icetable.core.registry import load_game
from tests.support import play, python

pytestmark = pytest.mark.usefixtures("example_games")

KEYS_SET = (
    "rolled set wild wild; set 1 red; set 2 yellow with wild; set 3 green with wild; end; "
    "rolled peek swap set; end"
)


def blank(observations, masks, players=2):
    return np.ones(masks.shape), np.zeros((len(masks), players))


def evaluator(kind, state):
    return partial(blank, players=state.players) if kind == "priors" else None


def after(state, move):
    return play(state.copy(), move)


def exact(state, known):
    """Each seat's payoff, when every seat picks what is best for itself."""
    if state.key() not in known:
        values = [exact(after(state, move), known) for move in state.legal_moves()]
        if state.to_move is None:
            value = np.array(state.returns)
        elif state.to_move == icetable.CHANCE:
            value = np.average(values, 0, list(state.chances().values()))
        else:
            value = max(values, key=lambda each: each[state.to_move])
        known[state.key()] = value
    return known[state.key()]


def best_move(state, found, row=0):
    return envs.action_to_move(state, found.visits[row].argmax())


def started(game, seed=0, **options):
    return icetable.Match(game, seed, **options).state


def late_connect_four(seed, discs=33):
    random, state = Random(seed), icetable.new_state("connect_four")
    while len(state.history) < discs:
        quiet = [move for move in state.legal_moves() if after(state, move).to_move is not None]
        if not quiet:
            return late_connect_four(seed + 1000)
        state.play(random.choice(quiet))
    return state


def last_turn_of_blackice(codes, steps):
    hidden = "; ".join(f"hid {code}" for code in codes.split())
    return play(icetable.new_state("blackice", max_turns=3), f"{hidden}; {KEYS_SET}; {steps}")


@pytest.mark.parametrize("kind", ["playouts", "priors"])
def test_it_solves_late_positions_of_connect_four(kind):
    states, known = [late_connect_four(seed, 33 + seed % 2) for seed in range(30)], {}
    found = envs.search(states, evaluator(kind, states[0]), simulations=4_000)
    truths = np.array([exact(state, known) for state in states])
    assert set(truths[:, 0]) == {-1, 0, 1}
    assert np.abs(found.values - truths).max() < 0.1
    for row, state in enumerate(states):
        assert tuple(exact(after(state, best_move(state, found, row)), known)) == tuple(truths[row])


@pytest.mark.parametrize("kind", ["playouts", "priors"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_weighs_chance_and_several_moves_in_a_turn_for_every_seat(kind, players):
    start = icetable.new_state("pig", players=players, target=5, max_turns=players)
    states = [start, after(start, "roll; rolled 3"), after(start, "roll; rolled 1; roll; rolled 2")]
    found, known = envs.search(states, evaluator(kind, start), simulations=20_000), {}
    assert np.abs(found.values - [exact(state, known) for state in states]).max() < 0.03
    assert [best_move(state, found, row) for row, state in enumerate(states)] == ["roll"] * 3


@pytest.mark.parametrize("kind", ["playouts", "priors"])
def test_a_peek_is_worth_what_it_shows_and_a_code_that_is_drawn_unseen_is_worth_nothing(kind):
    two_seen = "rolled peek wild wild; peek 1; peek 2 with wild"
    may_peek = last_turn_of_blackice("red yellow blue", two_seen)
    all_seen = last_turn_of_blackice("red yellow blue", f"{two_seen}; peek 3 with wild")
    may_reset = last_turn_of_blackice("red yellow blue", "rolled peek swap set; peek 1")
    found = envs.search([may_peek, all_seen, may_reset], evaluator(kind, may_peek), 60_000)
    assert [best_move(may_peek, found), best_move(all_seen, found, 1)] == [
        "peek 3 with wild",
        "end",
    ]
    # Three of the ten unseen codes are green. After any other, the seat settles for a draw.
    assert found.values[:, 0] == pytest.approx([0.3, 0, 0], abs=0.03)


@pytest.mark.parametrize("kind", ["playouts", "priors"])
def test_neither_the_answer_nor_what_the_evaluator_is_shown_depends_on_an_unseen_code(kind):
    def searched(codes):
        state, shown = last_turn_of_blackice(codes, "rolled peek wild wild; peek 1"), []

        def noting(observations, masks):
            shown.append(observations.tobytes())
            return blank(observations, masks)

        found = envs.search([state], noting if kind == "priors" else None, 300)
        return found.visits.tolist(), found.values.tolist(), shown

    assert searched("red yellow green") == searched("red blue blue") != searched("blue blue blue")


def test_the_evaluator_gets_one_new_wave_at_a_time_and_counts_seats_from_the_observer():
    states, waves = [started("icedice", seed, players=3) for seed in range(5)], []

    def favours_the_last_seat(observations, masks):
        waves.append((observations, masks, observations.copy()))
        observers = observations[:, 2:6].argmax(axis=1)
        return masks / 2, np.array([np.roll([-0.5, 0.0, 0.5], -seat) for seat in observers])

    found = envs.search(states, favours_the_last_seat, simulations=60)
    assert np.allclose(found.values, [-0.5, 0, 0.5])
    assert (len(waves), {len(masks) for _, masks, _ in waves}) == (61, {5})
    assert np.array_equal(waves[0][0], [envs.observation(state, 0) for state in states])
    assert np.array_equal(waves[0][1], [envs.action_mask(state) for state in states])
    assert all(np.array_equal(kept, copied) for kept, _, copied in waves)


def test_visits_follow_the_priors_of_the_legal_moves_and_noise_shifts_them():
    state = play(icetable.new_state("connect_four"), "drop 1;" * 6)
    priors = np.array([100, 0, 0, 6, 3, 1, 0])

    def biased(observations, masks):
        return np.tile(priors, (len(masks), 1)), np.zeros((len(masks), 2))

    assert np.abs(envs.search([state], biased, 20).visits - [0, 0, 0, 12, 6, 2, 0]).max() <= 1
    noisy = envs.search([state] * 40, biased, 20, root_noise=0.5).visits
    assert (noisy.sum(axis=0) > 0).tolist() == [False, *[True] * 6]
    assert len(np.unique(noisy, axis=0)) > 20


def test_more_exploration_spreads_the_visits():
    states = [play(icetable.new_state("connect_four"), "drop 2; drop 7; drop 2; drop 7; drop 2")]
    narrow, wide = (envs.search(states, None, 2_000, exploration=c).visits[0] for c in (0.7, 50))
    assert (narrow.argmax(), narrow.max() > 1_700, wide.max() < 500) == (1, True, True)


@pytest.mark.parametrize("kind", ["playouts", "priors"])
@pytest.mark.parametrize(("game", "players"), [("snowman", 4), ("blackice", 2), ("icepack", 2)])
@pytest.mark.slow
def test_every_simulation_begins_with_a_legal_move_and_a_seed_repeats(kind, game, players):
    states = [started(game, seed, players=players) for seed in range(4)]
    search = partial(envs.search, states, evaluator(kind, states[0]), 150, root_noise=0.2)
    found, keys = search(seed=1), [state.key() for state in states]
    assert found.visits.sum(axis=1).tolist() == [150] * 4
    assert not found.visits[np.array([envs.action_mask(state) for state in states]) == 0].any()
    assert np.array_equal(found.visits, search(seed=1, threads=3).visits)
    assert not np.array_equal(found.visits, search(seed=2).visits)
    assert keys == [state.key() for state in states]


def test_a_batch_is_searched_as_its_states_are():
    states = [started("icedice", seed) for seed in range(3)]
    found = envs.search(envs.Batch.from_states(states), None, 50)
    assert np.array_equal(found.values, envs.search(states, None, 50).values)


@pytest.mark.parametrize("kind", ["playouts", "priors"])
@pytest.mark.slow
def test_a_solo_score_counts_from_minus_one_to_one(kind):
    state = started("icepack", 3, players=1, turns=1)
    least, most = state.game.solo_range(state.options)
    [[value]] = envs.search([state], evaluator(kind, state), 20_000).values
    assert least + (value + 1) / 2 * (most - least) == pytest.approx(exact(state, {})[0], abs=0.2)
    register(replace(load_game("icepack"), name="unbounded", solo_scores=None))
    with pytest.raises(icetable.Error, match="needs `solo_scores`"):
        envs.search([started("unbounded", players=1)], blank)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda priors, values: priors, "must give priors and values, not an ndarray"),
        (
            lambda priors, values: (priors[:, 1:], values),
            r"\(leaves, action ids\), which is \(2, 7\)",
        ),
        (lambda priors, values: (priors, values[:, 0]), r"values need the shape .*not \(2,\)"),
        (lambda priors, values: (priors, values * np.nan), "values must be finite.*not NaN"),
        (lambda priors, values: (priors * np.nan, values), "priors must be finite.*not NaN"),
        (lambda priors, values: (priors * np.inf, values), "priors must be finite"),
        (lambda priors, values: (-priors, values), "as after a softmax, not -1 to -1"),
        (lambda priors, values: (priors, values + 3), "from -1 to 1, not 3 to 3"),
        (lambda priors, values: (priors, [["a", "b"]] * 2), "values make no array of numbers"),
        (lambda priors, values: (None, values), "priors make no array of numbers"),
    ],
)
def test_an_answer_that_cannot_be_used_is_refused_with_the_cause(answer, cause):
    states = [icetable.new_state("connect_four")] * 2
    with pytest.raises(icetable.Error, match=cause):
        envs.search(states, lambda *leaves: answer(*blank(*leaves)))


def test_states_and_settings_that_cannot_be_searched_are_refused_with_the_cause():
    pig, dice = icetable.new_state("pig"), started("icedice")
    for states, given, cause in [
        (pig, {}, r"a list of states, as in \[state\]"),
        ([], {}, "is empty"),
        ([pig, "roll"], {}, "item 1 is a str"),
        ([pig, dice], {}, "state 0 is of pig, and state 1 of icedice"),
        ([pig, icetable.new_state("pig", players=3)], {}, "one number of players"),
        ([pig, after(pig, "resign 1")], {}, "state 1 is finished"),
        ([after(pig, "roll")], {}, "chance is next"),
        ([started("icecool")], {}, "see simulate_flicks"),
        ([pig], {"evaluate": 3}, "a function or None"),
        ([pig], {"simulations": 0}, "simulations must be a whole number"),
        ([pig] * 11, {"simulations": 10**7}, "search fewer at once"),
        ([pig], {"exploration": np.nan}, "exploration must be a number from 0"),
        ([pig], {"root_noise": 2}, "root_noise must be a number from 0 to 1,"),
        ([pig], {"seed": "x"}, "a seed is a whole number"),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            envs.search(states, **given)


@pytest.mark.slow
def test_plain_mode_searches_the_same_trees():
    code = (
        "import icetable; from icetable import envs;"
        "states = [icetable.Match('blackice', 1, max_turns=2).state];"
        "print(envs.search(states, None, 60).visits.tolist(), "
        "envs.search(states, lambda o, m: (m, 0 * o[:, :2]), 30).visits.tolist())"
    )
    plain = python("-c", code, NUMBA_DISABLE_JIT=1)
    assert (plain.stdout, plain.stderr) == (python("-c", code).stdout, "")
