from icetable.lab.game_result import Ending, GameResult


def test_a_seat_that_was_out_has_no_share_of_a_draw():
    draw = GameResult(Ending.TURN_CAP, (), (3, 0, 3), 0b010, 9, 0, 0, 0, None, (), ())
    assert [draw.share(seat) for seat in range(3)] == [0.5, 0, 0.5]
