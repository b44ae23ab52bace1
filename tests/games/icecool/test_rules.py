"""The referee, fed with outcomes. Seat 1 catches first, and no test here runs the simulator.

The fish hang on doors 2-3, 3-5 and 2-4. The red circle is at 175 95 in room 1.
"""

import pytest

import icetable
from icetable.games.icecool.referee.steps import Card, Task
from tests.support import moves, play, refusal, rigged
from tests.support.games.icecool import (
    ALL_FISH,
    BOUNCE,
    DOORS,
    JUMP,
    THREE,
    TWO,
    board,
    draw,
    each,
    flick,
    game,
    goals,
    under_way,
    whole_game,
)


def test_seat_1_catches_first_and_picks_a_point_inside_the_kitchens_orange_line():
    state = icetable.new_state("icecool")
    assert (state.to_move, state.legal_moves(), state.view(0)["board"]["open"]) == (0, [], "place")
    assert "x from 225 to 505, and y from 385 to 505" in refusal(state, "place 224 445")
    assert each(play(state, "place 225.4 385"), "place")[0] == [225, 385]


def test_each_runner_hangs_a_fish_on_each_of_the_three_fish_doors():
    assert each(game(), "fish") == [[], [3, 4, 5], [3, 4, 5]]


def test_play_starts_on_the_catchers_left_and_a_runner_is_off_the_board_until_then():
    state = game()
    assert (state.to_move, each(state, "place")) == (1, [[365, 445], [175, 95], None])
    assert "Seat 3 has no penguin" in refusal(play(state, "flick 90 40"), "landed 2 touch 3")
    assert play(state, "landed 2 at 300 95;" + flick("3 at 95 95")).to_move == 0


def test_a_flicks_outcome_is_a_chance_step_that_cannot_be_listed():
    state = game("flick 90 40")
    assert (state.to_move, state.legal_moves(), state.chances()) == (icetable.CHANCE, [], {})


def test_numbers_are_rounded_to_the_notation_before_they_are_applied():
    assert game("FLICK 359.97 40.4 height 7.6 side -0").history[-1] == "flick 0.0 40 height 8"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("flick east 40", "the direction must be a number, not 'east'"),
        ("flick 361 40", "the direction must be from 0 to 360"),
        ("flick nan 40", "the direction must be from 0 to 360, not 'nan'"),
        ("flick 90 inf", "the power must be from 1 to 100, not 'inf'"),
        ("flick 90 0", "the power must be from 1 to 100"),
        ("flick 90 40 side 1e999", "the side must be from -100 to 100"),
        ("flick 90 40 height -1", "the height must be from 0 to 100"),
        ("flick 90", "a direction and a power"),
        ("flick 90 40 spin 3", "a direction and a power"),
        ("flik 90 40", "did you mean 'flick 90.0 40'?"),
    ],
)
def test_a_wrong_flick_is_refused_by_name(typed, cause):
    assert cause in refusal(game(), typed)


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        ("2 door 1-2", "no door 1-2"),
        ("2 at 900 900", "in no room"),
        ("2 at 60 60, 2 out", "only once"),
        ("2 jump 1-8", "only 5 rooms"),
        ("1 at 300 450, 2 at 305 450", "cannot stand in one place"),
        ("2 flew", "is not like"),
    ],
)
def test_an_outcome_that_cannot_be_is_refused(outcome, cause):
    assert cause in refusal(game("flick 90 40"), f"landed {outcome}")


def test_passing_a_door_with_ones_fish_wins_it_and_draws_a_card_face_down():
    state = play(under_way(), flick("2 door 2-3, 2 at 445 400"))
    assert draw(state, 3) == [1]
    assert (each(state, "fish")[1:], state.scores) == ([[4, 5], [3, 4, 5]], (0, 3, 0))
    assert each(state, "hand", seat=1)[1] == [{"value": 3, "task": None}]


def test_a_door_with_no_fish_a_jump_and_the_catchers_passing_win_nothing():
    state = play(under_way(), flick("2 door 1-3, 2 jump 3-2, 1 door 2-3"))
    assert (state.to_move, each(state, "fish")[1]) == (2, [3, 4, 5])


def test_going_back_through_a_door_neither_undoes_the_pass_nor_repeats_it():
    state = play(under_way(), flick("2 door 2-3, 2 door 2-3, 2 at 445 350") + "drew 2")
    assert (state.to_move, state.scores) == (2, (0, 2, 0))


def test_a_penguin_that_is_pushed_through_wins_its_fish_and_stays_where_it_is_pushed():
    state = play(under_way(), flick("2 touch 3, 3 door 2-4, 3 at 250 445"))
    assert (draw(state, 2), each(state, "place")[2]) == ([2], [250, 445])


