"""What users stored with any release must open, whole. The files in released/ are never edited."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import icetable
from icetable.server.players.accounts import Accounts
from icetable.server.players.profiles import profile_for
from icetable.server.storage import profiles
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.store import Store
from icetable.server.tokens import hashed
from tests.support.rooms import FRIEND, OTHER, STRANGER, TOKEN, Page, Registry, Rooms, words

RELEASES = sorted((Path(__file__).parent / "released").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected(release, part):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))[part]


def test_a_record_of_each_game_replays_to_the_same_end(release):
    records = expected(release, "records")
    assert len(records) >= 5
    for name, end in records.items():
        state = icetable.replay((release / name).read_bytes())
        found = {"steps": len(state.history), "scores": state.scores, "winners": state.winners}
        assert (state.to_move, json.loads(json.dumps(found))) == (None, end)


def test_a_board_file_loads(release):
    plan = icetable.new_state("icecool", board=str(release / "board.toml")).view()["board"]["plan"]
    assert [room["name"] for room in plan["rooms"]] == expected(release, "rooms")


@pytest.fixture
def migrated(release, tmp_path, scheduler):
    shutil.copy(release / "tables.sqlite", tmp_path)
    with closing(Store(DataFolder(tmp_path), scheduler)) as store:
        yield Rooms(store, scheduler)


def test_a_database_opens_with_its_seats_steps_clocks_and_bests(release, migrated):
    for table, was in expected(release, "tables").items():
        room = migrated.load(table)
        host, friend = Page(room, TOKEN).last, Page(room, FRIEND).last
        assert {
            "history": room.table.state.history,
            "revision": host["revision"],
            "names": [seat["label"] for seat in host["seats"]],
            "held": [host["held"], friend["held"]],
            "tally": {seat["label"]: seat["wins"] for seat in host["seats"]},
            "next": host["next_table"],
            "seconds": host["clock"] and host["clock"]["left"],
            "bests": [[best["score"], best["hinted"]] for best in host["bests"]],
        } == was


def test_the_results_of_a_migrated_database_are_stored_before_anyone_asks(migrated):
    store = migrated.store
    with closing(Registry(migrated)) as registry:
        registry.call("settle_migrated")
    assert store.unsettled() == []
    assert store.load("evening").result.winners == (1,)
    assert (store.load("solo").result.scores, store.load("snowman").result) == ((19,), None)
    assert store.load(store.load("evening").next_table).series == "evening"


@pytest.mark.parametrize("settles_first", [True, False])
def test_the_seats_that_a_browser_holds_join_its_player_with_their_results(migrated, settles_first):
    store, player, friend = migrated.store, hashed(OTHER), hashed(STRANGER)
    with closing(Registry(migrated)) as registry:
        if settles_first:
            registry.call("settle_migrated")
        accounts = Accounts(registry)
        assert registry.run(accounts.claim(player, [TOKEN, "unknown"])) == [TOKEN]
        assert registry.run(accounts.claim(friend, [TOKEN, FRIEND])) == [FRIEND]
        registry.call("settle_migrated")
    room = migrated.load("evening")
    assert [Page(room, token).last["held"] for token in (OTHER, STRANGER, TOKEN)] == [[0], [1], []]
    games = {each["game"]: each for each in profile_for(store, player)["games"]}
    [rival] = games[room.table.config.game]["rivals"]
    assert (rival["won"], rival["lost"]) == (0, 1)
    assert games["icepack"]["bests"] == []  # that game had hints
    assert games["icepack"]["history"][0]["scores"] == [19]
    assert "snowman" in [each.id for each in store.read(profiles.under_way, player)]


@pytest.fixture
def friends(tmp_path, scheduler):
    shutil.copy(RELEASES[0] / "friends-and-goals.sqlite", tmp_path / "tables.sqlite")
    with closing(Store(DataFolder(tmp_path), scheduler)) as store:
        yield Rooms(store, scheduler)


def test_the_releases_open_seats_stand_ins_and_private_links_go_on_working(friends):
    assert Page(friends.load("waiting"), FRIEND).send("sit", name="Bo") == ""
    host = Page(friends.load("stand-in"))
    assert host.of_seats("label") == ["Player 1", "Medium bot for Bo"]
    assert Page(host.room, FRIEND).last["held"] == [1]
    phone = Page(friends.load("hints"), OTHER, key="QxwwDXA519MO6lb8kpD50EaEFl70nNOr")
    assert phone.last["held"] == [1]


def test_of_the_releases_hints_only_those_that_another_player_allowed_remain(friends):
    assert Page(friends.load("hints")).of_seats("may_hint") == [False, True]


def test_only_the_last_of_the_releases_secrets_is_shown_again(friends):
    assert words(Page(friends.load("peek")).last["unseen_secret"]["secret"]) == "Lock 2 hid green."


def test_the_releases_solo_goals_are_ranked_anew(friends):
    with closing(Registry(friends)) as registry:
        registry.call("settle_migrated")
    bests = Page(friends.load("slow goal")).last["bests"]
    assert [(best["turns"], best["score"]) for best in bests] == [(1, 10), (2, 13)]
    assert Page(friends.load("missed goal")).last["bests"] == []


@pytest.mark.slow
def test_each_flick_that_the_release_stored_is_still_filmed(release):
    state = icetable.replay((release / "icecool.txt").read_text())
    landings = [
        event["cue"]["shot"]["film"]
        for step, event in zip(state.history, state.events(0), strict=True)
        if step.startswith("landed")
    ]
    assert len(landings) > 10
    assert None not in landings
