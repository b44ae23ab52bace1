"""The OpenSpiel games: its own simulation test and bots, and what each player is told."""

import copy
import pickle
from importlib import import_module
from itertools import product
from random import Random

import numpy as np
import pytest

import icetable
from icetable import envs
from tests.support.env_runs import EXAMPLES, TURN_BASED, first, openspiel_states

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no build for this Python")
generate_playthrough, ismcts, mcts = (
    import_module(f"open_spiel.python.algorithms.{name}")
    for name in ("generate_playthrough", "ismcts", "mcts")
)
make_observation = import_module("open_spiel.python.observation").make_observation

pytestmark = pytest.mark.usefixtures("example_games")

SHORT = {
    "icedice": {"players": 3, "max_turns": 6},
    "snowman": {"players": 3, "suits": "arms,suns,moons", "max_turns": 6},
    "blackice": {"max_turns": 4},
    "icepack": {"goals": "1-0-0", "turns": 4},
}
# Seat 0 sees the first two codes, and only seat 1 sees the third.
SECRETS = (
    "hid red; hid green; hid {}; rolled peek set wild; peek 1; peek 2 with wild; end; "
    "rolled peek swap reset; peek 3"
)


def after(game, steps):
    state = game.new_initial_state()
    for step in steps.split("; "):
        state.apply_action(state.string_to_action(step))
    return state


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in [*TURN_BASED, *EXAMPLES]), *SHORT.items()]
)
def test_it_passes_random_sim_test(game, options):
    loaded = envs.openspiel_game(game, **options)
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", TURN_BASED)
def test_its_steps_odds_and_returns_are_those_of_a_state(game):
    ours = icetable.new_state(game, **SHORT[game])
    for state in openspiel_states(envs.openspiel_game(game, **SHORT[game])):
        ours.play(state.game_state.history[-1])
        named = state.action_to_string
        assert sorted(map(named, state.legal_actions())) == sorted(ours.legal_moves())
        assert {named(number): odds for number, odds in state.chance_outcomes()} == ours.chances()
        assert state.observation_tensor(0) == envs.observation(ours, 0).tolist()
        if state.is_player_node():
            assert state.legal_actions_mask() == envs.action_mask(ours).tolist()
    assert (ours.to_move, state.returns()) == (None, list(ours.returns))


@pytest.mark.parametrize("game", TURN_BASED)
def test_a_game_loads_from_its_name_and_a_state_from_its_copy_or_pickle(game):
    loaded = envs.openspiel_game(game, **SHORT[game])
    state = first(6, openspiel_states(pyspiel.load_game(str(loaded))))[-1]
    assert state.game_state.options == icetable.new_state(game, **SHORT[game]).options
    for twin in state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
        assert (str(twin.get_game()), twin.history()) == (str(loaded), state.history())
        assert twin.information_state_string(0) == state.information_state_string(0)
        twin.apply_action(twin.legal_actions()[0])
        assert len(twin.game_state.history) == len(state.game_state.history) + 1


@pytest.mark.parametrize(
    ("game", "given"), [("snowman", {"players": 3}), ("icepack", {"goals": "1-1-1"})]
)
def test_defaults_follow_the_other_parameters_when_openspiel_loads_a_game(game, given):
    assert str(envs.openspiel_game(game, **given)) == str(
        pyspiel.load_game(f"icetable_{game}", given)
    )


def python_mcts(game, random):
    return mcts.MCTSBot(game, 2, 10, mcts.RandomRolloutEvaluator(1, random), random_state=random)


def python_ismcts(game, random):
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    return ismcts.ISMCTSBot(game, evaluator, 2, 10, random_state=random)


def native_mcts(game, random):
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 10, 100, False, 0, False)


@pytest.mark.parametrize(
    ("game", "make"), [*product(SHORT, [python_mcts, native_mcts]), ("blackice", python_ismcts)]
)
def test_openspiels_own_search_plays_a_whole_game(game, make):
    loaded, random = envs.openspiel_game(game, **SHORT[game]), np.random.RandomState(0)
    state, bot = loaded.new_initial_state(), make(loaded, random)
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(random.choice(outcomes, p=odds))
        else:
            # A C++ bot's `step` lets go of the GIL, and crashes on any game written in Python.
            state.apply_action(bot.step_with_policy(state)[1])
    assert state.game_state.to_move is None


def test_a_player_is_told_only_the_codes_that_it_has_seen():
    game = envs.openspiel_game("blackice")
    public = pyspiel.IIGObservationType(True, True, pyspiel.PrivateInfoType.NONE)
    twins = [after(game, SECRETS.format(code)) for code in ("blue", "yellow")]
    for told in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(twins[0], told)(0) == getattr(twins[1], told)(0)
        assert getattr(twins[0], told)(1) != getattr(twins[1], told)(1)
    assert len({make_observation(game, public).string_from(twin, 1) for twin in twins}) == 1