def test_the_deck_has_18_of_each_value_and_each_task_six_times():
    state = play(under_way(), flick("2 door 2-3, 2 door 3-5"))
    ones = {f"drew 1 {task}": 6 / 54 for task in Task}
    assert state.chances() == {**ones, "drew 2": 18 / 54, "drew 3": 18 / 54}
    assert play(state, "drew 3").chances()["drew 3"] == 17 / 53


def test_from_an_empty_deck_a_draw_is_a_face_up_point():
    state = rigged(under_way(), lambda table: table.deck.update(dict.fromkeys(table.deck, 0)))
    play(state, flick("2 door 2-3"))
    assert (state.to_move, each(state, "points")) == (2, [0, 1, 0])


def test_cards_are_drawn_for_fish_in_order_then_for_the_task_and_then_for_ids():
    state = play(under_way([DOORS]), "task doors;" + flick(f"3 door 2-4, {ALL_FISH}"))
    assert draw(state, *"22223333") == [2, 1, 1, 1, 1, 0, 1, 2]


@pytest.mark.parametrize("touch", ["1 touch 2", "2 touch 1", "3 touch 1"])
def test_any_contact_with_the_catcher_is_a_catch_whoever_caused_it(touch):
    catches = each(play(under_way(), flick(touch)), "catches")
    assert catches == ([0, 0, 1] if "3" in touch else [0, 1, 0])


def test_runners_touching_each_other_is_no_catch():
    assert each(play(under_way(), flick("2 touch 3")), "catches") == [0, 0, 0]


def test_a_caught_runner_plays_on_and_still_wins_fish():
    state = play(under_way(), flick("1 touch 2") + flick() + flick("1 touch 2"))
    assert draw(play(state, flick("2 door 2-3")), 2) == [1]


def test_three_fish_end_the_round_and_each_id_that_is_held_draws_a_card():
    state = play(under_way(players=4), flick(f"1 touch 3, {ALL_FISH}"))
    assert draw(state, *"2223333")[3:] == [0, 0, 1, 3]


def test_catching_everyone_ends_the_round_and_the_next_seat_catches_with_all_set_up_anew():
    state = play(under_way(), flick("2 door 2-3, 1 touch 2, 1 touch 3"))
    assert draw(state, *"2333") == [1, 0, 0, 0]
    assert (state.to_move, board(state, "catcher"), each(state, "catches")) == (1, 1, [0, 0, 0])
    assert (each(state, "fish"), each(state, "place")) == ([[3, 4, 5], [], [3, 4, 5]], [None] * 3)


def test_every_event_counts_even_after_one_that_ended_the_round():
    state = play(under_way(), flick(f"{ALL_FISH}, 1 touch 2"))
    assert draw(state, *"222333")[3:] == [0, 0, 2]


def test_max_flicks_ends_a_round_as_usual():
    assert draw(game(flick("2 at 300 95") + flick(), max_flicks=2), *"222") == [0, 1, 2]


def test_the_game_ends_once_everyone_has_caught_and_the_most_points_win():
    state = whole_game("232", "232", "233", players=3)
    assert (state.to_move, state.scores, state.winners) == (None, (6, 9, 7), (1,))


def test_with_two_players_each_catches_twice():
    assert whole_game("23", "23", "23").to_move == 1
    assert whole_game("23", "23", "23", "23").winners == (1,)


def test_a_tie_goes_to_the_most_cards_and_is_otherwise_shared():
    assert whole_game("23", "32", "22", "22").winners == (0, 1)
    state = play(whole_game("23", "23", "22"), "place 365 445;" + flick("1 door 2-3"))
    draw(state, "2", "2", "2")
    assert (state.scores, state.winners) == ((10, 10), (0,))


def test_an_opening_flick_that_stays_in_the_circle_is_repeated_up_to_three_tries():
    state = game(flick("2 at 190 95") * 2)
    assert (state.to_move, each(state, "place")[1]) == (1, [175, 95])
    assert play(state, flick("2 at 190 95")).to_move == 2


def test_a_later_flick_may_rest_in_the_circle():
    assert play(under_way(), flick("2 at 175 95")).to_move == 2


def test_every_try_counts_and_an_announced_task_carries_over():
    state = rigged(game(), lambda table: table.face_down.__setitem__(1, (JUMP,)))
    play(state, "task jump;" + flick("2 door 3-5") + "drew 2;" + flick("2 jump 1-4, 2 at 95 300"))
    assert (draw(state, 3), state.scores[1]) == ([1], 6)


