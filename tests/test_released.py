"""What users stored with any release must open, whole. The files in released/ are never edited."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import icetable
from icetable.server.room import Room
from icetable.server.store import Store
from tests.support.rooms import FRIEND, TOKEN, Page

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


def test_a_database_opens_with_its_seats_steps_clocks_and_bests(release, tmp_path, scheduler):
    shutil.copy(release / "tables.sqlite", tmp_path)
    with closing(Store(tmp_path)) as store:
        for table, was in expected(release, "tables").items():
            room = Room(store.load(table), store, scheduler)
            host, friend = Page(room, TOKEN).last, Page(room, FRIEND).last
            assert {
                "history": room.state.history,
                "revision": host.revision,
                "names": [seat.name for seat in host.seats],
                "held": [host.held, friend.held],
                "tally": host.tally,
                "next": host.next_table,
                "seconds": host.clock and host.clock.left,
                "bests": [[best.score, best.hinted] for best in host.bests],
            } == was
