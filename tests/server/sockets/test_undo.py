import pytest

from tests.support.rooms import (
    DECIDING,
    Page,
    setup_for,
)


def test_an_undo_is_one_more_row_and_raises_the_revision(rooms, scheduler):
    host, friend = rooms.gather()
    host.play("stop")
    assert (host.last["may_undo"], friend.last["may_undo"]) == (True, False)
    assert friend.answer("undo")
    assert host.answer("undo") == ""
    assert (friend.last["revision"], friend.last["since"], friend.last["view"]["to_move"]) == (
        4,
        2,
        0,
    )
    assert "had moved on" in host.send("move", revision=2, move="stop")
    scheduler.wait(600)
    again = rooms.restart()
    assert (again.table.state.history, again.table.revision) == (DECIDING, 4)


@pytest.fixture
def while_a_bot_thinks(rooms, scheduler):
    scheduler.thinking_seconds = 10
    setup = setup_for("snowman", None, "random", pace="instant")
    page = Page(rooms.open(setup))
    scheduler.wait()
    while page.last["view"]["to_move"] == 0:
        page.play(page.last["moves"][0])
    scheduler.wait(5)
    return page


def test_an_undo_while_a_bot_thinks_leaves_it_moving_once(while_a_bot_thinks, scheduler):
    page = while_a_bot_thinks
    history = page.history
    assert page.answer("undo") == ""
    scheduler.wait(600)
    assert page.history == history[:-1]
    page.play(history[-1])
    scheduler.wait(10)
    assert page.history[:-1] == history


def test_a_resignation_while_a_bot_thinks_is_the_last_step(while_a_bot_thinks, scheduler, store):
    while_a_bot_thinks.send("resign", seat=0)
    scheduler.wait(600)
    assert store.load("t").steps[-1] == "resign 1"


def test_the_step_after_an_undo_is_told_and_not_the_one_that_was_undone(rooms, scheduler):
    host, friend = rooms.gather(steps=["rolled wild small"])
    host.play("take red small")
    host.answer("undo")
    host.play("take blue small")
    assert friend.log[1:] == ["Player 1 took the small blue."]
