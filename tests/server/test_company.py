"""Friends at one table: who sits where, who may do what, and the next game."""

from typing import get_args

import pytest

import icetable
from icetable.core.record import names_in
from icetable.server import limits
from icetable.server.protocol import Request, Said
from icetable.server.room import Room
from tests.support.rooms import (
    DECIDING,
    FRIEND,
    OPEN,
    OTHER,
    STRANGER,
    TOKEN,
    Page,
    gather,
    open_room,
    setup_for,
)

REQUESTS = {
    "move": {"revision": 2, "move": "stop"},
    "undo": {"revision": 2},
    "hint": {"revision": 2},
    "sit": {"name": "Eve"},
    "resign": {"seat": 0},
    "key": {"seat": 0},
    "bot": {"seat": 1},
    "allow_hints": {"seat": 0, "allowed": True},
    "say": {"phrase": "Good luck!"},
    "again": {},
    "pace": {"pace": "slow"},
    "ready": {},
    "pause": {},
}


@pytest.fixture
def host(store, scheduler):
    return Page(open_room(store, scheduler, setup_for("icedice", None, OPEN)))


@pytest.fixture
def two(store, scheduler):
    return gather(store, scheduler)


@pytest.fixture
def three(store, scheduler):
    return gather(store, scheduler, friends=(FRIEND, OTHER))


def presence(page):
    return [seat.presence for seat in page.last.seats]


def next_room(page, store, scheduler):
    return Room(store.load(page.last.next_table), store, scheduler)


def test_the_game_waits_until_every_seat_is_taken(host, scheduler):
    scheduler.wait(600)
    assert (host.last.revision, presence(host)) == (0, ["here", "open"])
    friend = Page(host.room, FRIEND)
    friend.send("sit", name="Ada")
    scheduler.wait()
    assert (friend.last.held, host.last.seats[1].name, host.last.revision) == ([1], "Ada", 1)


@pytest.mark.parametrize("name", ["", " \n", "\u200b", "player  1", "You", "x" * 25])
def test_a_blank_duplicate_or_endless_name_takes_no_seat(host, name):
    friend = Page(host.room, FRIEND)
    assert friend.send("sit", name=name)
    assert (friend.last.held, host.last.held, presence(host)) == ([], [0], ["here", "open"])


def test_a_name_stays_text_in_the_record(host):
    Page(host.room, FRIEND).send("sit", name="#A\nstop; roll\u2028\x1b[2J")
    record = host.room.record()
    assert names_in(record, 2) == ["Player 1", "#A stop; roll [2J"]
    assert icetable.replay(record).history == []


def test_one_browser_can_hold_several_seats_beside_a_remote_one(store, scheduler):
    room = open_room(store, scheduler, setup_for("icedice", None, None, OPEN, OPEN))
    host, couple = Page(room), Page(room, FRIEND)
    couple.send("sit", name="Ada")
    couple.send("sit", name="Bo")
    assert (host.last.held, couple.last.held) == ([0, 1], [2, 3])


def test_every_kind_of_request_is_in_the_list():
    tags = (kind.model_fields["type"].annotation for kind in get_args(Request))
    assert {name for tag in tags for name in get_args(tag)} == {*REQUESTS, "ping"}


@pytest.mark.parametrize("kind", REQUESTS)
def test_a_spectator_can_change_nothing(two, store, kind):
    spectator = Page(two[0].room, STRANGER)
    before, heard = store.load("t"), len(two[0].messages)
    assert spectator.send(kind, **REQUESTS[kind])
    assert (store.load("t"), len(two[0].messages)) == (before, heard)
    assert (spectator.last.moves, two[0].last.watching) == ([], 1)


@pytest.mark.parametrize("kind", ["move", "undo", "hint", "resign", "key", "allow_hints"])
def test_a_player_cannot_act_for_another_seat(two, store, kind):
    before = store.load("t")
    assert two[1].send(kind, **REQUESTS[kind])
    assert store.load("t") == before


def test_a_private_link_moves_a_seat_and_only_its_latest_key_works(two):
    keys = []
    for _ in range(2):
        two[0].send("key", seat=0)
        keys.append(two[0].messages[-1].key)
    assert "does not open a seat" in Page(two[0].room, STRANGER, keys[0]).last.refusal
    phone = Page(two[0].room, OTHER, keys[1])
    assert (phone.last.held, phone.last.hosts, two[0].last.held) == ([0], True, [])
    assert phone.play("stop") == ""


def test_no_token_or_key_is_stored_or_shown_to_another(two, store):
    two[0].send("key", seat=0)
    secrets = [TOKEN, FRIEND, two[0].messages[-1].key]
    hashes = [seat.holder for seat in two[0].room.header.seats]
    stored, shown = "".join(store._database.iterdump()), str(two[1].messages)
    assert [secret for secret in secrets if secret in stored] == []
    assert [secret for secret in secrets + hashes if secret in shown] == []


