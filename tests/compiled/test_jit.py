"""Compiling and its cache, tried on tiny functions from outside the package."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import pytest
from numba.core import event

import icetable
from examples import pig
from icetable.compiled import cache, engine, jit
from icetable.compiled.position import Layout, Position
from tests.support import ROOT, python, rigged

PRELUDE = """\
import math
from enum import IntEnum
from typing import NamedTuple
import numpy as np
from icetable.authoring import rule
"""
SCORE = "def score(position, seat):\n    return {}\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty cache, for the game's functions alone."""
    assert icetable.State(pig.GAME, {}).scores == (0, 0)
    monkeypatch.setattr(cache, "root", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def load(monkeypatch):
    def load(source, name="tiny"):
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        exec(compile(PRELUDE + source, f"{name}.py", "exec"), vars(module))
        return module

    return load


def run(function):
    """What a `score` function gives, and whether it had to be compiled."""
    layout, entries = Layout(Position), pig.RULES.entries.copy()
    with event.install_recorder("numba:compile") as compiles:
        entries[engine.Entry.SCORE] = jit.entry_point(function, layout, [jit.NUMBER], jit.NUMBER)
    return engine.score(entries, layout.pack(layout.blank()), 0), bool(compiles.buffer)


FROZEN = {
    "code": SCORE.format("@@"),
    "a number": "N = @@\n" + SCORE.format("N"),
    "a nested tuple": "N = ((0, 1), (2, @@))\n" + SCORE.format("N[1][1]"),
    "an array": "N = np.zeros(5000, int); N[2500] = @@\n" + SCORE.format("N[2500 + seat]"),
    "an enum": "class N(IntEnum):\n    A = @@\n" + SCORE.format("N.A + 0"),
    "a named tuple": "class T(NamedTuple):\n    a: int\nN = T(@@)\n" + SCORE.format("N.a"),
    "a helper": "@rule\ndef n():\n    return @@\n" + SCORE.format("n()"),
    "a default": "@rule\ndef n(a=@@):\n    return a\n" + SCORE.format("n()"),
    "a closure": "def make(n):\n    return lambda position, seat: n\nscore = make(@@)",
    "an inner function": "N = @@\n" + SCORE.format("(lambda: N)()"),
    "a library's function": "f = {4: math.floor, 5: math.ceil}[@@]\n" + SCORE.format("f(4.5)"),
}


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("source", FROZEN.values(), ids=FROZEN)
def test_an_edit_is_compiled_and_the_same_code_is_not_compiled_twice(source, load):
    results = [run(load(source.replace("@@", number)).score) for number in "4545"]
    assert results == [(4, True), (5, True), (4, False), (5, False)]


@pytest.mark.usefixtures("folder")
def test_a_constant_that_changes_under_a_helper_in_another_module_is_noticed(load):
    amounts = load("N = 1\n@rule\ndef bonus():\n    return N\n", "amounts")
    tiny = load("import amounts\n" + SCORE.format("amounts.bonus() + amounts.N"))
    assert run(tiny.score) == (2, True)
    amounts.N = 10
    assert run(tiny.score) == (20, True)


@pytest.mark.usefixtures("folder")
def test_comments_docstrings_and_other_code_recompile_nothing(load):
    assert run(load(SCORE.format(7)).score) == (7, True)
    edited = 'WORDS = "Hi"\n\ndef score(position, seat):\n    """Why."""\n    # How\n    return 7'
    assert run(load(edited).score) == (7, False)


@pytest.mark.usefixtures("folder")
def test_a_helper_that_numba_itself_compiled_works_and_is_never_cached(load):
    source = "import numba\n@numba.njit\ndef n():\n    return 3\n" + SCORE.format("n()")
    assert [run(load(source).score) for _ in range(2)] == [(3, True)] * 2


@pytest.mark.slow
def test_an_edit_on_disk_after_the_import_does_not_reach_later_processes(tmp_path):
    source = (ROOT / "examples" / "pig.py").read_text()
    (tmp_path / "hog.py").write_text(source)
    (tmp_path / "edited.txt").write_text(source.replace("pips == 1:", "pips == 2:"))
    code = (
        "import hog, icetable, shutil; shutil.copy('edited.txt', 'hog.py');"
        "s = icetable.State(hog.GAME, {}); s.play('roll'); s.play('rolled 2'); print(s.to_move)"
    )
    env = {"ICETABLE_CACHE": tmp_path, "PYTHONDONTWRITEBYTECODE": 1}
    assert [python("-c", code, cwd=tmp_path, **env).stdout for _ in range(2)] == ["0\n", "1\n"]


DAMAGE = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:500]),
    "empty": lambda file: file.write_bytes(b""),
    "zeros inside": lambda file: file.write_bytes(file.read_bytes().replace(b"ELF", b"\0\0\0")),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(damage, folder, load):
    score = load(SCORE.format(7)).score
    run(score)
    damage(*folder.iterdir())
    assert [run(score), run(score)] == [(7, True), (7, False)]


