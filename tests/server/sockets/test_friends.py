"""Friends at one table: who sits where, who may do what, and the next game."""

from typing import get_args

import pytest

import icetable
from icetable.core.record import names_in
from icetable.server import limits
from icetable.server.sockets.protocol import Request
from tests.support.rooms import (
    DECIDING,
    FRIEND,
    OPEN,
    OTHER,
    STRANGER,
    TOKEN,
    Page,
    setup_for,
)

REQUESTS = {
    "move": {"revision": 2, "move": "stop"},
    "throw": {"revision": 2},
    "open": {"seat": 0},
    "rename": {"seat": 0, "name": "Eve"},
    "undo": {"revision": 2},
    "hint": {"revision": 2},
    "sit": {"name": "Eve"},
    "resign": {"seat": 0},
    "key": {"seat": 0},
    "bot": {"seat": 1},
    "allow_hints": {"seat": 1, "allowed": True},
    "say": {"text": "Good luck!"},
    "again": {},
    "pace": {"pace": "slow"},
    "seen": {"seat": 0, "step": 0},
    "ready": {},
    "pause": {},
}


@pytest.fixture
def host(rooms, scheduler):
    return Page(rooms.open(setup_for("icedice", None, OPEN, pace="instant")))


@pytest.fixture
def two(rooms):
    return rooms.gather(allows_stand_ins=True)


@pytest.fixture
def three(rooms, scheduler):
    return rooms.gather(friends=(FRIEND, OTHER))


def presence(page):
    return page.of_seats("status")


def test_the_game_waits_until_every_seat_is_taken(host, scheduler):
    scheduler.wait(600)
    assert (host.last["revision"], presence(host)) == (0, ["here", "open"])
    friend = Page(host.room, FRIEND)
    friend.send("sit", name="Ada")
    scheduler.wait()
    assert (friend.last["held"], host.last["seats"][1]["name"], len(host.history) > 0) == (
        [1],
        "Ada",
        True,
    )


@pytest.mark.parametrize("name", ["", " \n", "\u200b", "player  1", "You", "x" * 25])
def test_a_blank_duplicate_or_endless_name_takes_no_seat(host, name):
    friend = Page(host.room, FRIEND)
    assert friend.send("sit", name=name)
    assert (friend.last["held"], host.last["held"], presence(host)) == ([], [0], ["here", "open"])


def test_a_name_stays_text_in_the_record(host):
    Page(host.room, FRIEND).send("sit", name="#A\nstop; roll\u2028\x1b[2J")
    record = host.record
    assert names_in(record, 2) == ["Player 1", "#A stop; roll [2J"]
    assert icetable.replay(record).history == []


def test_one_browser_can_hold_several_seats_beside_a_remote_one(rooms, scheduler):
    room = rooms.open(setup_for("icedice", None, None, OPEN, OPEN))
    host, couple = Page(room), Page(room, FRIEND)
    couple.send("sit", name="Ada")
    couple.send("sit", name="Bo")
    assert (host.last["held"], couple.last["held"]) == ([0, 1], [2, 3])


def test_every_kind_of_request_is_in_the_list():
    tags = (kind.model_fields["type"].annotation for kind in get_args(Request))
    assert {name for tag in tags for name in get_args(tag)} == {*REQUESTS, "ping", "earlier"}


@pytest.mark.parametrize("kind", REQUESTS)
def test_a_spectator_can_change_nothing(two, store, kind):
    spectator = Page(two[0].room, STRANGER)
    before, heard = store.load("t"), len(two[0].messages)
    assert spectator.send(kind, **REQUESTS[kind])
    assert (store.load("t"), len(two[0].messages)) == (before, heard)
    assert (spectator.last["moves"], two[0].last["watching"]) == ([], 1)


@pytest.mark.parametrize("kind", ["move", "undo", "hint", "resign", "key", "allow_hints", "seen"])
def test_a_player_cannot_act_for_another_seat(two, store, kind):
    before = store.load("t")
    assert two[1].send(kind, **REQUESTS[kind])
    assert store.load("t") == before


