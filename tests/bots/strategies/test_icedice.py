from functools import cache

import numpy as np
import pytest

import icetable
from icetable.analysis.hints import hint
from icetable.bots.ladder import LADDER
from icetable.bots.search.value_network import evaluate
from icetable.bots.search.workspace import ROOT
from icetable.bots.strategies.icedice import STRATEGY
from icetable.bots.strategies.icedice.features import SEARCH_SPEC
from icetable.core.seeds import new_rng
from icetable.games.icedice.rules import piece_of
from tests.support import play, rigged

ONE_PIECE_SHORT = """
rolled red small; take red small; stop
rolled blue small; take blue small; stop
rolled red medium; take red medium; stop
rolled blue medium; take blue medium; stop
"""
THREE_COLOURS = """
rolled red small; take red small; roll; rolled blue small; take blue small; roll
rolled green small; take green small
"""


def game(steps, **options):
    return play(icetable.new_state("icedice", **options), steps)


def after(state, move):
    return play(state.copy(), move)


def values(state):
    return {state.write(each.move): each.value for each in STRATEGY.move_values(state, new_rng(0))}


@pytest.mark.parametrize("level", LADDER)
def test_every_level_takes_the_winning_piece_and_stops(level):
    for seed in range(10):
        state = game(ONE_PIECE_SHORT + "rolled wild large", trees=1)
        bot = icetable.new_bot(level, seed)
        for _ in range(2):
            state.play(bot.choose(state))
        assert state.winners == (0,)


def test_it_steals_the_piece_that_a_rival_is_about_to_win_with():
    def rig(table):
        table.bank[piece_of(1, 0)], table.bank[piece_of(1, 1)] = 0, 2
        table.vaults[2][piece_of(1, 0)] = table.vaults[2][piece_of(1, 1)] = 1
        table.vaults[1][piece_of(1, 0)] = 2

    state = play(rigged(game("", players=3, trees=1), rig), "rolled blue small")
    assert icetable.new_bot("hard").choose(state) == "steal blue small from 3"


def test_on_the_last_turn_it_rolls_for_a_win_and_does_not_stop_for_a_draw():
    state = game(ONE_PIECE_SHORT + "rolled green small; take green small", trees=1, max_turns=5)
    assert values(state)["stop"] == pytest.approx(0.5)
    assert icetable.new_bot("hard").choose(state) == "roll"


def test_the_turn_is_solved_exactly_even_where_a_roll_gives_nothing():
    def own_all_small_blacks(table):
        table.bank[piece_of(4, 0)], table.vaults[0][piece_of(4, 0)] = 0, 2

    start = play(rigged(game(""), own_all_small_blacks), THREE_COLOURS)
    workspace = SEARCH_SPEC.workspace(start.stored)

    @cache
    def guess(position):
        workspace.line[ROOT] = np.frombuffer(position, np.int32)
        evaluate(workspace, ROOT)
        return workspace.chances[ROOT, 0]

    def rolling(state):
        """One roll, by the rules alone. What follows it is taken from the strategy."""
        total = 0
        for outcome, chance in after(state, "roll").chances().items():
            rolled = after(after(state, "roll"), outcome)
            is_bust = rolled.to_move != 0
            total += chance * (
                guess(rolled.stored.tobytes()) if is_bust else max(values(rolled).values())
            )
        return total

    for state in (start, play(start.copy(), "roll; rolled yellow large; take yellow large")):
        stop = guess(after(state, "stop").stored.tobytes())
        assert values(state) == pytest.approx({"roll": rolling(state), "stop": stop})


def test_a_hint_to_stop_gives_the_odds_and_what_is_kept():
    state = game(
        ONE_PIECE_SHORT + "rolled red large; take red large; roll; rolled green small;"
        "take green small; roll; rolled black small; take black small"
    )
    assert str(hint(state).reason) == "A roll is 50% to bust, and stopping keeps 1 new tree."
