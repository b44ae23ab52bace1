"""Games from two versions of an agent never meet. With real workers, which notice the files."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import icetable
from examples import pig
from icetable import lab
from icetable.lab.run.worker_pool import WorkerPool
from tests.support import python
from tests.support.results_csv import SHORT, rows_in

pytestmark = pytest.mark.slow

READING = """
import os, sqlite3, tempfile
from pathlib import Path
import numpy as np
import helper

NATIVE, OPTIONAL = "net.onnx", Path("tuned.npz")
Path("import.log").write_text(str(os.getpid()))

class Agent:
    def __init__(self):
        np.load(max(Path("saved").glob("*.npy")))
        sqlite3.connect("book.db").close()

    def choose(self, state):
        import late
        Path(__file__).with_name("late.txt").read_text()
        with open("moves.log", "a") as log, tempfile.NamedTemporaryFile() as scratch:
            print(Path(scratch.name).read_text(), Path("import.log").read_text(), file=log)
        return state.legal_moves()[0]
"""
SWAPPING = """
import os
from pathlib import Path
import helper

made = []

class Agent:
    def __init__(self):
        made.append(Path("weights.txt").read_text())

    def choose(self, state):
        if len(made) == 6 and not os.path.exists("swapped"):
            os.system("echo > swapped && echo 0 > {file}")
            {then}
        return state.legal_moves()[0]
"""


def run(**more):
    settings = {"options": SHORT, "games": 20, "out": "run", "workers": 1, **more}
    return lab.arena("icedice", ["mine:Agent", "random"], **settings)


def test_a_change_to_anything_that_an_agent_read_is_refused_and_its_own_output_is_not(monkeypatch):
    Path("saved").mkdir()
    np.save("saved/1.npy", [1])
    with closing(sqlite3.connect("book.db")) as book:
        book.execute("CREATE TABLE moves (move)")
    Path("mine.py").write_text(READING)
    for name in ("helper.py", "late.py", "late.txt", "net.onnx", "unrelated.py"):
        Path(name).write_text("")
    first = run()
    assert first.first_forfeits == []
    Path("unrelated.py").write_text("edited")
    assert run() == first
    monkeypatch.setattr(WorkerPool, "submit", lambda *_: lambda: None)  # saves the start-ups
    read = ["mine.py", "helper.py", "late.py", "late.txt", "net.onnx", "book.db", "saved/1.npy"]
    for path in map(Path, [*read, "saved/2.npy", "tuned.npz"]):
        was = path.read_bytes() if path.exists() else None
        path.write_bytes((was or b"") + b"#")
        named = path.parent if path.name == "2.npy" else path
        with pytest.raises(
            icetable.Error, match=f"cannot resume run: .*another version of {named}:"
        ):
            run()
        path.unlink() if was is None else path.write_bytes(was)
    assert run() == first


@pytest.mark.parametrize(("file", "then"), [("weights.txt", ""), ("helper.py", "os._exit(1)")])
def test_a_change_during_a_run_stops_it_until_the_file_is_put_back(file, then):
    Path("mine.py").write_text(SWAPPING.format(file=file, then=then))
    for name in ("helper.py", "weights.txt"):
        Path(name).write_text("1")
    with pytest.raises(icetable.Error, match=f"another version of {file} than the earlier games"):
        run()
    assert 0 < len(rows_in("run")) <= 5
    Path(file).write_text("1")
    assert run().first_forfeits == []


def test_bytecode_that_looks_fresh_is_not_played_and_the_result_names_the_new_version():
    source = Path("mine.py")
    source.write_text("class Agent: choose = lambda _, state: state.legal_moves()[ 0]")
    old, written = run(), source.stat()
    python("-m", "py_compile", source, cwd=".")
    source.write_text("class Agent: choose = lambda _, state: state.legal_moves()[99]")
    os.utime(source, ns=(written.st_atime_ns, written.st_mtime_ns))
    new = run(out="new")
    assert (old.endings["forfeit"], new.endings["forfeit"]) == (0, 20)
    assert old.versions.bots["mine:Agent"] != new.versions.bots["mine:Agent"]
    assert old.versions.bots["random"] == new.versions.bots["random"]


def test_a_change_to_a_module_that_an_outside_game_imports_is_refused(monkeypatch):
    Path("house_rules.py").write_text("")
    Path("house_pig.py").write_text(f"import house_rules\nfrom {pig.__name__} import GAME")
    monkeypatch.setenv("ICETABLE_GAMES", "house_pig")
    monkeypatch.setattr(lab.planning, "source_of", lambda _: "house_pig:GAME")
    lab.arena("pig", ["random"] * 2, games=2, out="run", workers=1)
    Path("house_rules.py").write_text("GOAL = 50")
    with pytest.raises(icetable.Error, match=r"another version of house_rules\.py"):
        lab.arena("pig", ["random"] * 2, games=2, out="run", workers=1)