def test_a_private_link_moves_a_seat_and_only_its_latest_key_works(two):
    keys = []
    for _ in range(2):
        two[0].send("key", seat=0)
        keys.append(two[0].messages[-1]["key"])
    assert "does not open a seat" in Page(two[0].room, STRANGER, keys[0]).last["refusal"]
    phone = Page(two[0].room, OTHER, keys[1])
    assert (phone.last["held"], phone.last["hosts"], two[0].last["held"]) == ([0], True, [])
    assert phone.play("stop") == ""


def test_no_token_or_key_is_stored_or_shown_to_another(two, store):
    two[0].send("key", seat=0)
    secrets = [TOKEN, FRIEND, two[0].messages[-1]["key"]]
    hashes = [seat.holder for seat in two[0].room.table.config.seats]
    stored, shown = "".join(store._writer._database.iterdump()), str(two[1].messages)
    assert [secret for secret in secrets if secret in stored] == []
    assert [secret for secret in secrets + hashes if secret in shown] == []


def test_resigning_ends_a_game_for_two(two):
    two[1].send("resign", seat=1)
    assert (two[0].last["view"]["winners"], two[0].tally) == ([0], {"Player 1": 1, "Friend": 0})


def test_with_more_players_a_bot_plays_on_for_whoever_resigns(three, scheduler):
    three[0].send("resign", seat=0)
    scheduler.wait(600)
    assert (presence(three[1])[0], three[1].last["thrower"]) == ("resigned", 1)
    assert Page(three[0].room).last["held"] == []


def test_a_bot_stands_in_for_an_absent_player_where_the_table_allows_it(two, scheduler):
    host, friend = two
    host.leave()
    assert presence(friend) == ["away", "here"]
    assert friend.send("bot", seat=0)
    scheduler.wait(limits.ABSENT_SECONDS)
    assert presence(friend) == ["absent", "here"]
    friend.send("bot", seat=0)
    scheduler.wait(600)
    assert (presence(friend)[0], friend.last["thrower"]) == ("replaced", 1)
    assert Page(friend.room).last["held"] == [0]


def test_the_host_can_give_an_open_seat_to_a_bot(host, scheduler):
    host.send("bot", seat=1)
    scheduler.wait()
    assert (host.last["seats"][1]["name"], len(host.history) > 0) == ("Medium bot", True)


def test_a_rematch_seats_the_same_people_with_the_next_one_starting(three, rooms):
    assert "Finish this game" in three[1].send("again")
    for seat, page in enumerate(three):
        page.send("resign", seat=seat)
    three[1].send("again")
    assert "already been set up" in three[2].send("again")
    again = rooms.next_game(three[0], FRIEND)
    assert again.of_seats("name") == ["Friend", "Other", "Player 1"]
    assert (again.last["held"], again.last["games"]) == ([0], 1)


def test_another_game_keeps_the_people_and_the_tally(two, rooms):
    two[0].send("resign", seat=0)
    alone = {"game": "snowman", "players": [{"seat": 1}, {"bot": "easy"}]}
    assert "Player 1 is still here" in two[1].send("again", setup=alone)
    two[1].send("again", setup={**alone, "players": [{"seat": 0}, *alone["players"]], "first": 0})
    host = rooms.next_game(two[0])
    assert (host.last["view"]["game"], host.last["held"], host.last["hosts"]) == (
        "snowman",
        [0],
        True,
    )
    assert host.tally == {"Player 1": 0, "Friend": 1, "Easy bot": 0}


def test_a_win_follows_its_player_to_a_new_name(rooms, scheduler):
    page = Page(rooms.open(setup_for("icedice", None, "easy"), ["resign 2"]))
    setup = {"game": "icedice", "players": [{"seat": 0}, {"open": True}], "first": 0}
    page.send("again", setup=setup)
    assert "Join the next game first" in page.send("key", seat=0)
    assert rooms.next_game(page).tally == {"Player 1": 1, "Open seat": 0}


