from math import inf

import pytest

import icetable
from icetable.bots.ladder import LADDER
from icetable.bots.search.alphabeta import PROVEN_WIN
from icetable.bots.search.value_network import chance_of, evaluate
from icetable.bots.search.workspace import ROOT
from icetable.bots.strategies.snowman import STRATEGY, iterative_deepening
from icetable.bots.strategies.snowman.features import SEARCH_SPEC
from icetable.bots.strategies.snowman.iterative_deepening import IterativeDeepening
from icetable.core.seeds import new_rng
from icetable.games.snowman.notation import SQUARE_NAMES
from tests.support import play, rigged

# Rows of suns, moons, crowns and arms, and columns of 0, 1, 2 and 5.
BOARD = ";".join(
    f"tile {suit} {value}" for suit in ("suns", "moons", "crowns", "arms") for value in (0, 1, 2, 5)
)


def game(*seats, coins):
    """Each seat's snowmen, as in "a1/3 b2/1"."""

    def rig(table):
        for seat, snowmen in enumerate(seats):
            table.heights[seat], table.coins[seat] = [0] * 4, coins[seat]
            for number, snowman in enumerate(snowmen.split()):
                table.squares[seat][number] = SQUARE_NAMES.index(snowman[:2])
                table.heights[seat][number] = int(snowman[3])

    return rigged(play(icetable.new_state("snowman", players=len(seats)), BOARD), rig)


def after(state, move):
    return play(state.copy(), move)


def search_of(state):
    return IterativeDeepening(state.stored, SEARCH_SPEC.workspace(state.stored))


def finished(state, *levels, seed=0):
    bots = [icetable.new_bot(level, seed) for level in levels]
    while state.to_move is not None:
        state.play(bots[state.to_move].choose(state))
    return state


def positions(seed, players=2):
    match, bot = icetable.Match("snowman", seed, players=players), icetable.new_bot("easy", seed)
    while match.state.to_move is not None:
        yield match.state.copy()
        match.play(bot.choose(match.state))


@pytest.mark.parametrize("level", LADDER)
def test_every_level_takes_a_win_at_once(level):
    for seed in range(5):
        end = finished(game("b1/3 d3/3", "b2/1", coins=(3, 2)), level, "hard", seed=seed)
        assert (end.winners, end.position().turn) == ((0,), 1)


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("others", [("b2/3",), ("b2/3", "a4/3")])
def test_a_last_snowman_does_not_walk_into_reach(level, others):
    state = game("c1/1", *others, coins=(0, 0, 0))
    moves = {move: after(state, move).legal_moves() for move in state.legal_moves()}
    assert "move b2/3 c2" in moves["move c1/1 c2"]
    for seed in range(5):
        assert icetable.new_bot(level, seed).choose(state) in ("move c1/1 c3", "move c1/1 c4")


def test_a_won_game_is_finished_against_the_best_defence():
    end = finished(game("a1/3 b1/3 c1/3", "c3/2", coins=(6, 2)), "hard", "hard")
    assert end.winners == (0,)
    assert end.position().turn < 20


def test_easy_does_not_melt_itself_by_a_slip():
    state = game("a1/3 b1/3", "c3/3 d4/3", coins=(2, 2))
    chosen = {icetable.new_bot("easy", seed).choose(state) for seed in range(50)}
    assert len(chosen) > 1
    assert not any(move.startswith("melt") for move in chosen)


def minimax(state, workspace, last_turn):
    """Seat 0's chance, with nothing cut off."""
    if state.to_move is None or state.position().turn > last_turn:
        workspace.line[ROOT] = state.stored
        evaluate(workspace, ROOT)
        return workspace.chances[ROOT, 0]
    values = [minimax(after(state, move), workspace, last_turn) for move in state.legal_moves()]
    return max(values) if state.to_move == 0 else min(values)


def test_alpha_beta_agrees_with_plain_minimax_at_a_depth_that_is_never_reduced():
    state = game("b1/2 c3/1", "b2/2 d2/1", coins=(1, 1))
    workspace = SEARCH_SPEC.workspace(state.stored)
    values = search_of(state).to_depth(1, margin=inf).values
    assert len(values) == len(state.legal)
    for move, value in values.items():
        exact = minimax(after(state, state.write(move)), workspace, last_turn=1)
        assert chance_of(value) == pytest.approx(exact)


@pytest.mark.parametrize("players", [2, 4])
def test_a_search_that_overruns_is_dropped_and_leaves_no_false_values(players, monkeypatch):
    state = next(positions(1, players))
    monkeypatch.setattr(iterative_deepening, "OVERRUN", 1)
    workspace = SEARCH_SPEC.workspace(state.stored)
    results = IterativeDeepening(state.stored, workspace).deepen(30_000)
    assert 30_000 < workspace.steps < 31_000
    whole = search_of(state)
    assert results == [whole.to_depth(depth) for depth in range(1, len(results) + 1)]


def can_force_a_win(state, seat, last_turn):
    if state.to_move is None or state.position().turn > last_turn:
        return state.winners == (seat,)
    results = (can_force_a_win(after(state, m), seat, last_turn) for m in state.legal_moves())
    return any(results) if state.to_move == seat else all(results)


@pytest.mark.slow
def test_a_win_that_the_search_calls_certain_can_be_forced():
    proved = 0
    for seed in range(8):
        for state in list(positions(seed))[-8:]:
            if max(search_of(state).to_depth(3).values.values()) > PROVEN_WIN:
                assert can_force_a_win(state, state.to_move, state.position().turn + 2)
                proved += 1
    assert proved > 8


def test_a_pointless_field_is_weighed_when_it_was_played():
    state = play(game("c1/3 a1/3", "a3/3", coins=(1, 0)), "move c1/3 c2")
    options = STRATEGY.move_values(state, new_rng(0), [state.read("field a1")])
    values = {state.write(each.move): each.value for each in options}
    assert values["field a1"] <= values["end"]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_a_hints_odds_agree_with_the_forecast_at_a_table_of_any_size(players):
    gaps = []
    for state in (next(positions(seed, players)) for seed in range(8)):
        best = max(each.value for each in STRATEGY.move_values(state, new_rng(0)))
        gaps.append(best - STRATEGY.forecast(state, new_rng(0))[state.to_move])
    assert sum(gaps) / len(gaps) == pytest.approx(0, abs=0.05)
