"""A board is drawn as its four rows, from the top."""

from collections import Counter
from itertools import product

import pytest

import icetable
from tests.support import moves, play, refusal, rigged
from tests.support.games.icepack import (
    FULL,
    QUIET,
    QUIET_FOR_TWO,
    ROW_OF_FIVES,
    arrived,
    dice,
    game,
    with_marks,
)


def test_twelve_dice_fill_the_board_in_reading_order():
    assert dice(game()) == QUIET.replace("/ ", "")
    assert game("").chances() == {f"dealt {value}": 1 / 6 for value in range(1, 7)}


def test_with_two_players_the_coloured_dice_fall_on_two_uniformly_random_cells():
    assert game("", players=2).chances()["dealt 1a"] == 1 / 72
    assert game("1 1 1 1a", players=2).chances()["dealt 1b"] == 1 / 48
    assert game("1 " * 10 + "1a", players=2).legal_moves() == [f"dealt {v}b" for v in range(1, 7)]
    assert "one coloured die" in refusal(game("1a", players=2), "dealt 2a")


@pytest.mark.parametrize(
    ("steps", "letters"),
    [
        ("", ["", "", ""]),
        ("rolled 1 2 6; drop 6 in 1", ["", "", "a"]),
        ("rolled 1 2 6; drop 6 in 1; rolled 1a 2 6; drop 6 in 2", ["", "a", "b"]),
    ],
)
def test_a_roll_is_sorted_by_value_and_colour_and_has_the_odds_of_three_fair_dice(steps, letters):
    rolls = Counter(
        "rolled " + " ".join(sorted(map(str.__add__, values, letters)))
        for values in product("123456", repeat=3)
    )
    assert game(QUIET_FOR_TWO, steps, players=2).chances() == {r: n / 216 for r, n in rolls.items()}


def test_a_drop_pushes_its_column_down_and_the_bottom_die_joins_the_hand():
    state = game(QUIET_FOR_TWO, "rolled 1 2 5; drop 5 in 2", players=2)
    assert dice(state) == "1 5 1 1 4 1 1 4 1 6a 4 2 1 2 6b"


def test_any_die_may_go_in_any_column_with_or_without_a_change():
    state = game(steps="rolled 1 2 6")
    assert len(state.legal_moves()) == 3 * 3 * 6
    assert "the hand holds 1, 2 and 6" in refusal(state, "drop 3 in 1")
    assert "another value" in refusal(state, "drop 6 in 1 as 6")


@pytest.mark.parametrize(("pair", "column"), [(1, 1), (4, 1), (2, 2), (5, 2), (3, 3), (6, 3)])
def test_doubles_send_the_third_die_to_a_fixed_column_and_that_is_still_a_step(pair, column):
    third = pair % 6 + 1
    state = game(steps="rolled {} {} {}".format(*sorted([pair, pair, third])))
    assert state.legal_moves() == [f"drop {third} in {column}"]
    assert f"send the third die to column {column}" in refusal(state, f"drop {pair} in {column}")


def test_with_triples_the_player_picks_the_die_and_the_column_and_colour_is_ignored():
    state = game(QUIET_FOR_TWO, "rolled 1 2 6; drop 6 in 1; rolled 3 3 3a", players=2)
    assert set(state.legal_moves()) == {f"drop {d} in {c}" for d in ("3", "3a") for c in (1, 2, 3)}


def test_doubles_ignore_colour():
    state = game(QUIET_FOR_TWO, "rolled 1 2 6; drop 6 in 1; rolled 2 2a 5", players=2)
    assert state.legal_moves() == ["drop 5 in 2"]


@pytest.mark.parametrize("roll", ["3 4 4", "3 3 3"])
def test_no_change_may_be_spent_on_doubles_or_triples(roll):
    assert "no change may be spent" in refusal(game(steps=f"rolled {roll}"), "drop 3 in 1 as 5")


def test_a_changed_die_keeps_its_colour_and_costs_only_its_player():
    state = game(
        QUIET_FOR_TWO, "rolled 1 2 6; drop 6 in 1; rolled 1 2 3a; drop 3a in 2 as 6", players=2
    )
    assert (dice(state).split()[1], state.scores) == ("6a", (12, 9))


def test_there_are_four_changes_and_each_unused_one_is_worth_three():
    state = game()
    for score in (9, 6, 3, 0):
        assert play(state, "rolled 1 2 3; drop 1 in 3 as 6").scores == (score,)
        if "skip" in state.legal_moves():
            state.play("skip")
    assert "no change is left" in refusal(play(state, "rolled 1 2 3"), "drop 1 in 1 as 2")


