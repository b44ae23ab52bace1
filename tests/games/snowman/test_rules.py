"""All tests play on this board. Seat 1 is suns and seat 2 is moons.

      a         b         c         d
1  suns 0    suns 1    suns 2    suns 5
2  moons 0   moons 1   moons 2   moons 5
3  crowns 0  crowns 1  crowns 2  crowns 5
4  arms 0    arms 1    arms 2    arms 5
"""

import pytest

import icetable
from tests.support import moves, play, refusal
from tests.support.games.snowman import each, reach, scene, start


def test_the_sixteen_tiles_are_laid_in_reading_order_each_once():
    state = play(icetable.new_state("snowman"), "tile arms 5")
    assert list(state.chances().values()) == [1 / 15] * 15
    assert "on the board already" in refusal(state, "tile arms 5")
    assert "unknown step" in refusal(state, "tile arms 3")
    assert start().view()["board"]["tiles"][6] == {"suit": "moons", "value": 2, "axis": [1, 0]}


def test_a_snowman_appears_as_its_tile_is_laid_and_the_score_is_total_height():
    state = icetable.new_state("snowman")
    assert state.scores == (0, 0)
    assert play(state, "tile moons 1; tile arms 1").scores == (0, 3)


def test_each_player_starts_with_six_coins_and_a_snowman_on_each_tile_of_their_suit():
    state = start(suits="arms,suns")
    assert (state.to_move, each(state, "coins")) == (0, [6, 6])
    assert moves(state, "melt") == {"melt a4/3", "melt b4/3", "melt c4/3", "melt d4/3"}


@pytest.mark.parametrize(
    ("square", "suits", "destinations"),
    [
        ("b1", "arms,moons", "b2 b4"),
        ("b2", "suns,moons", "a2 c2"),
        ("b3", "suns,moons", "a2 c4"),
        ("b4", "suns,moons", "a1 c3"),
    ],
    ids=["suns north-south", "moons east-west", "crowns falling", "arms rising"],
)
def test_a_snowman_moves_either_way_along_its_tiles_axis_and_wraps(square, suits, destinations):
    assert reach(scene(f"{square}/3", "a3/3", suits=suits)) == destinations


def test_a_two_ends_on_the_same_tile_either_way():
    assert reach(scene("c3/3", "a3/3")) == "a1"


def test_five_west_is_one_west():
    assert reach(scene("d2/3", "a3/3")) == "a2 c2"


def test_a_tile_of_ones_own_suit_allows_one_more_or_one_less_for_free():
    assert reach(scene("c1/3", "a3/3")) == "c2 c3 c4"


def test_a_distance_of_zero_is_no_move():
    assert reach(scene("b1/3", "a3/3")) == "b2 b3 b4"


def test_a_null_of_ones_own_suit_moves_one():
    assert reach(scene("a1/3", "a3/3")) == "a2 a4"


def test_a_null_of_another_suit_is_a_trap_and_a_player_who_cannot_move_must_melt():
    assert scene("a2/3", "a3/3").legal_moves() == ["melt a2/3"]


def test_a_coin_buys_one_more_or_less_or_one_step_in_any_direction():
    assert reach(scene("b2/3", "a4/3", coins=[1])) == "a1 a2 a3 b1 b3 c1 c2 c3 d2"


def test_a_move_costs_a_coin_exactly_when_it_is_not_free():
    assert each(play(scene("b2/3", "a4/3", coins=[2]), "move b2/3 c2"), "coins") == [2, 0]
    assert each(play(scene("b2/3", "a4/3", coins=[2]), "move b2/3 d2"), "coins") == [1, 0]
    assert "costs a coin, and Seat 1 has none" in refusal(scene("b2/3", "a4/3"), "move b2/3 d2")


def test_the_coin_and_the_own_suit_adjustment_do_not_add_up():
    state = scene("a1/3", "a4/3", coins=[6])
    assert "does not lead to a3, even for a coin" in refusal(state, "move a1/3 a3")


def test_a_distance_of_four_returns_to_the_same_tile_and_starts_a_fight_there():
    state = play(scene("d1/3", "d1/2"), "move d1/3 d1")
    assert state.legal_moves() == ["attack moons/2", "holdup moons/2"]


