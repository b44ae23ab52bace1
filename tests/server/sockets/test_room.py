import sqlite3

import pytest

import icetable
from icetable.server.sockets import presence
from icetable.table.requests import MakeMove
from tests.support.rooms import (
    DECIDING,
    STRANGER,
    Page,
    setup_for,
    words,
)


@pytest.fixture
def page(rooms):
    """A person who may roll or stop, against a bot."""
    return Page(rooms.open(setup_for("icedice", None, "easy"), DECIDING))


def test_a_step_is_on_disk_before_anyone_hears_of_it(page, store):
    stored = []
    listener = presence.Page(
        "",
        table="t",
        visitor="here",
        close=print,
        send=lambda _: stored.append(store.load("t").steps),
    )
    page.room.join(listener)
    page.play("Stop")
    assert stored == [DECIDING, [*DECIDING, "stop"]]


def test_a_full_disk_refuses_the_move_and_tells_the_player_and_the_owner(page, store, caplog):
    database = store._writer._database
    database.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(sqlite3.OperationalError):
        database.executemany("INSERT INTO steps VALUES ('t', ?, '')", zip(range(-9999, 0)))
    assert "disk is full" in page.play("stop")
    assert page.history == DECIDING
    assert "the games are intact, so make room" in caplog.text


def test_the_table_tries_its_own_step_again_once_the_disk_is_back(page, store, scheduler):
    page.play("roll")
    store._writer._database.execute("PRAGMA query_only = ON")
    scheduler.wait()
    assert "could not be saved" in page.last["notice"]
    store._writer._database.execute("PRAGMA query_only = OFF")
    scheduler.wait(3)
    assert (page.last["revision"], page.last["notice"]) == (4, "")


def test_two_moves_that_arrive_during_one_commit_count_once(page, scheduler):
    for _ in range(2):
        page.room.handle(page.page, MakeMove(revision=2, move="stop"))
    assert page.last["revision"] == 2
    scheduler.flush()
    assert (page.history, "had moved on" in page.last["refusal"]) == ([*DECIDING, "stop"], True)


def test_a_move_that_is_sent_twice_counts_once(page):
    roll = {"revision": page.last["revision"], "move": "roll"}
    assert page.send("move", **roll) == ""
    page.force("rolled blue small", "take blue small")
    assert "roll" in page.last["moves"]
    assert "had moved on" in page.send("move", **roll)
    assert (page.last["revision"], page.last["view"]["board"]) == (
        5,
        page.room.table.state.board(0),
    )


@pytest.mark.parametrize("move", ["resign 2", "rolled red large", "take red large", "fly"])
def test_a_player_can_send_only_their_own_legal_moves(page, move):
    assert page.play(move)
    assert page.history == DECIDING


def test_nobody_plays_the_dice(page):
    page.play("roll")
    assert page.play("rolled blue large") == "It is not your move."


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 1.92), ("normal", 1.2), ("fast", 0.54)])
def test_a_forced_step_plays_itself_once_the_last_has_been_seen(
    rooms, store, scheduler, pace, seconds
):
    room = rooms.open(setup_for("icedice", None, None, pace=pace), DECIDING[:1])
    Page(room)
    scheduler.wait(seconds - 0.01)
    assert room.table.state.history == DECIDING[:1]
    scheduler.wait(0.02)
    assert room.table.state.history == DECIDING
    scheduler.wait(600)
    assert room.table.state.history == DECIDING


def test_a_forced_step_that_the_player_makes_sooner_is_not_played_again(rooms, store, scheduler):
    page = Page(rooms.open(setup_for("icedice", None, None), DECIDING[:1]))
    page.play("take red small")
    scheduler.wait(600)
    assert page.history == DECIDING


def test_a_new_speed_takes_hold_at_once_and_is_kept(page, store, scheduler):
    page.play("stop")
    page.send("pace", pace="instant")
    scheduler.wait()
    assert page.last["view"]["to_move"] == 0
    assert store.load("t").config.pace == "instant"


def test_bots_play_a_whole_game_and_a_page_is_sent_each_event_once(rooms, store, scheduler):
    page = Page(rooms.open(setup_for("snowman", "easy", "random", "random")))
    scheduler.wait(100_000)
    assert words(page.last["view"]["ending"])
    steps = [event["step"] for update in page.updates for event in update["events"]]
    assert steps == list(range(page.room.table.state.steps))
    assert icetable.replay(page.record).history == store.load("t").steps


def test_a_room_comes_back_from_the_store_as_it_was(page, rooms, scheduler):
    page.play("stop")
    scheduler.wait(600)
    assert Page(page.room).last == Page(rooms.restart()).last


def test_a_shared_screen_is_offered_the_moves_of_whoever_is_to_move(rooms, store, scheduler):
    steps = [*DECIDING, "stop", "rolled wild small"]
    page = Page(rooms.open(setup_for("icedice", None, None), steps))
    assert (page.last["held"], page.last["view"]["seat"]) == ([0, 1], 1)
    assert page.play("take blue small") == ""


def test_bots_rest_while_no_page_is_open(rooms, scheduler):
    page = Page(rooms.open(setup_for("icedice", "easy", "easy")))
    scheduler.wait(10)
    page.leave()
    steps = page.history
    scheduler.wait(600)
    assert page.history == steps != []
    Page(page.room, STRANGER)
    scheduler.wait(10)
    assert len(page.history) > len(steps)


def test_bots_alone_stop_at_the_labs_cut_off(rooms, scheduler, monkeypatch):
    monkeypatch.setattr("icetable.games.icepack.CUTOFF_TURNS", 3)
    options = {"turns": "0", "goals": "12-6-4,12-6-4"}
    page = Page(rooms.open(setup_for("icepack", "random", "random", options=options)))
    scheduler.wait(10_000)
    assert (page.room.table.state.position().turn, "stopped" in page.last["notice"]) == (7, True)


def test_a_bot_that_fails_resigns(page, scheduler, monkeypatch):
    monkeypatch.setattr("icetable.bots.levels.Bot.choose", lambda *_: "fly")
    page.play("stop")
    scheduler.wait(600)
    assert (page.history[-1], page.last["headline"]) == ("resign 2", "You won!")
