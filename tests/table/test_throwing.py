"""The first dice of a turn wait for their player."""

from tests.support.rooms import DECIDING, FRIEND, OPEN, Page, setup_for


def test_the_dice_wait_to_be_thrown_and_only_once(rooms):
    page = Page(rooms.open(setup_for("icedice", None, "easy")))
    rooms.scheduler.wait(60)
    assert (page.history, page.last["thrower"]) == ([], 0)
    revision = page.last["revision"]
    assert page.answer("throw") == ""
    assert "moved on" in page.send("throw", revision=revision)
    assert (len(page.history), page.last["thrower"]) == (1, None)


def test_nobody_throws_for_another_and_a_second_roll_needs_no_throw(rooms):
    room = rooms.open(setup_for("icedice", None, OPEN))
    host, friend = Page(room), Page(room, FRIEND)
    friend.send("sit", name="Bo")
    assert "not waiting for you" in friend.answer("throw")
    host.force(*DECIDING, "roll")
    rooms.scheduler.wait()
    assert host.history[3].startswith("rolled")


def test_a_bots_dice_and_those_of_an_instant_table_throw_themselves(rooms):
    page = Page(rooms.open(setup_for("icedice", "easy", None)))
    rooms.scheduler.wait(600)
    assert (len(page.history) > 0, page.last["thrower"]) == (True, 1)
    steps = len(page.history)
    page.send("pace", pace="instant")
    rooms.scheduler.wait()
    assert len(page.history) > steps