def test_an_opposing_field_forbids_returning_to_the_same_tile():
    state = play(scene("d1/3 a2/3", "d1/3 a3/3", coins=[0, 1]), "melt a2/3; melt a3/3; field d1")
    assert "force field covers d1" in refusal(state, "move d1/3 d1")


def test_alike_snowmen_on_one_tile_are_one_choice():
    assert moves(scene("b2/3 b2/3 b2/1", "a4/3"), "melt") == {"melt b2/3", "melt b2/1"}


def test_only_ones_own_snowmen_move():
    assert "the snowman on b2 belongs to Seat 2" in refusal(start(), "move b2/3 c2")


def test_landing_among_opponents_makes_a_fight_with_one_of_them_compulsory():
    state = play(scene("b2/3 c2/3", "c2/3 c2/1", "c2/2 a1/1"), "move b2/3 c2")
    assert moves(state, "attack") == {"attack moons/1", "attack moons/3", "attack crowns/2"}
    assert len(state.legal_moves()) == 6
    assert "must come next" in refusal(state, "end")
    assert "no opposing snowman of suns" in refusal(state, "attack suns/3")


def test_landing_among_ones_own_or_passing_an_opponent_is_no_fight():
    assert play(scene("c2/3 a2/3", "b2/3 d2/3"), "move c2/3 a2").to_move == 1


def test_an_attack_melts_one_size_and_a_head_melts_away():
    assert play(scene("b2/3", "c2/3"), "move b2/3 c2; attack moons/3").scores == (3, 2)
    state = play(scene("b2/3", "c2/1 a4/2"), "move b2/3 c2; attack moons/1")
    assert moves(state, "melt") == {"melt a4/2"}


def test_the_victim_of_a_holdup_moves_and_paying_gives_the_mover_a_coin():
    state = play(scene("b2/3", "c2/3", coins=[0, 2]), "move b2/3 c2; holdup moons/3")
    assert (state.to_move, state.legal_moves()) == (1, ["pay", "refuse"])
    play(state, "pay")
    assert (each(state, "coins"), state.scores) == ([1, 1], (3, 3))
    assert (state.to_move, state.legal_moves()) == (0, ["field c2", "end"])


def test_a_victim_who_refuses_melts_a_size():
    state = play(scene("b2/3", "c2/3", coins=[0, 2]), "move b2/3 c2; holdup moons/3; refuse")
    assert (each(state, "coins"), state.scores) == ([0, 2], (3, 2))


def test_a_victim_with_no_coin_melts_at_once():
    state = play(scene("b2/3", "c2/3"), "move b2/3 c2; holdup moons/3")
    assert (state.scores, moves(state, "melt")) == ((3, 2), {"melt c2/2"})


def test_a_player_with_no_coin_has_no_field_step():
    assert play(scene("b2/3", "a4/3", coins=[1]), "move b2/3 b1").to_move == 1


def test_a_player_may_pay_for_a_move_and_a_field_and_the_coin_is_spent_at_once():
    state = play(scene("b2/3 d4/1", "a4/3", coins=[2]), "move b2/3 b1")
    assert state.legal_moves() == ["field b1", "field d4", "end"]
    assert "needs one of Seat 1's snowmen on a4" in refusal(state, "field a4")
    assert each(play(state, "field d4"), "coins") == [0, 0]


def test_a_field_stops_opponents_landing_but_not_passing():
    state = play(scene("b2/3", "c2/3", coins=[1]), "melt b2/3; field b2")
    assert reach(state) == "a2 d2"


def test_a_field_comes_down_as_its_owners_turn_starts_and_may_be_bought_again():
    state = play(scene("b2/3", "c2/3", coins=[2]), "melt b2/3; field b2; melt c2/3")
    assert each(state, "field") == [None, None]
    assert "b2" in reach(play(state.copy(), "melt b2/2; end"))
    assert "b2" not in reach(play(state, "melt b2/2; field b2"))


