import pytest

import icetable
from icetable.server.room import Room
from icetable.server.undo import retreat
from tests.support.rooms import DECIDING, Page, gather, open_room, setup_for

CODES = "hid red; hid green; hid blue"
PLACED = "place 365 445"


def steps_undone(game, steps):
    state = icetable.replay(f"game: {game}\n{steps}")
    found = retreat(state, people=2)
    return state.history[found.steps :] if found else []


@pytest.mark.parametrize(
    ("game", "steps", "undone"),
    [
        ("icedice", "rolled wild small; take red small", ["take red small"]),
        ("icedice", "rolled red small; take red small; stop", ["stop"]),
        ("icedice", "rolled red small; take red small", []),  # forced, after a roll
        ("icedice", "rolled red small; take red small; roll", []),
        ("icedice", "rolled red small; take red small; stop; rolled wild small", []),
        ("blackice", f"{CODES}; rolled peek set swap; set 1 red", ["set 1 red"]),
        ("blackice", f"{CODES}; rolled peek set swap; set 1 red; peek 1", []),
        ("icecool", PLACED, [PLACED]),
        ("icecool", f"{PLACED}; flick 0 50", []),
        ("icedice", "resign 2", []),
    ],
)
def test_undo_stops_at_chance_secrets_and_the_end(game, steps, undone):
    assert steps_undone(game, steps) == undone


def test_an_undo_is_one_more_row_and_raises_the_revision(store, scheduler):
    host, friend = gather(store, scheduler)
    host.play("stop")
    assert (host.last.may_undo, friend.last.may_undo) == (True, False)
    assert friend.answer("undo")
    assert host.answer("undo") == ""
    assert (friend.last.revision, friend.last.since, friend.last.view["to_move"]) == (4, 2, 0)
    assert "had moved on" in host.send("move", revision=2, move="stop")
    scheduler.wait(600)
    again = Room(store.load("t"), store, scheduler)
    assert (again.state.history, again.dealer.revision) == (DECIDING, 4)


@pytest.fixture
def while_a_bot_thinks(store, scheduler):
    scheduler.thinking_seconds = 10
    setup = setup_for("snowman", None, "random", pace="instant")
    page = Page(open_room(store, scheduler, setup))
    scheduler.wait()
    while page.last.view["to_move"] == 0:
        page.play(page.last.moves[0])
    scheduler.wait(5)
    return page


def test_an_undo_while_a_bot_thinks_leaves_it_moving_once(while_a_bot_thinks, scheduler):
    page = while_a_bot_thinks
    history = page.room.state.history
    assert page.answer("undo") == ""
    scheduler.wait(600)
    assert page.room.state.history == history[:-1]
    page.play(history[-1])
    scheduler.wait(10)
    assert page.room.state.history[:-1] == history


def test_a_resignation_while_a_bot_thinks_is_the_last_step(while_a_bot_thinks, scheduler, store):
    while_a_bot_thinks.send("resign", seat=0)
    scheduler.wait(600)
    assert store.load("t").steps[-1] == "resign 1"


def test_the_step_after_an_undo_is_told_and_not_the_one_that_was_undone(store, scheduler):
    host, friend = gather(store, scheduler, steps=["rolled wild small"])
    host.play("take red small")
    host.answer("undo")
    host.play("take blue small")
    assert [event["text"] for event in friend.last.events] == ["Seat 1 took the small blue."]
