import pytest

import icetable
from tests.support import play, refusal
from tests.support.games.icedice import (
    OWNS_BOTH_SMALL_REDS,
    RAINBOW,
    bank,
    board,
    game,
    keeping,
    red_trees,
    taking,
    vault,
)


def test_the_rulebooks_worked_example():
    state = game("""
        rolled red small; take red small; stop
        rolled blue small/medium; take blue small; roll; rolled red small; take red small; stop
        rolled red small
    """)
    assert state.legal_moves() == ["steal red small from 2"]
    play(state, "steal red small from 2; roll; rolled wild large")
    assert "red is already on the Counter" in refusal(state, "take red large")
    play(state, "take blue large; roll; rolled red medium")
    assert (vault(state, 0), vault(state, 1)) == (["red small"], ["blue small"])
    assert (bank(state).count("red small"), bank(state).count("blue large")) == (1, 2)
    assert play(state, "rolled green small").to_move == 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bank_starts_with_one_of_each_piece_for_each_player(players):
    assert board(game(players=players), "bank") == [[players] * 3] * 5


def test_a_turn_starts_with_one_of_36_equal_rolls_that_nobody_chooses():
    state = game()
    assert list(state.chances().values()) == [1 / 36] * 36
    assert "the dice come next" in refusal(state, "roll")


def test_a_two_size_face_names_the_smaller_size_first():
    assert "unknown step" in refusal(game(), "rolled red large/small")


def test_a_take_is_a_step_even_when_it_is_the_only_one():
    state = game("rolled red small")
    assert state.legal_moves() == ["take red small"]
    assert "a piece must be taken first" in refusal(state, "stop")


def test_stopping_moves_the_counter_to_the_vault_and_play_goes_in_seat_order():
    state = game(taking("red small", "blue large") + "stop", players=3)
    assert vault(state, 0) == ["red small", "blue large"]
    assert play(state, "rolled red large").to_move == 1
    assert (
        play(state, "take red large; stop;" + keeping("green small") + "rolled red small").to_move
        == 0
    )


def test_a_two_size_face_gives_one_piece_of_either_size():
    state = game("rolled red small/large")
    assert state.legal_moves() == ["take red small", "take red large"]
    assert "the dice show red small/large" in refusal(state, "take red medium")
    assert play(state, "take red large").legal_moves() == ["roll", "stop"]


def test_a_wild_gives_any_colour_that_is_not_on_the_counter_and_never_busts():
    state = game(taking("red small", "blue small", "green small") + "roll; rolled wild medium")
    assert state.legal_moves() == ["take yellow medium", "take black medium"]


def test_a_colour_that_is_on_the_counter_busts_with_no_step_of_its_own():
    state = game(taking("red small", "blue small") + "roll; rolled red large")
    assert (state.to_move, board(state, "player")) == (icetable.CHANCE, 1)
    assert len(bank(state)) == 30


def test_the_chance_of_a_bust_is_a_sixth_for_each_colour_on_the_counter():
    assert board(game(taking("red small", "blue small")), "bust_chance") == 2 / 6


def test_a_piece_that_the_bank_holds_cannot_be_stolen():
    state = game(keeping("red small") + "rolled red small")
    assert "the Bank still has a small red" in refusal(state, "steal red small from 1")


def test_a_player_may_pick_the_size_that_the_bank_lacks_and_steal_it():
    state = game(keeping("red small", "red small") + "rolled red small/medium")
    assert state.legal_moves() == ["steal red small from 2", "take red medium"]
    assert "can only be stolen" in refusal(state, "take red small")
    assert "their own Vault" in refusal(state, "steal red small from 1")


def test_the_player_picks_the_victim():
    state = game(keeping(*["red small"] * 3) + "rolled red small", players=3)
    assert state.legal_moves() == ["steal red small from 2", "steal red small from 3"]
    play(state, "steal red small from 3")
    assert (vault(state, 1), vault(state, 2)) == (["red small"], [])


def test_nothing_is_taken_when_the_players_own_vault_holds_every_copy():
    state = game(OWNS_BOTH_SMALL_REDS + "rolled red small")
    assert state.legal_moves() == ["roll", "stop"]


def test_a_colour_that_gave_nothing_does_not_count_toward_a_bust():
    state = game(OWNS_BOTH_SMALL_REDS + "rolled red small; roll; rolled red large")
    assert state.legal_moves() == ["take red large"]


def test_a_colour_that_gave_nothing_does_not_count_toward_the_rainbow():
    others = taking("blue small", "green small", "yellow small", "black small")
    state = game(OWNS_BOTH_SMALL_REDS + "rolled red small; roll;" + others)
    assert state.legal_moves() == ["roll", "stop"]


def test_a_stolen_piece_returns_to_the_bank_on_a_bust():
    steal = "rolled red small; steal red small from 2; roll; rolled red large"
    state = game(keeping("red small", "red small") + steal)
    assert (vault(state, 1), bank(state).count("red small")) == ([], 1)


def test_a_rainbow_goes_to_the_vault_at_once_and_the_same_turn_rolls_on():
    state = game(RAINBOW, max_turns=1)
    assert (len(vault(state, 0)), state.to_move) == (5, icetable.CHANCE)
    assert play(state, "rolled red large").to_move == 0


def test_a_bust_after_a_rainbow_loses_only_the_new_counter():
    state = game(RAINBOW + taking("red large") + "roll; rolled red medium")
    assert len(vault(state, 0)) == 5


def test_a_turn_may_hold_several_rainbows_and_one_that_makes_enough_trees_wins():
    state = game(RAINBOW + RAINBOW.replace("small", "medium") + RAINBOW.replace("small", "large"))
    assert (state.to_move, state.winners, state.scores) == (None, (0,), (5, 0))


def test_only_the_vault_counts():
    state = game(red_trees(1), trees=1)
    assert (state.scores, state.winners) == ((0, 0), ())
    assert play(state, "stop").winners == (0,)


def test_two_trees_may_be_of_one_colour():
    assert game(red_trees(2) + "stop", trees=2).winners == (0,)


def test_three_trees_win_unless_the_option_says_fewer():
    state = game(red_trees(2) + "stop")
    assert (state.scores, state.to_move) == ((2, 0), icetable.CHANCE)


def test_a_tree_of_mixed_colours_is_no_tree():
    assert game(taking("red small", "blue medium", "green large") + "stop").scores == (0, 0)


def test_a_piece_can_be_stolen_out_of_a_finished_tree():
    state = game(red_trees(2) + "stop; rolled red large; steal red large from 1")
    assert state.scores == (1, 0)


def test_the_turn_cap_counts_all_players_and_is_a_draw_with_no_winners():
    state = game(keeping("red small", "red large", "blue small"), max_turns=3)
    assert (state.to_move, state.winners, state.returns) == (None, (), (0, 0))


def test_a_win_on_the_last_allowed_turn_beats_the_draw():
    assert game(red_trees(1) + "stop", trees=1, max_turns=5).winners == (0,)