@pytest.mark.parametrize(
    ("board", "marks"),
    [
        (ROW_OF_FIVES, ["mark 1 at 1"]),
        ("5 5 1 / 2 3 4 / 6 6 2 / 4 3 2", ["mark 2 at 2", "mark 2 at 4"]),
        ("5 1 1 / 1 5 2 / 2 2 5 / 6 6 2", ["mark 3 at 1 down"]),
        ("5 5 1 / 1 1 4 / 6 3 3 / 2 6 6", ["mark 4 at 2 up"]),
        ("5 5 1 / 1 6 3 / 2 4 5 / 2 2 6", ["mark 5 at 2"]),
        ("5 1 1 / 1 1 6 / 3 3 3 / 3 3 3", ["mark 1 at 3", "mark 1 at 4", "mark 6 at 3"]),
    ],
    ids=[
        "equal row",
        "straights both ways",
        "equal diagonal",
        "straight diagonal",
        "different",
        "equal",
    ],
)
def test_any_pattern_on_the_board_may_be_marked_or_declined(board, marks):
    assert arrived(board).legal_moves() == [*marks, "skip"]


@pytest.mark.parametrize(
    "board",
    [
        "5 6 1 / 5 2 1 / 2 1 5 / 6 6 2",
        "2 4 3 / 1 1 3 / 1 1 6 / 6 6 2",
        "5 1 1 / 5 1 2 / 5 1 3 / 5 1 2",
    ],
    ids=["no wrap from 6 to 1", "consecutive but out of order", "columns do not count"],
)
def test_with_no_pattern_the_turn_ends_by_itself(board):
    assert arrived(board).to_move == icetable.CHANCE


def test_one_pattern_is_marked_in_a_turn_and_it_may_be_marked_again_later():
    state = play(arrived("5 1 1 / 1 1 6 / 3 3 3 / 3 3 3"), "mark 1 at 4")
    assert state.to_move == icetable.CHANCE
    assert "mark 1 at 4" in play(state, "rolled 1 2 6; drop 6 in 1").legal_moves()
    assert "the dice there are not a row of a kind" in refusal(state, "mark 1 at 1")
    assert "the board does not show a row in order" in refusal(state, "mark 2 at 4")


@pytest.mark.parametrize(
    ("pattern", "circles"),
    list(enumerate([[1, 1, 1, 1, 2, 2], [1, 1, 1, 1, 2, 3], [3, 3, 4], [3, 3, 5], [7, 8], [7, 9]])),
)
def test_circles_are_filled_in_order(pattern, circles):
    for filled in range(len(circles) + 1):
        sheet = [filled if each == pattern else 0 for each in range(6)]
        assert with_marks(game(), sheet).scores == (12 + sum(circles[:filled]),)


def test_a_pattern_with_no_free_circle_is_not_offered():
    state = with_marks(game("1 5 5 / 4 1 3 / 6 1 1 / 6 6 2"), [6, 0, 0, 0, 0, 0])
    assert play(state, "rolled 1 2 5; drop 5 in 1").to_move == icetable.CHANCE


@pytest.mark.parametrize(("row", "scores"), [("5 5b 5", (13, 14)), ("5 5a 5", (13, 12))])
def test_the_opponents_die_in_a_marked_pattern_gives_the_opponent_two(row, scores):
    other = "a" if "b" in row else "b"
    state = arrived(f"{row} / 1 1{other} 3 / 4 1 1 / 6 6 2", players=2)
    assert play(state, "mark 1 at 1").scores == scores


def test_there_is_no_cap_on_bonuses():
    state = arrived("5 5b 5 / 1 1a 3 / 4 1 1 / 6 6 2", players=2)
    rigged(state, lambda table: table.bonuses.__setitem__(1, 50))
    assert play(state, "mark 1 at 1").scores[1] == 12 + 102


def test_the_table_is_offered_a_mark_with_no_bonus_for_the_opponent_first():
    state = arrived("5 5b 5 / 1 1a 3 / 4 1 1 / 2 2 2", players=2)
    assert [mark["move"] for mark in state.view(0)["board"]["marks"]] == [
        "mark 1 at 4",
        "mark 1 at 1",
    ]