@pytest.mark.parametrize(
    ("owner", "call"), [(Path, "write_bytes"), (Path, "mkdir"), (cache.FileLock, "acquire")]
)
def test_a_full_disk_or_a_lock_that_cannot_be_made_only_costs_time(
    owner, call, folder, load, monkeypatch
):
    def refuse(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr(owner, call, refuse)
    assert run(load(SCORE.format(7)).score) == (7, True)
    assert not list(folder.glob("*.tmp"))


def test_a_cache_folder_that_cannot_be_made_only_costs_time(folder, load):
    folder.write_text("a file in its place")
    assert run(load(SCORE.format(7)).score) == (7, True)


@pytest.mark.slow
def test_processes_that_compile_at_once_share_the_work(tmp_path):
    code = (
        "from examples import pig; from numba.core import event\n"
        "with event.install_recorder('numba:compile') as seen: pig.RULES.entries\n"
        "print(*{e.data['dispatcher'].__name__ for _, e in seen.buffer})"
    )
    env = {**os.environ, "ICETABLE_CACHE": str(tmp_path)}
    racers = [
        subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, env=env, stdout=subprocess.PIPE)
        for _ in range(2)
    ]
    names = b" ".join(racer.communicate(timeout=300)[0] for racer in racers).split()
    assert [names.count(name) for name in (b"legal", b"apply", b"score")] == [1, 1, 1]


def test_only_what_has_long_been_unused_is_pruned(tmp_path):
    (tmp_path / "old folder").mkdir()
    for name, used in (("old folder", 100), ("old", 100), ("recent", 300)):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (used, used))
    cache.prune(tmp_path, unused_since=200)
    assert [entry.name for entry in tmp_path.iterdir()] == ["recent"]


SLIPS = {
    "line 9: the rules call bonus, so put @rule above": "def bonus():\n    return 1\n"
    + SCORE.format("bonus()"),
    "line 9: the rules cannot read the list in N: use a tuple": "N = [1, 2]\n@rule\ndef n():\n"
    "    return N[0]\n" + SCORE.format("n()"),
    "line 8: the rules cannot read the dict in N": "N = {0: 1}\n" + SCORE.format("N[seat]"),
    "line [78]: this does not compile": "@rule\ndef n(a):\n    return n(a - 1) if a else 0\n"
    + SCORE.format("n(seat)"),
    "line 9: score, or a rule that it calls, uses the field 'pionts'": "@rule\ndef n(position):\n"
    "    return position.pionts\n" + SCORE.format("n(position)"),
    "line [67]: this does not compile .* generator": SCORE.format("sum(n for n in range(3))"),
    "line [67]: this does not compile .* a list": SCORE.format("[1, 2][seat]"),
}


@pytest.mark.parametrize("cause", SLIPS)
def test_a_rule_that_does_not_compile_gets_one_line_with_the_place_and_the_cure(cause, load):
    game = replace(pig.GAME, rules=replace(pig.RULES, score=load(SLIPS[cause]).score))
    with pytest.raises(icetable.Error, match=f"^tiny.py, {cause}") as error:
        icetable.State(game, {}).legal_moves()
    assert "\n" not in str(error.value)
    assert error.value.__suppress_context__


def test_a_rule_that_leaves_its_array_or_overfills_the_moves_raises():
    start = icetable.State(pig.GAME, {}).stored
    with pytest.raises(IndexError):
        pig.RULES.score_in(start, pig.MOST_PLAYERS)
    with pytest.raises(IndexError):
        replace(pig.RULES, most_moves=1).legal_in(start)


@pytest.mark.slow
def test_so_it_does_in_plain_mode():
    test = f"{__file__}::test_a_rule_that_leaves_its_array_or_overfills_the_moves_raises"
    assert "1 passed" in python("-m", "pytest", test, NUMBA_DISABLE_JIT=1).stdout


@pytest.mark.slow
def test_the_search_is_the_same_in_plain_mode():
    code = (
        "import icetable; m = icetable.Match('snowman', seed=1, max_turns=8);"
        "b = icetable.new_bot('easy', seed=1); print([b.choose(m.state) for _ in range(3)])"
    )
    assert python("-c", code, NUMBA_DISABLE_JIT=1).stdout == python("-c", code).stdout != ""


@pytest.mark.slow
def test_all_our_own_compiled_code_can_be_cached():
    for game in icetable.core.registry.game_names():
        icetable.new_bot("easy", seed=0).choose(icetable.Match(game, seed=0).state)
    modules = [module for name, module in sys.modules.items() if name.startswith("icetable")]
    ours = [f for m in modules for f in vars(m).values() if isinstance(f, jit._Dispatcher)]
    ours += [f for f, _, _ in jit._entry_points.values() if f.__module__.startswith("icetable")]
    assert len(ours) > 30
    assert [unknown for function in ours for unknown in function.snapshot().unknowns] == []


def test_a_number_that_does_not_fit_is_refused_and_never_wrapped():
    with pytest.raises(OverflowError):
        rigged(icetable.new_state("icedice"), lambda table: setattr(table, "turn", 2**31))
