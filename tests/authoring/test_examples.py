"""The two example games, step by step beside OpenSpiel's, which share no code with ours."""

import re
from itertools import count
from random import Random

import numpy as np
import pytest

import icetable
from examples import connect_four, pig
from icetable import envs
from icetable.analysis.hints import hint
from icetable.analysis.move_values import move_values
from icetable.bots.strategies.registry import strategy_for
from icetable.contract import check_game
from tests.support import ROOT, play, python

pytestmark = pytest.mark.usefixtures("example_games")


def in_step(ours, theirs, move_of, random):
    """Play one random game on both, and yield after they were seen to agree on each step."""
    while not theirs.is_terminal():
        actions = theirs.legal_actions()
        assert ours.to_move == theirs.current_player()  # both call chance -1
        assert ours.legal_moves() == [move_of(theirs, action) for action in actions]
        odds = theirs.chance_outcomes() if theirs.is_chance_node() else []
        assert ours.chances() == pytest.approx({move_of(theirs, a): p for a, p in odds})
        action = random.choice(actions)
        ours.play(move_of(theirs, action))
        theirs.apply_action(action)
        assert ours.returns == pytest.approx(tuple(theirs.returns()))
        yield
    assert ours.to_move is None


def is_drawn(game, random):
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return not any(state.returns())


def test_connect_four_is_openspiels():
    game, results = pytest.importorskip("pyspiel").load_game("connect_four"), set()
    drawn = next(seed for seed in count() if is_drawn(game, Random(seed)))
    for random in map(Random, [*range(100), drawn]):
        ours, theirs = icetable.new_state("connect_four"), game.new_initial_state()
        for _ in in_step(ours, theirs, lambda _, column: f"drop {column + 1}", random):
            planes = np.reshape(theirs.observation_tensor(0), (3, 6, 7))[:2, ::-1]
            assert np.array_equal(envs.observation(ours, 0), planes)
            assert np.array_equal(envs.observation(ours, 1), planes[::-1])
        assert str(ours).replace(" ", "").lower().startswith(str(theirs))
        results.add(ours.returns)
    assert results == {(1, -1), (-1, 1), (0, 0)}


@pytest.mark.parametrize(("players", "target"), [(2, 100), (3, 30), (4, 7)])
def test_pig_is_openspiels(players, target):
    def move_of(state, action):
        return f"rolled {action + 1}" if state.is_chance_node() else ("roll", "stop")[action]

    game = pytest.importorskip("pyspiel").load_game(
        "pig", {"players": players, "winscore": target, "horizon": 10_000}
    )
    random, winners = Random(0), set()
    for _ in range(20):
        ours = icetable.new_state("pig", players=players, target=target)
        theirs = game.new_initial_state()
        for _ in in_step(ours, theirs, move_of, random):
            scores, at_stake = " ".join(map(str, ours.scores)), ours.position().at_stake
            assert str(theirs).startswith(f"Scores: {scores}, Turn total: {at_stake}\n")
        winners.update(ours.winners)
    assert winners == set(range(players))


@pytest.mark.parametrize("example", [pig, connect_four])
@pytest.mark.slow
def test_the_examples_keep_the_contract(example):
    check_game(example.GAME, games=4)


@pytest.mark.slow
def test_connect_four_is_the_same_in_plain_mode():
    code = (
        "import icetable; from icetable import envs; s = icetable.new_state('connect_four');"
        "[s.play(f'drop {c}') for c in '17264515273']; print(s.winners, envs.observation(s, 1))"
    )
    plain = python("-c", code, NUMBA_DISABLE_JIT=1, ICETABLE_GAMES="examples.connect_four")
    state = play(icetable.new_state("connect_four"), ";".join(f"drop {c}" for c in "17264515273"))
    assert plain.stdout == f"{state.winners} {envs.observation(state, 1)}\n", plain.stderr


def test_the_search_takes_a_win_and_blocks_one():
    state = play(icetable.new_state("connect_four"), "drop 2; drop 7; drop 2; drop 7; drop 2")
    assert icetable.new_bot("medium", seed=0).choose(state) == "drop 2"
    values = {
        state.write(move): value
        for move, value, _ in move_values(state, strategy_for(state.game.name))
    }
    assert values.pop("drop 2") > 0.3
    assert max(values.values()) < 0.05
    state.play("drop 7")
    assert hint(state).move == "drop 2"


def test_the_tutorial_quotes_the_example_as_it_is():
    page = (ROOT / "docs/your-game.md").read_text()
    files = ["examples/pig.py", "examples/robin_hood.py"]
    source = "".join((ROOT / file).read_text() for file in files)
    quotes = re.findall(r"```python\n([^>].*?)```", page, re.S)
    assert len(quotes) == 8
    assert [quote for quote in quotes if quote not in source] == []