def test_several_players_may_have_fields_on_one_tile():
    state = scene("b2/3", "b2/3", "a4/3", coins=[1, 1])
    assert each(play(state, "melt b2/3; field b2; melt b2/3; field b2"), "field") == [5, 5, None]


def test_the_idle_count_rises_with_a_quiet_move_or_a_melt_and_a_fight_clears_it():
    state = play(scene("b2/3", "a2/3"), "melt b2/3; melt a2/3")
    assert each(state, "idle") == [1, 1]
    assert each(play(state.copy(), "move b2/2 c2"), "idle") == [2, 1]
    assert each(play(state, "move b2/2 a2"), "idle") == [0, 1]


def test_after_three_idle_turns_a_player_must_melt_and_may_still_buy_a_field():
    state = scene("c3/3", "c4/3 a4/3", coins=[1])
    play(state, "move c3/3 a1; end; melt a4/3; move a1/3 a2; end; melt a4/2")
    play(state, "melt a2/3; end; melt a4/1")
    assert state.legal_moves() == ["melt a2/2"]
    assert "after 3 turns with no fight" in refusal(state, "move a2/2 b2")
    play(state, "melt a2/2")
    assert (each(state, "idle")[0], state.legal_moves()) == (0, ["field a2", "end"])


def test_a_player_with_no_snowman_is_out_with_their_coins_and_takes_no_turns():
    state = play(scene("a2/1", "b2/3", "c3/3", coins=[5]), "melt a2/1")
    assert (state.to_move, each(state, "coins")) == (1, [5, 0, 0])
    assert play(state, "melt b2/3; melt c3/3").to_move == 1


def test_the_game_ends_the_moment_that_one_player_is_left():
    state = play(scene("b2/3", "c2/1", coins=[6]), "move b2/3 c2; attack moons/1")
    assert (state.to_move, state.winners, state.scores) == (None, (0,), (3, 0))
    assert play(scene("a2/1", "c2/1"), "melt a2/1").winners == (1,)


def test_the_turn_cap_is_a_draw_with_no_winners():
    state = play(scene("b2/3", "c2/3", max_turns=3), "melt b2/3; melt c2/3; melt b2/2")
    assert (state.to_move, state.winners) == (None, ())


def test_a_win_on_the_last_allowed_turn_beats_the_draw():
    assert play(scene("b2/3", "c2/1", max_turns=1), "move b2/3 c2; attack moons/1").winners == (0,)


def test_the_view_prices_every_destination():
    offers = scene("b2/3", "a4/3", coins=[1]).view(0)["board"]["offers"]
    assert {o["move"][-2:] for o in offers if o["kind"] == "move" and not o["price"]} == {
        "a2",
        "c2",
    }


@pytest.mark.parametrize(
    ("move", "walk"),
    [
        ("d2/3 a2", [5, 0]),
        ("b4/3 a1", [-1, 1]),
        ("d1/3 d1", [0, 4]),
        ("c2/3 a2", [-2, 0]),
        ("d2/3 a3", [1, 1]),
    ],
)
def test_a_move_is_animated_along_the_way_that_the_rules_take(move, walk):
    state = play(scene(move[:4], "a4/3", coins=[1]), f"move {move}")
    assert state.events()[-1]["cue"]["walk"] == walk


def with_seat_2_melted_away(**options):
    return play(scene("a1/3", "a2/1", "c3/3", **options), "move a1/3 a2; attack moons/1")


def test_a_resignation_does_not_crown_a_player_who_has_melted_away():
    state = play(with_seat_2_melted_away(), "resign 3")
    assert (state.scores, state.winners, state.returns) == ((3, 0, 3), (0,), (1, -0.5, -0.5))


def test_a_draw_is_shared_by_those_still_standing_alone():
    state = with_seat_2_melted_away(max_turns=1)
    assert (state.winners, state.returns) == ((), (0.5, -1, 0.5))
    assert state.view()["ending"] == "Seat 1 and Seat 3 were still standing after 1 turn."


def test_melting_away_pays_nothing_before_the_end():
    assert with_seat_2_melted_away().returns == (0, 0, 0)


def test_a_snowman_is_named_with_its_height():
    assert "there is no snowman of height 2 on a1" in refusal(start(), "move a1/2 a2")