def test_an_opening_flick_that_leaves_the_boxes_is_not_repeated():
    assert game(flick("2 out")).to_move == 2


def test_a_penguin_outside_the_boxes_goes_back_and_its_events_still_count():
    state = play(under_way(), flick("2 door 2-3, 2 touch 3, 2 out, 3 out") + "drew 2")
    assert (each(state, "place")[1:], state.scores[1]) == ([[445, 100], [95, 300]], 2)


def test_a_penguin_put_on_a_taken_place_goes_to_the_nearest_free_point_and_the_occupant_stays():
    _, returned, occupant = each(play(under_way(), flick("2 out, 3 at 450 100")), "place")
    assert (returned, occupant) == ([422, 99], [450, 100])


def test_after_leaving_the_boxes_a_player_may_skate_but_not_move_a_fish():
    state = play(under_way([JUMP, JUMP, TWO, TWO]), flick("2 out"))
    assert state.legal_moves() == ["skate jump jump", "end"]
    assert "after leaving the boxes" in refusal(state, "fish 3 from 2-3 to 1-3")


def test_a_penguin_between_an_orange_line_and_its_wall_may_move_to_the_line():
    assert under_way(at=(385, 35)).legal_moves() == []
    state = under_way(at=(520, 100))
    assert (state.legal_moves(), state.view(1)["board"]["open"]) == (["line 3"], "flick")
    assert (each(play(state, "line 3"), "place")[1], state.legal_moves()) == ([505, 100], [])


def test_the_point_on_the_line_is_the_nearest_free_one():
    state = rigged(under_way(at=(524, 120)), lambda table: table.places.__setitem__(2, (500, 100)))
    assert each(play(state, "line 3"), "place")[1] == [505, 128]


@pytest.mark.parametrize(
    ("y", "lines"), [(350, ["line 2", "line 3"]), (340, ["line 2", "line 3"]), (337, ["line 3"])]
)
def test_a_penguin_stuck_in_a_door_must_move_to_the_line_of_a_room_that_it_shows_in(y, lines):
    state = under_way([JUMP], at=(445, y))
    assert (state.legal_moves(), state.view(1)["board"]["open"]) == (lines, None)
    assert "stuck in a door" in refusal(state, "flick 180 20")


def test_the_line_and_the_task_come_in_either_order():
    orders = ("task jump; line 3", "line 3; task jump")
    first, second = (play(under_way([JUMP], at=(520, 100)), steps) for steps in orders)
    assert first.position() == second.position()
    assert "announced in this turn already" in refusal(first, "task jump")


def test_a_task_needs_a_face_down_1_that_shows_it_and_a_turn_has_only_one():
    state = under_way([JUMP, BOUNCE, THREE])
    assert state.legal_moves() == ["task jump", "task bounce"]
    assert "needs a face-down 1 that shows it" in refusal(state, "task doors")
    assert play(state, "task jump").legal_moves() == []


@pytest.mark.parametrize(
    ("task", "outcome", "is_done"),
    [
        ("jump", "2 jump 3-1, 2 door 1-3", True),
        ("jump", "2 jump 3-4", False),
        ("jump", "3 jump 4-1", False),
        ("doors", "2 door 1-3, 2 wall, 2 door 1-4", True),
        ("doors", "2 door 1-3, 2 door 1-3", False),
        ("doors", "2 door 1-3, 3 door 1-4", False),
        ("bounce", "2 door 1-3, 2 wall, 2 door 1-4", True),
        ("bounce", "2 door 1-3, 2 wall", False),
        ("bounce", "3 wall, 2 door 1-3", False),
    ],
)
def test_a_task_done_turns_its_card_up_and_draws_and_a_miss_costs_nothing(task, outcome, is_done):
    state = play(under_way([Card(1, Task(task))]), f"task {task};" + flick(outcome))
    assert (state.to_move == icetable.CHANCE, each(state, "face_down")[1]) == (is_done, not is_done)
    assert state.scores[1] == 1


def test_a_task_must_be_announced():
    assert play(under_way([JUMP]), flick("2 jump 3-1")).to_move == 2


def test_the_step_after_a_flick_comes_with_any_two_face_down_cards():
    assert play(under_way([THREE, THREE]), flick()).legal_moves() == ["end"]
    assert play(under_way([JUMP]), flick()).to_move == 2


def test_a_player_chooses_which_1s_to_skate_with_and_may_use_one_just_drawn():
    state = play(under_way([JUMP, BOUNCE]), flick("2 door 2-3") + "drew 1 doors")
    assert moves(state, "skate") == {"skate jump doors", "skate jump bounce", "skate doors bounce"}


