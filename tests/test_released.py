"""What users stored with any release must open, whole. The files in released/ are never edited."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import icetable
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.store import Store
from icetable.table import seat_changes
from tests.support.rooms import FRIEND, TOKEN, Page, Registry, Rooms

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
    assert store.series_of("evening") == ["evening", store.load("evening").next_table]


def test_a_private_link_of_the_release_still_moves_its_seat(migrated):
    was = migrated.store.load("evening").config.seats[0]
    room = migrated.load(migrated.store.load("evening").next_table)
    assert seat_changes.move_seat(room.table, "phone", was.key).config.held_by("phone") == [1]
