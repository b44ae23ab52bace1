from collections import Counter
from itertools import product

import pytest

import icetable
from tests.support import moves, play, refusal
from tests.support.games.blackice import (
    ALL_RED,
    FACES,
    KEYS_RIGHT,
    PASS,
    PEEKS_AT_ALL,
    codes,
    game,
    keys,
    null_dice,
)


def test_the_bag_starts_with_three_of_each_colour_and_draws_are_without_replacement():
    assert game(codes="").chances() == dict.fromkeys(
        ["hid red", "hid yellow", "hid green", "hid blue"], 1 / 4
    )
    assert game(codes="red red").chances()["hid red"] == 1 / 10
    assert "no such code" in refusal(game(codes="red red red", locks=4), "hid red")


def test_expert_level_has_six_locks_and_eight_colours():
    state = icetable.replay("game: Black ICE\nlocks: 6\ncolours: 8\nhid pink")
    assert (len(state.legal_moves()), len(codes(state, None))) == (8, 6)


def test_the_26_rolls_have_the_odds_of_three_fair_dice_with_duplicates_turned_wild():
    counts = Counter()
    for fallen in product(FACES, repeat=3):
        kept = [face for face in FACES[:5] if face in fallen]
        counts[" ".join(["rolled", *kept, *["wild"] * (3 - len(kept))])] += 1
    assert game().chances() == {roll: count / 216 for roll, count in counts.items()}
    assert len(counts) == 26


@pytest.mark.parametrize(
    ("typed", "written"), [("set peek peek", "peek set wild"), ("copy copy copy", "copy wild wild")]
)
def test_a_roll_may_be_typed_as_it_fell(typed, written):
    assert game(f"rolled {typed}").history[-1] == f"rolled {written}"


def test_a_duplicate_is_shown_as_it_fell_on_a_die_that_ends_wild():
    fallen = set()
    for turns in range(40):
        first, second, third = game(PASS * turns + "rolled peek set wild").events()[-1]["cue"][
            "fell"
        ]
        assert (first, second) == ("peek", "set")
        fallen.add(third)
    assert fallen == {"peek", "set", "wild"}


def test_a_peek_shows_the_code_to_the_player_alone_and_the_lock_to_everyone():
    state = game("rolled peek swap set; peek 2")
    assert (codes(state, 0), codes(state, 1)) == ([None, "green", None], [None] * 3)
    assert state.events(0)[-1]["secret"] == "Lock 2 hid green."
    assert state.events(1)[-1]["text"] == "Seat 1 peeked under lock 2."


def test_the_dice_are_used_in_any_order_and_each_once():
    state = game("rolled peek swap set; set 1 red")
    assert "no die that is left can pay for a set" in refusal(state, "set 2 red")
    assert {move.split()[0] for move in state.legal_moves()} == {"peek", "swap", "end"}


def test_swapping_locks_moves_the_codes_and_who_has_peeked_at_them():
    state = game("rolled peek swap set; peek 1; swap locks 1 3")
    assert codes(state, 0) == [None, None, "red"]
    assert codes(play(state, "resign 1"), None) == ["blue", "green", "red"]


def test_a_swap_names_the_lower_number_first():
    assert "the lower number first" in refusal(game("rolled peek swap set"), "swap locks 3 1")


def test_swapping_keys_moves_only_ones_own_and_must_change_one():
    state = game(KEYS_RIGHT + "end; rolled peek swap set")
    assert "would change nothing" in refusal(state, "swap keys 1 2")
    play(state, "set 1 blue; swap keys 1 2")
    assert (keys(state, 0), keys(state, 1)) == (["red", "green", "blue"], [None, "blue", None])


def test_set_replaces_a_cap_and_must_change_it():
    state = game("rolled set wild wild; set 1 red")
    assert "key 1 is red already" in refusal(state, "set 1 red")
    assert "this game's colours are" in refusal(state, "set 1 pink")
    assert keys(play(state, "set 1 blue"), 0) == ["blue", None, None]


def test_copy_takes_the_opponents_colour_in_the_same_place_and_must_change_a_key():
    state = game("rolled peek swap set; set 2 blue; end; rolled copy wild wild")
    assert moves(state, "copy") == {"copy 2", "copy 2 with wild"}
    assert "there is no cap" in refusal(state, "copy 1")
    assert (keys(play(state, "copy 2"), 1), moves(state, "copy")) == ([None, "blue", None], set())


def test_no_more_than_three_keys_show_one_colour():
    reds = "rolled set wild wild; set 1 red; set 2 red; set 3 red;"
    state = game(
        reds + "rolled peek swap set; set 4 red; end; rolled peek set copy",
        "red red red blue",
        locks=4,
    )
    for move in ("set 4 red", "copy 4"):
        assert "all 3 red keycaps are in use" in refusal(state, move)
    assert null_dice(state) == ["copy"]


