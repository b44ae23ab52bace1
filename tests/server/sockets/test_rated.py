"""Rated tables: what they refuse, and how a rating changes."""

import sqlite3

import pytest

import icetable
from icetable.server.sockets.forfeits import Forfeits
from icetable.server.storage import credit, profiles
from icetable.server.tokens import hashed
from icetable.table.config import RATED_TURN_SECONDS
from icetable.table.ratings import first_rating
from tests.support.rooms import (
    DECIDING,
    FRIEND,
    OPEN,
    OTHER,
    STRANGER,
    TOKEN,
    Page,
    setup_for,
    stored_table,
)

SECOND_TURN = ["rolled blue small", "take blue small"]
START = round(first_rating("icedice").mean)


@pytest.fixture
def two(rooms):
    return rooms.gather(is_rated=True)


def ratings_of(store, token=TOKEN):
    return [each["rating"] for each in store.read(profiles.ratings, hashed(token), "icedice")]


def both_move(host, friend):
    assert host.play("stop") == ""
    host.force(*SECOND_TURN)
    assert friend.play("stop") == ""


def pass_time(registry, scheduler, seconds, forfeits=None):
    forfeits = forfeits or Forfeits(registry)
    for _ in range(int(seconds / 30)):
        scheduler.wait(30)
        registry.run(forfeits.check())


def leave_for_good(pages):
    for page in pages:
        page.leave()
    pages[0].room.close()


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("icepack", [None], {}, "a person and an opponent"),
        ("icedice", ["easy", "hard"], {}, "a person and an opponent"),
        ("icedice", [None, None], {}, "a screen of their own"),
        ("icedice", [None, "random"], {}, "a bot that has a rating"),
        ("icedice", [None, "easy"], {"trees": "1"}, "usual rules"),
        ("blackice", [None, OPEN], {"locks": "6"}, "usual rules"),
        ("icepack", [None, "easy"], {"turns": "0", "minutes": "1"}, "usual rules"),
    ],
)
def test_a_table_that_cannot_be_rated_says_why(game, players, options, cause):
    with pytest.raises(icetable.Error, match=cause):
        stored_table(setup_for(game, *players, options=options, is_rated=True))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("snowman", {"suits": "moons,arms"}),
        ("icepack", {"turns": "0", "goals": ""}),
        ("icepack", {"minutes": "0"}),
        ("icecool", {"board": "school"}),
    ],
)
def test_the_usual_ways_to_play_can_be_rated(game, options):
    assert stored_table(
        setup_for(game, None, "easy", options=options, is_rated=True)
    ).config.is_rated


def test_a_rated_table_says_so_before_anyone_sits_down_and_seats_nobody_twice(rooms):
    room = rooms.open(setup_for("icedice", None, OPEN, is_rated=True))
    assert Page(room, FRIEND).last["is_rated"]
    assert "a screen of their own" in Page(room).send("sit", name="Twin")


def test_it_has_no_hints_no_undo_no_live_record_and_no_seat_links(rooms):
    page = Page(
        rooms.open(setup_for("icedice", None, "easy", is_rated=True), ["rolled wild small"])
    )
    assert "no hints" in page.answer("hint")
    page.play("take red small")
    assert not page.last["may_undo"]
    assert page.answer("undo")
    assert "waits for the end" in page.last["why_no_record"]
    assert "stay with their players" in page.send("key", seat=0)


def test_allowing_hints_opens_none(two):
    two[1].send("allow_hints", seat=0, allowed=True)
    assert "no hints" in two[0].answer("hint")


def test_a_result_changes_both_ratings_once_whatever_opens_it_again(two, rooms, store):
    two[1].send("resign", seat=1)
    won, lost = two[0].of_seats("rating")
    assert won["change"] == -lost["change"] > 0
    assert Page(rooms.restart()).of_seats("rating") == [won, lost]
    assert (ratings_of(store), ratings_of(store, FRIEND)) == (
        [START + won["change"]],
        [lost["rating"]],
    )


def test_a_result_that_is_not_stored_changes_no_rating_and_a_rating_none_result(
    two, store, monkeypatch
):
    real = credit.rate

    def fail_afterwards(*given):
        real(*given)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(credit, "rate", fail_afterwards)
        assert "could not be saved" in two[1].send("resign", seat=1)
    assert (store.load("t").result, ratings_of(store)) == (None, [])
    two[1].send("resign", seat=1)
    assert len(ratings_of(store)) == 1


def test_a_spectator_sees_the_bots_rating_and_no_persons(rooms):
    room = rooms.open(setup_for("icedice", None, "easy", is_rated=True))
    assert [each is None for each in Page(room, STRANGER).of_seats("rating")] == [True, False]


def test_a_casual_game_changes_no_rating(rooms, store):
    rooms.gather()[1].send("resign", seat=1)
    assert ratings_of(store) == []


def test_whoever_leaves_loses_when_their_time_is_up_though_nobody_is_there(
    two, registry, scheduler, store
):
    both_move(*two)
    leave_for_good(two)
    forfeits = Forfeits(registry)
    pass_time(registry, scheduler, RATED_TURN_SECONDS - 30, forfeits)
    assert store.load("t").result is None
    pass_time(registry, scheduler, 30, forfeits)
    assert store.load("t").result.winners == (1,)
    assert ratings_of(store)[0] < START < ratings_of(store, FRIEND)[0]


def test_leaving_while_the_bot_is_to_move_loses_too(rooms, registry, scheduler, store):
    page = Page(rooms.open(setup_for("icedice", None, "easy", is_rated=True), DECIDING))
    page.play("stop")
    leave_for_good([page])
    pass_time(registry, scheduler, 2 * RATED_TURN_SECONDS + 90)
    assert store.load("t").steps[-1] == "resign 1"


def test_nobody_loses_for_the_time_that_the_server_was_down_or_asleep(
    two, registry, scheduler, store
):
    both_move(*two)
    leave_for_good(two)
    forfeits = Forfeits(registry)
    scheduler.wait(3600)
    pass_time(registry, scheduler, RATED_TURN_SECONDS - 30, forfeits)
    assert store.load("t").result is None


def test_a_game_in_which_someone_never_moved_becomes_casual(two, registry, scheduler, store):
    two[0].play("stop")
    leave_for_good(two)
    pass_time(registry, scheduler, RATED_TURN_SECONDS + 30)
    assert (store.load("t").result, store.load("t").config.is_rated) == (None, False)


def test_of_three_whoever_leaves_first_is_last(rooms, store):
    pages = rooms.gather(friends=(FRIEND, OTHER), is_rated=True)
    pages[2].send("resign", seat=2)
    pages[0].play("stop")
    pages[0].send("resign", seat=0)
    pages[1].send("resign", seat=1)
    assert store.load("t").result.places == (1, 0, 2)
    assert ratings_of(store, FRIEND) > ratings_of(store) > ratings_of(store, OTHER)
