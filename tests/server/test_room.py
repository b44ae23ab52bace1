from functools import partial
from itertools import repeat

import pytest

import icetable
from icetable.server.room import Room
from icetable.server.store import StoreError
from tests.support.rooms import DECIDING, STRANGER, Page, open_room, setup_for


@pytest.fixture
def page(store, scheduler):
    """A person who may roll or stop, against a bot."""
    return Page(open_room(store, scheduler, setup_for("icedice", None, "easy"), DECIDING))


def test_a_step_is_on_disk_before_anyone_hears_of_it(page, store):
    stored = []
    page.room.join(STRANGER, lambda update: stored.append(store.load("t").steps))
    page.play("Stop")
    assert stored == [DECIDING, [*DECIDING, "stop"]]


def test_a_full_disk_refuses_the_move_and_says_so(page, store, scheduler):
    store._database.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(StoreError):
        list(map(partial(store.add_step, "t"), range(100, 10_000), repeat("")))
    assert "disk is full" in page.play("stop")
    assert page.room.state.history == DECIDING


def test_the_table_tries_its_own_step_again_once_the_disk_is_back(page, store, scheduler):
    page.play("roll")
    store._database.execute("PRAGMA query_only = ON")
    scheduler.wait()
    assert "could not be saved" in page.last.refusal
    store._database.execute("PRAGMA query_only = OFF")
    scheduler.wait(3)
    assert (page.last.revision, page.last.refusal) == (4, "")


def test_a_move_that_is_sent_twice_counts_once(page):
    roll = {"revision": page.last.revision, "move": "roll"}
    assert page.send("move", **roll) == ""
    for step in ("rolled blue small", "take blue small"):
        page.room.dealer.play(page.room.state.read(step))
    assert "roll" in page.last.moves
    assert "had moved on" in page.send("move", **roll)
    assert (page.last.revision, page.last.view) == (5, page.room.state.view(0))


@pytest.mark.parametrize("move", ["resign 2", "rolled red large", "take red large", "fly"])
def test_a_player_can_send_only_their_own_legal_moves(page, move):
    assert page.play(move)
    assert page.room.state.history == DECIDING


def test_nobody_plays_the_dice(page):
    page.play("roll")
    assert page.play("rolled blue large") == "it is not your move"


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 1.76), ("normal", 1.1), ("fast", 0.495)])
def test_a_forced_step_plays_itself_once_the_last_has_been_seen(store, scheduler, pace, seconds):
    room = open_room(store, scheduler, setup_for("icedice", None, None, pace=pace), DECIDING[:1])
    scheduler.wait(seconds - 0.01)
    assert room.state.history == DECIDING[:1]
    scheduler.wait(0.02)
    assert room.state.history == DECIDING
    scheduler.wait(600)
    assert room.state.history == DECIDING


def test_a_forced_step_that_the_player_makes_sooner_is_not_played_again(store, scheduler):
    page = Page(open_room(store, scheduler, setup_for("icedice", None, None), DECIDING[:1]))
    page.play("take red small")
    scheduler.wait(600)
    assert page.room.state.history == DECIDING


def test_a_new_speed_takes_hold_at_once_and_is_kept(page, store, scheduler):
    page.play("stop")
    page.send("pace", pace="instant")
    scheduler.wait()
    assert page.last.view["to_move"] == 0
    assert store.load("t").pace == "instant"


def test_bots_play_a_whole_game_and_a_page_is_sent_each_event_once(store, scheduler):
    page = Page(open_room(store, scheduler, setup_for("snowman", "easy", "random", "random")))
    scheduler.wait(100_000)
    assert page.last.view["ending"]
    steps = [event["step"] for update in page.updates for event in update.events]
    assert steps == list(range(page.room.state.steps))
    assert icetable.replay(page.room.record()).history == store.load("t").steps


def test_a_room_comes_back_from_the_store_as_it_was(page, store, scheduler):
    page.play("stop")
    scheduler.wait(600)
    assert Page(Room(store.load("t"), store, scheduler)).last == Page(page.room).last


def test_a_shared_screen_is_offered_the_moves_of_whoever_is_to_move(store, scheduler):
    steps = [*DECIDING, "stop", "rolled wild small"]
    page = Page(open_room(store, scheduler, setup_for("icedice", None, None), steps))
    assert (page.last.held, page.last.view["seat"]) == ([0, 1], 1)
    assert page.play("take blue small") == ""