def test_in_super_packed_every_pattern_must_touch_the_bottom_row():
    state = arrived("3 3 3 / 3 3 3 / 3 3 3 / 3 3 3", super_packed="yes")
    assert moves(state, "mark") == {
        "mark 1 at 4",
        "mark 3 at 2 down",
        "mark 3 at 2 up",
        "mark 6 at 3",
    }
    assert "must touch the bottom row" in refusal(state, "mark 1 at 1")


def test_turns_are_counted_for_each_player_and_a_tie_has_two_winners():
    state = game(QUIET_FOR_TWO, "rolled 1 2 6; drop 6 in 3", players=2, turns=1)
    assert play(state, "rolled 1 2 6").to_move == 1
    assert (play(state, "drop 6 in 3").winners, state.returns) == ((0, 1), (0, 0))


def test_a_solo_game_has_no_winner_and_its_result_is_its_score():
    state = play(arrived(ROW_OF_FIVES, turns=1), "mark 1 at 1")
    assert (state.to_move, state.winners, state.returns) == (None, (), (13,))


def test_a_full_sheet_ends_a_solo_game_with_at_most_81():
    state = with_marks(arrived(ROW_OF_FIVES, turns=0), [5, *FULL[1:]])
    assert (play(state, "mark 1 at 1").to_move, state.scores) == (None, (81,))


@pytest.mark.parametrize(("other", "to_move"), [(FULL, None), ([0] * 6, icetable.CHANCE)])
def test_two_players_play_on_until_both_sheets_are_full(other, to_move):
    state = with_marks(arrived("5 5a 5 / 1 1b 3 / 4 1 1 / 6 6 2", players=2), [5, *FULL[1:]], other)
    assert play(state, "mark 1 at 1").to_move == to_move


def test_time_ends_the_game_at_once_from_the_twelfth_die_on_and_is_never_listed():
    assert "still being dealt" in refusal(game("1 " * 11), "time")
    for state in (game(), game(steps="rolled 1 2 6"), arrived(ROW_OF_FIVES)):
        assert "time" not in state.legal_moves()
        assert (play(state, "time").to_move, state.scores) == (None, (12,))


def test_when_time_is_up_the_highest_score_wins():
    assert game(QUIET_FOR_TWO, "rolled 1 2 3; drop 1 in 3 as 6; time", players=2).winners == (1,)


def test_the_first_to_meet_their_own_goal_wins_whatever_the_scores():
    board = "5 5b 5 / 1 1a 3 / 4 1 1 / 6 6 2"
    won = play(arrived(board, players=2, goals="1-0-0,1-1-1"), "mark 1 at 1")
    assert (won.winners, won.scores) == ((0,), (13, 14))
    assert play(arrived(board, players=2, goals="1-1-0,1-0-0"), "mark 1 at 1").winners == ()


def test_either_pattern_of_a_tier_counts_and_a_solo_game_just_ends():
    state = play(
        with_marks(arrived(ROW_OF_FIVES, goals="2-0-0"), [0, 1, 0, 0, 0, 0]), "mark 1 at 1"
    )
    assert (state.to_move, state.winners) == (None, ())


def test_goals_mean_no_turn_limit_unless_one_is_given_and_then_the_score_decides():
    assert [game(**o).options["turns"] for o in ({}, {"goals": "1-1-1"})] == [30, 0]
    steps = "rolled 1 2 3; drop 1 in 3 as 6; rolled 1 2 6; drop 6 in 3"
    assert game(QUIET_FOR_TWO, steps, players=2, goals=[(1, 1, 1)] * 2, turns=1).winners == (1,)


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ("1-1-1,1-1-1", "exactly one for each seat"),
        ("0-0-0", "goal needs more than 0 rows, diagonals or two rows"),
        ("13-0-0", "at most 12-6-4"),
        ("0-7-0", "at most 12-6-4"),
        ("0-0-5", "at most 12-6-4"),
        ("1-1", "like 1-1-1"),
    ],
)
def test_a_goal_must_be_one_that_can_be_met(goals, cause):
    with pytest.raises(icetable.Error, match=cause):
        icetable.new_state("icepack", goals=goals)


@pytest.mark.parametrize(
    ("goals", "last_step", "reached"),
    [
        ("1-0-0", "mark 1 at 1", True),
        ("2-0-0", "mark 1 at 1", False),
        ("1-0-0", "resign 1", False),
        ("", "mark 1 at 1", None),
    ],
)
def test_a_solo_game_knows_whether_its_goal_was_reached(goals, last_step, reached):
    state = play(arrived(ROW_OF_FIVES, goals=goals, turns=1), last_step)
    assert state.to_move is None
    assert state.game.solo_goal_reached(state.position()) is reached
