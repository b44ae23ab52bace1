"""Tables that give each turn days."""

import pytest

import icetable
from icetable.server import limits
from icetable.server.storage import profiles
from icetable.server.tokens import hashed
from icetable.server.views.profile import under_way
from icetable.table.config import DAY_SECONDS
from tests.support.databases import run_sql
from tests.support.rooms import FRIEND, OPEN, TOKEN, Page, setup_for, stored_table


@pytest.fixture
def two(rooms):
    return rooms.gather(days_a_turn=3, allows_stand_ins=True)


def home_of(rooms, token):
    tables = rooms.store.read(profiles.under_way, hashed(token))
    return under_way(tables, hashed(token), rooms.scheduler.unix_time())


def test_nobody_can_hand_over_a_seat_before_its_time_is_up_even_after_a_restart(
    two, rooms, scheduler
):
    two[0].play("stop")
    scheduler.wait(3 * DAY_SECONDS - 60)
    host = Page(rooms.restart())
    scheduler.wait(limits.ABSENT_SECONDS)
    assert "whose time is up" in host.send("bot", seat=1)
    assert host.last["seconds_left"] == 30
    scheduler.wait(30)
    assert host.send("bot", seat=1) == ""
    assert Page(host.room, FRIEND).last["held"] == [1]


def test_only_the_seat_that_is_waited_for_can_be_handed_over(two, scheduler):
    two[1].leave()
    scheduler.wait(4 * DAY_SECONDS)
    assert "whose time is up" in two[0].send("bot", seat=1)


def test_the_time_starts_again_with_each_turn_and_not_with_each_step(two, scheduler):
    scheduler.wait(DAY_SECONDS)
    two[0].send("pace", pace="slow")
    assert two[0].last["seconds_left"] == 2 * DAY_SECONDS
    two[0].play("stop")
    assert (two[0].last["waits_for"], two[0].last["seconds_left"]) == ([1], 3 * DAY_SECONDS)


def test_bots_play_on_to_the_next_persons_turn_when_everyone_has_left(rooms, scheduler):
    setup = setup_for("icedice", None, "easy", OPEN, days_a_turn=1)
    host = Page(rooms.open(setup, ["rolled red small", "take red small"]))
    (friend := Page(host.room, FRIEND)).send("sit", name="Bo")
    friend.leave()
    host.play("stop")
    host.leave()
    scheduler.wait(limits.IDLE_SECONDS)
    assert [home_of(rooms, token)[0]["turn"] for token in (TOKEN, FRIEND)] == ["theirs", "yours"]


def test_home_has_first_the_games_where_someone_waits_and_the_most_urgent_of_those(rooms):
    for table, days, first in (("theirs", 1, 1), ("week", 7, 0), ("day", 1, 0), ("live", 0, 0)):
        setup = setup_for("icedice", None, OPEN, days_a_turn=days, first=first)
        Page(rooms.open(setup, table=table), FRIEND).send("sit", name="Bo")
    rooms.save(setup_for("icedice", None, "easy"), table="bot")
    order = [each["table"] for each in home_of(rooms, TOKEN)]
    assert order == ["day", "week", "live", "bot", "theirs"]


def test_a_slow_game_is_not_swept_away_while_its_first_turn_has_time(rooms, tmp_path, scheduler):
    rooms.save(setup_for("snowman", None, OPEN, days_a_turn=7), table="slow")
    rooms.save(setup_for("snowman", None, OPEN), table="live")
    run_sql(tmp_path, "UPDATE tables SET changed_on = date('now', '-10 days')")
    rooms.store.delete_abandoned(())
    scheduler.flush()
    assert [each["table"] for each in home_of(rooms, TOKEN)] == ["slow"]


def test_a_game_against_the_clock_cannot_be_slow():
    with pytest.raises(icetable.Error, match="untimed"):
        stored_table(setup_for("icepack", None, OPEN, options={"turns": "0"}, days_a_turn=1))