def test_resigning_ends_a_game_for_two(two):
    two[1].send("resign", seat=1)
    assert (two[0].last.view["winners"], two[0].last.tally) == ([0], {"Player 1": 1, "Friend": 0})


def test_with_more_players_a_bot_plays_on_for_whoever_resigns(three, scheduler):
    three[0].send("resign", seat=0)
    scheduler.wait(600)
    assert (presence(three[1])[0], three[1].last.view["to_move"]) == ("resigned", 1)
    assert Page(three[0].room).last.held == []


def test_a_bot_keeps_an_absent_seat_warm(two, scheduler):
    host, friend = two
    host.leave()
    assert presence(friend) == ["away", "here"]
    assert friend.send("bot", seat=0)
    scheduler.wait(limits.ABSENT_SECONDS)
    assert presence(friend) == ["absent", "here"]
    friend.send("bot", seat=0)
    scheduler.wait(600)
    assert (presence(friend)[0], friend.last.view["to_move"]) == ("replaced", 1)
    assert Page(friend.room).last.held == [0]


def test_the_host_can_give_an_open_seat_to_a_bot(host, scheduler):
    host.send("bot", seat=1)
    scheduler.wait()
    assert (host.last.seats[1].name, host.last.revision) == ("Medium bot", 1)


def test_a_rematch_seats_the_same_people_with_the_next_one_starting(three, store, scheduler):
    assert "finish this game" in three[1].send("again")
    for seat, page in enumerate(three):
        page.send("resign", seat=seat)
    three[1].send("again")
    assert "already been set up" in three[2].send("again")
    again = Page(next_room(three[0], store, scheduler), FRIEND)
    assert [seat.name for seat in again.last.seats] == ["Friend", "Other", "Player 1"]
    assert (again.last.held, again.last.games) == ([0], 1)


def test_another_game_keeps_the_people_and_the_tally(two, store, scheduler):
    two[0].send("resign", seat=0)
    alone = {"game": "snowman", "players": [{"seat": 1}, {"bot": "easy"}]}
    assert "Player 1 is still here" in two[1].send("again", setup=alone)
    two[1].send("again", setup={**alone, "players": [{"seat": 0}, *alone["players"]], "first": 0})
    host = Page(next_room(two[0], store, scheduler))
    assert (host.last.view["game"], host.last.held, host.last.hosts) == ("snowman", [0], True)
    assert host.last.tally == {"Player 1": 0, "Friend": 1, "Easy bot": 0}


def test_a_win_follows_its_player_to_a_new_name(store, scheduler):
    page = Page(open_room(store, scheduler, setup_for("icedice", None, "easy"), ["resign 2"]))
    setup = {"game": "icedice", "players": [{"seat": 0}, {"open": True}], "first": 0}
    page.send("again", setup=setup)
    assert "join the next game first" in page.send("key", seat=0)
    assert Page(next_room(page, store, scheduler)).last.tally == {"Player 1": 1, "Open seat": 0}


def test_there_are_phrases_and_no_chat(two):
    assert "nothing else" in two[1].send("say", phrase="anything at all")
    refusals = [two[1].send("say", phrase="One more roll!") for _ in range(5)]
    assert refusals == ["", "", "", "", "give the others a moment"]
    assert two[0].messages[-4:] == [Said(seat=1, phrase="One more roll!")] * 4


def test_spectators_are_limited_and_cannot_crowd_a_player_out(two, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SPECTATORS", 1)
    Page(two[0].room, STRANGER)
    with pytest.raises(limits.LimitReached, match="can watch"):
        Page(two[0].room, OTHER)
    assert Page(two[0].room, FRIEND).last.held == [1]


def test_against_bots_a_hint_is_there_for_the_asking(store, scheduler):
    page = Page(open_room(store, scheduler, setup_for("icedice", None, "easy"), DECIDING))
    page.answer("hint")
    scheduler.wait()
    assert page.last.hint.move in ("roll", "stop")
    page.play("stop")
    assert page.last.hint is None


def test_among_people_the_host_allows_hints_in_sight_of_all(two, scheduler):
    host, friend = two
    assert "the host decides" in host.answer("hint")
    host.send("allow_hints", seat=0, allowed=True)
    host.answer("hint")
    scheduler.wait()
    assert host.last.hint
    seen = friend.last.seats[0]
    assert (seen.may_hint, seen.hints_taken, friend.last.hint) == (True, 1, None)


def test_a_hint_that_comes_after_the_move_is_dropped(store, scheduler):
    page = Page(open_room(store, scheduler, setup_for("icedice", None, "easy"), DECIDING))
    scheduler.thinking_seconds = 5
    page.answer("hint")
    page.play("stop")
    scheduler.wait(600)
    assert (page.last.hint, page.last.seats[0].hints_taken) == (None, 0)