def test_a_skate_is_a_new_turn_with_a_new_task_and_its_cards_still_score():
    state = play(under_way([JUMP, JUMP, DOORS]), "task doors;" + flick() + "skate jump jump")
    assert (state.to_move, state.legal_moves(), state.scores[1]) == (1, ["task doors"], 3)


def test_skates_can_follow_each_other_and_the_catcher_may_skate_too():
    state = rigged(under_way(), lambda table: table.face_down.__setitem__(0, (JUMP,) * 4))
    play(state, flick() * 2 + (flick() + "skate jump jump;") * 2)
    assert (state.to_move, play(state, flick()).to_move) == (0, 1)


def test_a_1_that_did_its_task_cannot_skate():
    state = play(under_way([JUMP, DOORS]), "task jump;" + flick("2 jump 3-1") + "drew 3")
    assert state.legal_moves() == ["end"]


def test_two_2s_move_any_fish_before_or_after_the_flick_and_still_score():
    state = play(
        under_way([TWO] * 4), "fish 3 from 2-3 to 1-3;" + flick() + "fish 2 from 2-4 to 1-4"
    )
    assert (each(state, "fish")[1:], state.scores[1], state.to_move) == (
        [[3, 4, 1], [0, 4, 5]],
        8,
        2,
    )
    assert "needs two face-down 2s" in refusal(under_way([TWO]), "fish 3 from 2-3 to 1-3")


def test_a_fish_goes_to_another_door_and_none_of_the_room_that_holds_its_penguin():
    assert goals(under_way([TWO, TWO]), "fish 2 from 2-4") == {"1-4", "1-5", "4-5"}


def test_a_penguin_in_a_door_is_in_both_rooms_and_one_that_has_not_started_in_the_classroom():
    stuck = rigged(under_way([TWO, TWO]), lambda table: table.places.__setitem__(2, (190, 290)))
    assert goals(stuck, "fish 3 from 2-3") == {"1-3"}
    waiting = rigged(game(), lambda table: table.face_down.__setitem__(1, (TWO, TWO)))
    assert goals(waiting, "fish 3 from 2-3") == {"3-5", "2-4", "4-5"}


def test_one_pass_takes_all_of_ones_fish_on_a_door():
    state = play(
        under_way([TWO, TWO], at=(60, 60)), "fish 2 from 2-3 to 2-4;" + flick("2 door 2-4")
    )
    assert (draw(state, 3, 3), each(state, "fish")[1]) == ([1, 1], [4])


def test_no_skate_or_fish_move_follows_a_flick_that_ends_the_round():
    state = play(under_way([JUMP, JUMP]), flick("1 touch 2, 1 touch 3"))
    draw(state, *"222")
    assert board(state, "round") == 2


@pytest.mark.parametrize(("before", "next_seat"), [("", 0), (flick() + "end;", 1)])
def test_with_two_the_first_catch_sends_the_runner_back_and_the_other_player_moves(
    before, next_seat
):
    state = under_way([JUMP, JUMP], players=2)
    rigged(state, lambda table: table.face_down.__setitem__(0, (JUMP, JUMP)))
    play(state, before + flick("1 touch 2, 1 touch 2"))
    assert (state.to_move, each(state, "place")[1], each(state, "catches")) == (
        next_seat,
        [175, 95],
        [0, 1],
    )


def test_with_two_the_runners_next_flick_after_a_catch_is_an_opening_flick():
    state = play(under_way(players=2), flick() + flick("1 touch 2") + flick("2 at 180 95"))
    assert state.to_move == 1


def test_with_two_the_second_catch_ends_the_round_and_gains_nothing_more():
    state = play(under_way(players=2), flick("1 touch 2") + flick("1 touch 2"))
    assert (draw(state, 2, 2), board(state, "round")) == ([0, 0], 2)


def test_with_two_a_catch_on_the_flick_that_wins_the_last_fish_ends_the_round():
    state = play(under_way(players=2), flick(f"1 touch 2, {ALL_FISH}"))
    assert (draw(state, *"22233"), board(state, "round")) == ([1, 1, 1, 0, 0], 2)


def test_in_a_tournament_every_card_is_a_point_with_no_ability_and_no_step_after_the_flick():
    state = play(under_way(tournament=True), flick("2 door 2-3, 2 door 3-5"))
    assert (state.to_move, state.scores) == (2, (0, 2, 0))
    assert play(state, flick("1 touch 2, 1 touch 3")).scores == (3, 2, 0)


def test_a_record_replays_whatever_the_simulator_would_make_of_its_flicks():
    text = "game: icecool\nplace 365 445\nflick 0 1; landed 2 door 2-3, struck 0 1; drew 3"
    assert icetable.replay(text).scores == (0, 3)