def test_a_player_remembers_which_die_the_other_spent():
    game, steps = envs.openspiel_game("blackice"), SECRETS.format("red")
    other = steps.replace("peek 1; peek 2 with wild", "peek 1 with wild; peek 2")
    assert len({after(game, each).information_state_string(1) for each in (steps, other)}) == 2


@pytest.mark.parametrize("game", ["blackice", "icedice"])
def test_an_information_state_forgets_nothing(game):
    told = ""
    for state in openspiel_states(envs.openspiel_game(game, **SHORT[game])):
        earlier, told = told, state.information_state_string(1)
        assert told.startswith(earlier)
        assert len(told) > len(earlier)


def test_resampling_redraws_the_unseen_codes_alone():
    state, random = after(envs.openspiel_game("blackice"), SECRETS.format("blue")), Random(0)
    twins = [state.resample_from_infostate(0, random.random) for _ in range(40)]
    assert {t.information_state_string(0) for t in twins} == {state.information_state_string(0)}
    assert len({tuple(twin.history()) for twin in twins}) == 4


def test_an_illegal_action_or_outcome_raises_and_changes_nothing():
    for steps in "rolled red small", "rolled red small; take red small; roll":
        state = after(envs.openspiel_game("icedice", max_turns=1), steps)
        history = state.history(), state.game_state.history
        illegal = [-2, 10**6] + ([] if state.is_chance_node() else [state.legal_actions()[0] + 1])
        for action in illegal:
            with pytest.raises(icetable.IllegalMove):
                state.apply_action(action)
        assert (state.history(), state.game_state.history) == history


def test_an_endless_ice_pack_ends_after_a_thousand_turns():
    state = envs.openspiel_game("icepack", turns=0).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    assert sum(step.startswith("drop") for step in state.game_state.history) == 1000
    assert (state.returns(), state.legal_actions()) == ([0], [])


def test_icecool_is_refused_with_the_alternatives():
    with pytest.raises(icetable.Error, match=r"continuous moves.*use pettingzoo_env"):
        envs.openspiel_game("icecool")


@pytest.mark.parametrize("options", [{"max_turns": 3}, {"max_turns": 2, "locks": 5, "colors": 4}])
@pytest.mark.slow
def test_black_ices_tensor_tells_apart_just_what_its_string_with_perfect_recall_does(options):
    game, random, pairs = envs.openspiel_game("blackice", **options), Random(0), set()
    for _ in range(150):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()[:: random.choice([1, 9])]))
            for seat in (0, 1):
                tensor = np.float32(state.information_state_tensor(seat))
                pairs.add((state.information_state_string(seat), tensor.tobytes()))
    assert len(dict(pairs)) == len({tensor for _, tensor in pairs}) == len(pairs) > 1_000
    assert game.get_type().provides_information_state_tensor
    assert game.information_state_tensor_shape() == [len(tensor)]


def test_an_information_state_tensor_is_refused_and_never_empty():
    loaded = envs.openspiel_game("icedice")
    state = first(6, openspiel_states(loaded))[-1]
    assert not loaded.get_type().provides_information_state_tensor
    for ask in (
        lambda: state.information_state_tensor(0),
        loaded.information_state_tensor_shape,
        loaded.information_state_tensor_size,
    ):
        with pytest.raises(icetable.Error, match="no information-state tensor"):
            ask()


def test_states_that_differ_only_in_a_secret_or_the_turn_have_different_strings():
    game = envs.openspiel_game("blackice")
    assert len({str(after(game, SECRETS.format(code))) for code in ("blue", "yellow")}) == 2
    pig = envs.openspiel_game("pig")
    assert str(after(pig, "stop; stop")) != str(pig.new_initial_state())


@pytest.mark.parametrize("game", ["blackice", "icedice"])
def test_a_playthrough_is_generated(game):
    text = generate_playthrough.playthrough(
        str(envs.openspiel_game(game, max_turns=2)), None, seed=0
    )
    assert "IsTerminal() = True" in text
    assert ("PublicObservationString" in text) == (game == "blackice")


def test_a_private_observer_is_told_its_own_codes_and_an_all_seeing_one_is_not_supported():
    game, private = envs.openspiel_game("blackice"), pyspiel.PrivateInfoType
    own = make_observation(game, pyspiel.IIGObservationType(False, False, private.SINGLE_PLAYER))
    state = after(game, SECRETS.format("blue"))
    assert ["blue" in own.string_from(state, seat) for seat in (0, 1)] == [False, True]
    all_seeing = pyspiel.IIGObservationType(True, False, private.ALL_PLAYERS)
    assert make_observation(game, all_seeing) is None
