import icetable
from icetable.core.record import names_in
from icetable.table.caller import Caller
from icetable.table.from_review import PlayOn, played_on
from icetable.table.record import record_of
from icetable.table.rows import StoredTable, rebuild
from icetable.table.undo import undo_point

PEEKED = ["hid red", "hid green", "hid blue", "rolled peek set wild", "peek 1"]
TURN = ["rolled red small", "take red small", "stop"]


def play_on(game, steps, **more):
    usual = {"options": {}, "names": ["Ada", "Easy bot"], "name": "Ada", "is_own_seat": True}
    request = PlayOn(game=game, steps=steps, pace="fast", **{"seat": 0, **usual, **more})
    config, steps = played_on(request, Caller("host"))
    return rebuild(StoredTable(id="t", series="t", config=config, log=steps))


def test_the_secrets_that_the_review_showed_are_drawn_again():
    histories = [play_on("blackice", PEEKED).state.history for _ in range(40)]
    assert {steps[0] for steps in histories} == {"hid red"}
    assert len({steps[1] for steps in histories}) > 1


def test_the_player_keeps_their_name_and_their_side():
    table = play_on("icedice", TURN)
    assert (table.config.names, table.config.held_by("host")) == (["Ada", "Hard bot"], [0])
    assert table.config.reader([0], step=0) == (["Ada", "Easy bot"], 0)
    assert undo_point(table) is None


def test_the_earlier_moves_stay_those_of_whoever_played_them():
    table = play_on("icedice", TURN, seat=1, is_own_seat=False)
    assert table.config.reader([1], step=2) == (["Ada", "Easy bot"], None)
    assert table.config.reader([1], step=3) == (["Hard bot", "Ada"], 1)
    assert names_in(record_of(table), 2) == ["Hard bot and Ada", "Ada and Easy bot"]


def test_a_cap_that_has_already_ended_a_round_is_kept():
    match, bot = icetable.Match("icecool", seed=1, max_flicks=1), icetable.new_bot("random", seed=1)
    while match.state.steps < 8:
        match.play(bot.choose(match.state))
    table = play_on("icecool", match.state.history, options={"max_flicks": "1"})
    assert table.config.options["max_flicks"] == "1"