def test_reset_shows_the_old_code_to_everyone_and_wipes_who_has_peeked():
    state = game(PEEKS_AT_ALL + "rolled peek swap reset; reset 1; hid yellow")
    assert "red came out" in state.events(None)[-2]["text"]
    assert codes(state, 0) == [None, "green", "blue"]


def test_on_a_reset_the_new_code_is_drawn_before_the_old_one_returns():
    state = game("rolled reset wild wild; reset 1", codes="red red red")
    assert "hid red" not in state.chances()
    assert play(state, "hid blue; reset 2").chances()["hid red"] == 1 / 9


def test_peek_reset_and_swap_locks_are_always_legal():
    state = game(PEEKS_AT_ALL + PASS + "rolled peek swap reset")
    assert {"peek 1", "reset 1", "swap locks 1 2"} <= set(state.legal_moves())


def test_a_wild_pays_for_any_action_even_one_whose_own_die_is_unspent():
    state = game("rolled peek set wild; peek 1 with wild")
    assert {"peek 2", "set 1 red"} <= set(state.legal_moves())
    assert "no wild die is left" in refusal(state, "peek 2 with wild")


def test_a_die_that_is_not_null_pays_only_for_its_own_action():
    assert "the set die is not null" in refusal(game("rolled peek swap set"), "peek 1 with set")


def test_copy_is_null_when_no_copy_is_legal_and_is_judged_afresh():
    state = game(ALL_RED + ALL_RED + PASS + "rolled peek set copy")
    assert "reset 1 with copy" in state.legal_moves()
    play(state, "set 1 blue")
    assert (null_dice(state), moves(state, "reset")) == ([], set())


def test_reset_is_null_while_the_opponent_has_peeked_at_no_present_code():
    assert null_dice(game("rolled swap set reset")) == ["reset"]
    state = game("rolled peek swap set; peek 1; end; rolled set reset wild")
    assert null_dice(state) == []
    assert null_dice(play(state, "reset 1 with wild; hid red")) == ["reset"]


def test_peek_is_null_once_the_player_has_peeked_at_every_present_code():
    state = game("rolled peek wild wild; peek 1; peek 2; end;" + PASS + "rolled peek set wild")
    assert null_dice(state) == []
    assert "set 1 red with peek" in play(state, "peek 3 with wild").legal_moves()


def test_swap_and_set_are_never_null():
    assert null_dice(game("rolled swap set wild")) == []


def test_a_null_die_pays_for_its_own_action_with_no_with():
    state = game("rolled swap set reset")
    assert moves(state, "reset 1") == {"reset 1"}
    assert "unknown step" in refusal(state, "reset 1 with reset")


def test_the_paying_die_may_be_left_out_when_only_one_can_pay():
    assert game("rolled swap set wild; peek 1").history[-1] == "peek 1 with wild"
    with pytest.raises(icetable.AmbiguousMove, match="add 'with reset' or 'with wild'"):
        game("rolled swap reset wild; peek 1")


def test_the_table_is_offered_the_least_flexible_die_first():
    offers = game("rolled peek reset wild").view(0)["board"]["offers"]
    peeks = [offer["move"] for offer in offers if offer["move"].startswith("peek 1")]
    assert peeks == ["peek 1", "peek 1 with reset", "peek 1 with wild"]


def test_a_player_may_pass_on_any_dice():
    assert game(PASS + "rolled peek swap set").to_move == 1


def test_the_turn_ends_by_itself_after_the_last_die_and_its_hid_unless_a_guess_is_legal():
    state = game("rolled peek swap reset; peek 1; swap locks 1 2; reset 1")
    assert "hid red" in state.chances()
    assert play(state, "hid red; rolled peek swap set").to_move == 1
    assert game(KEYS_RIGHT).legal_moves() == ["end", "guess"]


def test_a_guess_needs_a_cap_on_every_key():
    assert "a cap on every key" in refusal(game("rolled set wild wild; set 1 red"), "guess")


def test_a_right_guess_wins_a_wrong_one_loses_and_the_winner_scores_one():
    right, wrong = game(KEYS_RIGHT + "guess"), game(KEYS_RIGHT + "guess", codes="red blue green")
    assert (right.winners, right.scores) == ((0,), (1, 0))
    assert (wrong.winners, wrong.scores) == ((1,), (0, 1))


def test_a_guess_passes_on_the_remaining_dice():
    assert game(KEYS_RIGHT + "end;" + PASS + "rolled peek swap set; guess").winners == (0,)


def test_the_turn_cap_is_a_draw_and_a_guess_on_the_last_turn_beats_it():
    drawn = game(PASS * 2, max_turns=2)
    assert (drawn.to_move, drawn.winners, drawn.scores) == (None, (), (0, 0))
    assert game(KEYS_RIGHT + "guess", max_turns=1).winners == (0,)


def test_all_codes_are_shown_when_the_game_ends():
    assert codes(game(KEYS_RIGHT + "guess"), None) == ["red", "green", "blue"]
