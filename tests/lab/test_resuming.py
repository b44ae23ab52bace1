import csv
import io
from pathlib import Path

import pytest
from filelock import FileLock

import icetable
from icetable import lab
from icetable.lab import running
from tests.support.results_csv import AGENTS, SHORT, rows_in

pytestmark = pytest.mark.usefixtures("pool")

SHEET = Path("run/games.csv")


def run(bots=("random", "random"), **more):
    return lab.arena("icedice", bots, **{"options": SHORT, "games": 18, "out": "run", **more})


def test_after_ctrl_c_the_same_call_plays_just_the_rest(pool, capsys):
    pool.stops_at = 12
    with pytest.raises(KeyboardInterrupt):
        run(out=None)
    assert "Run it again to go on" in capsys.readouterr().err
    assert 0 < len(pool.played) <= 12
    pool.stops_at = None
    resumed = run(out=None)
    assert pool.played == list(range(18))
    afresh = run(out=None)
    assert (resumed.folder.name, afresh.folder.name) == ("arena-icedice-1", "arena-icedice-2")
    assert resumed.to_json() == afresh.to_json()
    assert rows_in(resumed.folder) == rows_in(afresh.folder)


@pytest.mark.parametrize("padding", [b"", b"\0" * 4000])
def test_a_sheet_that_a_crash_tore_anywhere_is_completed(padding):
    whole, sheet = run(games=4), SHEET.read_bytes()
    for size in [*range(0, len(sheet), 41), *range(len(sheet) - 4, len(sheet))]:
        SHEET.write_bytes(sheet[:size] + padding)
        assert run(games=4) == whole
        assert SHEET.read_bytes() == sheet


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_a_sheet_that_a_spreadsheet_saved_resumes_and_is_kept(encoding, separator, pool):
    bots = f"{AGENTS}:raising", "random"
    whole, sheet = run(bots), SHEET.read_bytes()
    rows = [["note", *reversed(row)] for row in csv.reader(sheet.decode().splitlines())]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([["Mine"], [], *rows[:11]])
    SHEET.write_bytes(saved := text.getvalue().encode(encoding))
    assert run(bots) == whole
    assert pool.played[18:] == list(range(10, 18))
    assert SHEET.read_bytes() == sheet
    assert Path("run/games-as-found-1.csv").read_bytes() == saved


@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: [*lines[:3], *lines[4:]],
        lambda lines: [*lines[:3], *lines[2:]],
        lambda lines: [*lines[:3], lines[3].replace(b"win", b"draw"), *lines[4:]],
    ],
)
def test_an_edited_sheet_is_refused_by_its_line_and_left_alone(edit):
    run()
    SHEET.write_bytes(edited := b"".join(edit(SHEET.read_bytes().splitlines(keepends=True))))
    with pytest.raises(icetable.Error, match="line 4: this is not the row"):
        run()
    assert SHEET.read_bytes() == edited


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"seed": 1}, "seed '0', not '1'"),
        ({"games": 20}, "games '18', not '20'"),
        ({"options": {"trees": 2}}, "trees '1', not '2'"),
        ({"bots": ["random", "easy"]}, "not 'random easy'"),
        ({"records": True}, "records 'False'"),
    ],
)
def test_other_settings_are_refused_by_name(more, said):
    run()
    with pytest.raises(icetable.Error, match=f"cannot resume run: .*{said}"):
        run(**more)


def test_an_agent_that_was_edited_is_refused(monkeypatch):
    monkeypatch.syspath_prepend(".")
    source = Path("edited_agent.py")
    source.write_text(f"from {AGENTS} import idle\n")
    run(["edited_agent:idle", "random"])
    source.write_text(f"from {AGENTS} import cheating as idle\n")
    with pytest.raises(icetable.Error, match="another version of the agent edited_agent:idle"):
        run(["edited_agent:idle", "random"])


def test_a_folder_that_is_not_the_runs_own_is_refused():
    run()
    with FileLock("run/.lock"), pytest.raises(icetable.Error, match="another run is writing"):
        run()
    with pytest.raises(icetable.Error, match="holds other files"):
        run(out=".")
    with pytest.raises(icetable.Error, match="cannot write"):
        run(out=SHEET)
    Path("run/settings.json").write_text("[]")
    with pytest.raises(icetable.Error, match=r"settings\.json is damaged"):
        run()


def test_only_a_bounded_number_of_games_is_ever_in_flight(pool, monkeypatch):
    monkeypatch.setattr(running, "LARGEST_CHUNK", 3)
    ahead, submit = [], pool.submit
    pool.submit = lambda numbers: ahead.append(numbers.stop - len(pool.played)) or submit(numbers)
    run(games=100)
    assert max(ahead) == 3 * running.CHUNKS_AHEAD
