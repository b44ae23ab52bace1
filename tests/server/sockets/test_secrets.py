"""A secret reaches its owner, waits until they have seen it, and reaches nobody else."""

from tests.support.games.icecool import flick, game
from tests.support.rooms import FRIEND, STRANGER, Page, setup_for, words

ROLLED = ["hid red", "hid green", "hid blue", "rolled peek set wild"]


def unseen(page):
    secret = page.last["unseen_secret"]
    return secret and (secret["seen_by"], words(secret["secret"]))


def test_a_peek_waits_through_a_dropped_socket_and_a_restart_until_it_is_seen(rooms):
    host, friend = rooms.gather("blackice", ROLLED)
    watcher = Page(host.room, STRANGER)
    host.play("peek 2")
    host.leave()
    assert "green" not in str([update["events"] for update in friend.updates + watcher.updates])
    assert (unseen(friend), unseen(watcher)) == (None, None)
    back = Page(rooms.restart())
    assert unseen(back) == (0, "Lock 2 hid green.")
    assert Page(back.room, FRIEND).send("seen", seat=0, step=4)
    back.send("seen", seat=0, step=4)
    assert (unseen(back), unseen(Page(rooms.restart()))) == (None, None)


def test_secrets_wait_in_turn_and_one_that_is_yet_to_come_cannot_be_seen(rooms):
    page = Page(rooms.open(setup_for("blackice", None, None), ROLLED))
    page.send("seen", seat=0, step=99)
    page.play("peek 1"), page.play("peek 3")
    for step, secret in ((4, "Lock 1 hid red."), (5, "Lock 3 hid blue.")):
        assert unseen(page) == (0, secret)
        page.send("seen", seat=0, step=step)
    assert unseen(page) is None


def test_a_hint_that_rests_on_a_peek_is_marked_for_a_shared_screen(rooms, scheduler):
    page = Page(rooms.open(setup_for("blackice", None, None), [*ROLLED, "peek 1"]))
    page.send("allow_hints", seat=0, allowed=True)
    page.answer("hint")
    scheduler.wait()
    assert page.last["hint"]["is_private"]
    assert "what this game hides" in page.last["why_no_record"]


def test_on_a_shared_screen_a_first_card_waits_for_its_player_after_the_turn_has_passed(rooms):
    steps = game(flick("2 door 3-5, 2 at 445 400"), players=2).history
    page = Page(rooms.open(setup_for("icecool", None, None), steps))
    page.force("drew 3")
    rooms.scheduler.wait(60)
    seat, secret = unseen(page)
    assert (page.last["view"]["to_move"], seat, "3" in secret) == (0, 1, True)
