import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import icetable
from icetable import lab
from icetable.lab.run import runner, versions
from icetable.lab.run.checkpoint import Checkpoint
from tests.support.results_csv import SHORT, rows_in

pytestmark = pytest.mark.usefixtures("pool")

CSV = Path("run/games.csv")


def run(bots=("random", "random"), **more):
    return lab.arena("icedice", bots, **{"options": SHORT, "games": 18, "out": "run", **more})


def ctrl_c():
    raise KeyboardInterrupt


def test_after_ctrl_c_the_same_call_plays_just_the_rest(pool, capsys):
    pool.before[12] = ctrl_c
    with pytest.raises(KeyboardInterrupt):
        run(out=None)
    assert "Run it again to go on" in capsys.readouterr().err
    assert 0 < len(pool.played) <= 12
    resumed = run(out=None)
    assert pool.played == list(range(18))
    afresh = run(out=None)
    assert (resumed.folder.name, afresh.folder.name) == ("arena-icedice-1", "arena-icedice-2")
    assert resumed.to_json() == afresh.to_json()
    assert rows_in(resumed.folder) == rows_in(afresh.folder)


@pytest.mark.parametrize("size", [0, 40, 300, -1])
def test_a_csv_that_a_crash_tore_is_completed_with_no_game_played_again(size, pool):
    whole, written = run(), CSV.read_bytes()
    CSV.write_bytes(written[:size])
    assert (run(), CSV.read_bytes(), len(pool.played)) == (whole, written, 18)
    assert not list(Path("run").glob("games-*"))


def test_a_csv_that_was_edited_changes_no_result_and_is_kept(pool):
    whole = run(out="untouched")
    pool.before[12] = lambda: CSV.write_text("my notes", encoding="utf-16")
    assert run() == whole
    assert rows_in("run") == rows_in("untouched")
    assert Path("run/games-as-found-1.csv").read_text(encoding="utf-16") == "my notes"


@pytest.mark.parametrize(("let_go_at", "complete"), [(14, "games.csv"), (99, "games-complete.csv")])
def test_a_csv_that_excel_holds_does_not_end_the_run(let_go_at, complete, pool, monkeypatch):
    whole, held, real_open = run(out="untouched"), set(), Path.open

    def open_as_on_windows(path, mode="r", *more, **keywords):
        if path in held and "r" not in mode:
            raise PermissionError(13, "Permission denied", str(path))
        return real_open(path, mode, *more, **keywords)

    monkeypatch.setattr(Path, "open", open_as_on_windows)
    pool.before = {4: lambda: held.add(CSV), let_go_at: held.clear}
    assert run() == whole
    assert Path("run", complete).read_bytes() == Path("untouched/games.csv").read_bytes()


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


@pytest.mark.parametrize(
    ("pattern", "part"),
    [
        ("bots/**/*.npz", "the bots"),
        ("games/icedice/*.py", "the rules"),
        ("compiled/*.py", "the rules"),
    ],
)
def test_a_change_to_our_own_weights_or_rules_is_refused(pattern, part, monkeypatch, capsys, pool):
    copy = shutil.copytree(versions.PACKAGE, "copy", ignore=shutil.ignore_patterns("__*", "server"))
    monkeypatch.setattr(versions, "PACKAGE", Path(copy))
    pool.before[12] = ctrl_c
    with pytest.raises(KeyboardInterrupt):
        run(out=None)
    next(Path(copy).glob(pattern)).write_bytes(os.urandom(9))
    with pytest.raises(icetable.Error, match=f"another version of {part}"):
        run(out="icetable-runs/arena-icedice-1")
    assert run(out=None).folder.name == "arena-icedice-2"
    assert "arena-icedice-1 is left as it is" in capsys.readouterr().err


def test_a_folder_that_is_not_the_runs_own_is_refused():
    run()
    other_run = Checkpoint(Path("run/.checkpoint.sqlite"))
    with closing(other_run), pytest.raises(icetable.Error, match="another run is writing"):
        run()
    with pytest.raises(icetable.Error, match="holds other files"):
        run(out=".")
    with pytest.raises(icetable.Error, match="cannot write"):
        run(out=CSV)
    Path("run/.checkpoint.sqlite").write_text("no database")
    with pytest.raises(icetable.Error, match=r"cannot use the \.checkpoint"):
        run()
    Path("run/settings.json").write_text("[]")
    with pytest.raises(icetable.Error, match=r"settings\.json is damaged"):
        run()


def test_only_a_bounded_number_of_games_is_ever_in_flight(pool, monkeypatch):
    monkeypatch.setattr(runner, "LARGEST_CHUNK", 3)
    ahead, submit = [], pool.submit
    pool.submit = lambda numbers: ahead.append(numbers.stop - len(pool.played)) or submit(numbers)
    run(games=100)
    assert max(ahead) == 3 * runner.CHUNKS_AHEAD