def test_spectators_are_limited_and_cannot_crowd_a_player_out(two, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SPECTATORS", 1)
    Page(two[0].room, STRANGER)
    with pytest.raises(limits.LimitReached, match="can watch"):
        Page(two[0].room, OTHER)
    assert Page(two[0].room, FRIEND).last["held"] == [1]


def test_against_bots_a_hint_is_there_for_the_asking(rooms, scheduler):
    page = Page(rooms.open(setup_for("icedice", None, "easy"), DECIDING))
    page.answer("hint")
    scheduler.wait()
    assert page.last["hint"]["move"] in ("roll", "stop")
    page.play("stop")
    assert page.last["hint"] is None


def test_a_seat_gets_hints_only_from_the_others_and_in_sight_of_all(two, scheduler):
    host, friend = two
    assert "for the other players to allow" in host.send("allow_hints", seat=0, allowed=True)
    host.send("allow_hints", seat=1, allowed=True)
    assert "once the other players allow it" in host.answer("hint")
    friend.send("allow_hints", seat=0, allowed=True)
    host.answer("hint")
    scheduler.wait()
    assert host.last["hint"]
    seen = friend.last["seats"][0]
    assert (seen["may_hint"], seen["hints_taken"], friend.last["hint"]) == (True, 1, None)


def test_among_three_a_seat_needs_both_of_the_others(three):
    for page, may_hint in zip(three[1:], (False, True), strict=True):
        page.send("allow_hints", seat=0, allowed=True)
        assert three[0].of_seats("may_hint") == [may_hint, False, False]


def test_two_people_at_one_screen_can_switch_hints_on(rooms):
    page = Page(rooms.open(setup_for("icedice", None, None), DECIDING))
    page.send("allow_hints", seat=1, allowed=True)
    assert page.of_seats("may_hint") == [False, True]


def test_a_live_record_waits_until_every_player_may_ask_for_hints(two):
    for page, seat in ((two[0], 1), (two[1], 0)):
        assert "waits for the end" in two[0].last["why_no_record"]
        page.send("allow_hints", seat=seat, allowed=True)
    assert two[0].last["why_no_record"] == ""


def test_allowed_hints_follow_their_players_into_a_rematch(two, rooms):
    two[1].send("allow_hints", seat=0, allowed=True)
    two[1].send("resign", seat=1)
    two[1].send("again")
    again = rooms.next_game(two[0])
    assert (again.last["held"], again.of_seats("may_hint")) == ([1], [False, True])


def test_a_hint_that_comes_after_the_move_is_dropped(rooms, scheduler):
    page = Page(rooms.open(setup_for("icedice", None, "easy"), DECIDING))
    scheduler.thinking_seconds = 5
    page.answer("hint")
    page.play("stop")
    scheduler.wait(600)
    assert (page.last["hint"], page.last["seats"][0]["hints_taken"]) == (None, 0)


def test_by_default_nobody_can_give_an_absent_friends_seat_to_a_bot(rooms, scheduler):
    host, friend = rooms.gather()
    friend.leave()
    scheduler.wait(7 * 24 * 60 * 60)
    assert "waits for each player" in host.send("bot", seat=1)
    assert host.last["allows_stand_ins"] is False


@pytest.fixture
def replaced(two, scheduler):
    """The friend's page, once a bot has played a turn for the host."""
    host, friend = two
    host.leave()
    scheduler.wait(limits.ABSENT_SECONDS)
    friend.send("bot", seat=0)
    while friend.last["view"]["to_move"] != 1:
        scheduler.wait(1)
        if friend.last["thrower"] == 1:
            friend.answer("throw")
    return friend


def test_a_stand_ins_moves_are_its_own_and_the_friend_is_told_of_them(replaced, scheduler):
    back = Page(replaced.room)
    assert back.log[0].startswith("You rolled")
    assert any(line.startswith("Medium bot for Player 1 ") for line in back.log[2:])
    assert not any(line.startswith("You ") for line in back.log[2:])
    assert "A bot played for you" in back.last["notice"]
    assert (replaced.last["notice"], back.last["may_undo"]) == ("", False)
    assert names_in(back.record, 2) == ["Player 1 and Medium bot", "Friend"]


def test_a_stand_ins_win_is_named_as_one_and_not_tallied(replaced):
    replaced.send("resign", seat=1)
    back = Page(replaced.room)
    assert back.last["headline"] == replaced.last["headline"] == "Medium bot for Player 1 won!"
    assert back.tally == {"Player 1": 0, "Friend": 0}


def test_a_stand_in_that_never_moved_leaves_no_trace(two, scheduler):
    host, friend = two
    friend.leave()
    scheduler.wait(limits.ABSENT_SECONDS)
    host.send("bot", seat=1)
    back = Page(host.room, FRIEND)
    host.send("resign", seat=0)
    assert (back.last["headline"], back.last["notice"], back.tally["Friend"]) == ("You won!", "", 1)


def test_the_tally_keeps_a_friend_who_sits_a_game_out(two, rooms):
    host, friend = two
    host.send("resign", seat=0)
    friend.leave()
    setup = {"game": "icedice", "players": [{"seat": 0}, {"bot": "easy"}], "first": 0}
    host.send("again", setup=setup)
    second = rooms.next_game(host)
    assert second.tally == {"Player 1": 0, "Easy bot": 0, "Friend": 1}
    second.send("resign", seat=0)
    second.send("again", setup={**setup, "players": [{"seat": 0}, {"open": True}]})
    third = rooms.next_game(second, FRIEND)
    third.send("sit", name="Friend")
    assert (third.tally, third.last["games"]) == ({"Player 1": 0, "Friend": 1, "Easy bot": 1}, 2)


def test_the_tally_tells_a_shared_win_and_a_draw_from_a_win(rooms):
    dealt = icetable.Match("icepack", seed=1, players=2, turns=0).state.history
    timed = setup_for("icepack", None, None, options={"turns": "0"})
    tied = Page(rooms.open(timed, [*dealt, "time"]))
    assert (tied.of_seats("wins"), tied.of_seats("shared_wins")) == ([0, 0], [1, 1])
    capped = setup_for("icedice", "easy", "easy", options={"max_turns": "1"})
    drawn = Page(rooms.open(capped, [*DECIDING, "stop"], "drawn"))
    assert (drawn.last["draws"], drawn.last["headline"]) == (1, "It’s a draw.")


def test_a_friend_at_the_last_games_end_screen_has_not_gone(two, rooms, scheduler):
    host, friend = two
    host.send("resign", seat=0)
    host.send("again")
    again = rooms.next_game(host)
    scheduler.wait(10 * limits.ABSENT_SECONDS)
    assert presence(again) == ["elsewhere", "here"]
    assert again.send("bot", seat=0)
    friend.leave()
    assert presence(again) == ["away", "here"]


def test_a_reader_is_you_only_in_their_own_seat(rooms):
    room = rooms.open(setup_for("icedice", None, "easy"), DECIDING)
    own, watcher = Page(room), Page(room, STRANGER)
    assert (own.of_seats("label"), own.log[0]) == (["You", "Easy bot"], "You rolled red, small.")
    assert (watcher.of_seats("label")[0], watcher.log[0]) == (
        "Player 1",
        "Player 1 rolled red, small.",
    )


def test_a_crowd_that_arrives_at_once_costs_the_players_a_few_updates(two, scheduler):
    heard = len(two[0].updates)
    crowd = [Page(two[0].room, f"{number:032}") for number in range(limits.MOST_SPECTATORS)]
    scheduler.wait(1)
    assert len(two[0].updates) - heard < 10
    assert {page.last["watching"] for page in two + crowd} == {limits.MOST_SPECTATORS}


@pytest.mark.parametrize(
    ("players", "last_step", "suggested"),
    [
        ((None, "level3"), "resign 2", 4),
        ((None, "level3"), "resign 1", 2),
        (("easy", None), "resign 1", 3),
        ((None, "hard"), "resign 2", 8),
        ((None, "level1"), "resign 1", 1),
        ((None, "random"), "resign 2", None),
        ((None, None), "resign 2", None),
        ((None, "level3", "level5"), "resign 2", None),  # a shared win
    ],
)
def test_a_game_against_the_ladder_suggests_a_level(rooms, players, last_step, suggested):
    rooms.save(setup_for("icedice", *players), [last_step])
    assert Page(rooms.load()).last["suggested_level"] == suggested


def test_a_rematch_at_another_level_changes_the_bot_and_keeps_the_options(rooms):
    rooms.save(setup_for("icedice", None, "level3", options={"trees": "1"}), ["resign 2"])
    (page := Page(rooms.load())).send("again", level=4)
    again = rooms.next_game(page)
    assert (again.tally, again.of_seats("level")) == ({"Seal bot": 0, "Player 1": 1}, [4, None])
    assert again.room.table.config.options["trees"] == "1"
