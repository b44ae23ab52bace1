"""The example beside OpenSpiel's own Liar's Dice."""

from random import Random

import pyspiel
import pytest

from examples import liars_dice
from icetable import envs
from icetable.core.registry import registered

CFR_ROUNDS = 3


@pytest.fixture(autouse=True)
def example():
    with registered(liars_dice.GAME):
        yield


def both(sides):
    return (
        envs.openspiel_game("liars_dice", sides=sides),
        pyspiel.load_game("liars_dice", {"dice_sides": sides}),
    )


def in_our_notation(state, action):
    text = state.action_to_string(action).lower()
    return f"bid {text.replace('-', ' ')}" if "-" in text else text.replace("roll ", "rolled ")


@pytest.mark.parametrize("sides", [2, 4, 6])
def test_it_plays_step_by_step_as_openspiels_does(sides):
    random, games = Random(sides), both(sides)
    for _ in range(200):
        ours, theirs = (game.new_initial_state() for game in games)
        while not theirs.is_terminal():
            steps = {ours.action_to_string(each): each for each in ours.legal_actions()}
            assert list(steps) == [in_our_notation(theirs, a) for a in theirs.legal_actions()]
            assert ours.current_player() == theirs.current_player()
            action = random.choice(theirs.legal_actions())
            ours.apply_action(steps[in_our_notation(theirs, action)])
            theirs.apply_action(action)
        assert (ours.is_terminal(), ours.returns()) == (True, theirs.returns())


@pytest.mark.slow
def test_with_four_sides_it_has_the_same_information_states_and_the_same_value_by_cfr():
    def solved(game):
        solver = pyspiel.CFRPlusSolver(game)
        for _ in range(CFR_ROUNDS):
            solver.evaluate_and_update_policy()
        policy = solver.tabular_average_policy()
        returns = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
        return len(policy.policy_table()), returns[0]

    (our_states, our_value), (their_states, their_value) = map(solved, both(4))
    assert our_states == their_states == 1024
    assert our_value == pytest.approx(their_value, abs=1e-9)
