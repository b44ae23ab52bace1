"""Tries, proofs and what makes a puzzle."""

import pytest

import icetable
from icetable.analysis.puzzles.best_moves import FORCED_WIN, BestMoves
from icetable.analysis.puzzles.clear_moves import split
from icetable.analysis.puzzles.mistakes import Mistakes, mistake_at
from icetable.analysis.puzzles.proof import is_forced_win
from icetable.analysis.puzzles.registry import kind_for, shipped_puzzles
from icetable.bots.strategy import MoveValue
from tests.support import play
from tests.support.puzzles import STOP, TWO_WAYS


def judged(puzzle, *choices, kind=None):
    start = icetable.replay(puzzle.record)
    return (kind or kind_for(start.game.name)).judge(puzzle, start, choices)


def test_a_line_is_solved_only_at_its_end_and_each_right_line_counts():
    assert judged(TWO_WAYS, "take red large").verdict == "right"
    assert judged(TWO_WAYS, "take red large", "stop").verdict == "solved"
    assert judged(TWO_WAYS, "take red medium", "roll").verdict == "solved"
    assert judged(TWO_WAYS, "take red large", "roll").verdict == "wrong"


def test_a_wrong_try_is_told_its_cost_and_a_solution_its_reason():
    assert "the best move 100%" in str(judged(STOP, "roll").words)
    solved = judged(STOP, "stop")
    assert solved.state.winners == (0,)
    assert "win" in str(solved.words)


@pytest.mark.parametrize("choices", [["take red small"], ["stop", "stop"]])
def test_what_the_rules_refuse_is_no_try(choices):
    with pytest.raises(icetable.IllegalMove):
        judged(STOP, *choices)


def test_moves_of_the_same_worth_are_all_right():
    clear = split([MoveValue(1, 0.4), MoveValue(2, 0.7), MoveValue(3, 0.7), MoveValue(4, 0.1)])
    assert (clear.right, clear.rivals, clear.gap) == ([2, 3], [1, 4], pytest.approx(0.3))


def test_a_win_is_proved_only_if_no_reply_and_no_roll_stops_it(example_games):
    def after(*columns):
        return play(icetable.new_state("connect_four"), ";".join(f"drop {n}" for n in columns))

    assert is_forced_win(after(3, 3, 4, 4, 5), 0)
    assert not is_forced_win(after(1, 2, 1, 2, 1, 2, 7), 0)
    assert is_forced_win(icetable.replay(STOP.record), 0)
    assert not is_forced_win(icetable.replay(STOP.record), 1)


@pytest.mark.slow
def test_our_forced_wins_are_proved():
    wins = [each for each in shipped_puzzles()["snowman"] if FORCED_WIN in each.themes]
    assert wins
    for puzzle in wins[:5]:
        start = icetable.replay(puzzle.record)
        assert is_forced_win(play(start.copy(), puzzle.solution[0]), start.to_move)


def test_any_game_gets_best_move_puzzles():
    assert kind_for("an_outside_game") == BestMoves()


def test_a_trick_shot_that_misses_says_what_it_lacked_and_the_same_each_time():
    puzzle = next(each for each in shipped_puzzles()["icecool"] if each.themes == ["jump"])
    first, second = (judged(puzzle, "flick 0 5") for _ in range(2))
    assert (first.verdict, first.state.history) == ("wrong", second.state.history)
    assert str(first.words).startswith("That cleared no wall.")


def test_only_a_clear_mistake_becomes_a_puzzle_which_the_better_move_solves():
    game = play(icetable.replay(STOP.record), "roll")
    assert mistake_at(game, 2, "ada") is None
    puzzle = mistake_at(game, game.steps - 1, "ada")
    verdicts = [judged(puzzle, move, kind=Mistakes()).verdict for move in ("roll", "stop")]
    assert (puzzle.solution, verdicts) == (["stop"], ["wrong", "solved"])
