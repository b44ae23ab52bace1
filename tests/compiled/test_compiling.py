"""The traps of compiling with Numba, each tried on a tiny game from outside the package."""

import os
import subprocess
import sys

import numba
import pytest

import icetable
from icetable.compiled import cache
from tests.support import python, rigged

GAME = """
import sys
from typing import Annotated
from icetable.core import engine
from icetable.compiled.moves import offer
from icetable.compiled.position import Ints, Position
from amounts import bonus

class Table(Position):
    total: int
    cells: Annotated[Ints, 2]

def legal(table, moves):
    for move in range(table.total):
        offer(moves, move)

def apply(table, move):
    table.cells[move] = 1
    table.total += bonus()

def score(table, seat):
    return table.total

RULES = engine.Rules(Table, 3, set_up=print, legal=legal, apply=apply, score=score)

def after(move):
    packed = RULES.layout.pack(RULES.layout.blank())
    engine.apply(RULES.entries, packed, move)
    return packed

def total():
    return engine.score(RULES.entries, after(0), 0)
"""
AMOUNTS = "from icetable.compiled.jit import rule\n@rule\ndef bonus():\n    return {}\n"
TOTAL = "import tiny; print(tiny.total())"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "tiny.py").write_text(GAME)
    (tmp_path / "amounts.py").write_text(AMOUNTS.format(200))

    def run(code, **env):
        env = {"ICETABLE_CACHE": tmp_path / "cache", "PYTHONDONTWRITEBYTECODE": 1, **env}
        return python("-c", code, cwd=tmp_path, **env)

    return run


def test_an_edit_to_a_helper_in_another_file_is_noticed_and_otherwise_the_cache_is_used(
    run, tmp_path
):
    assert run(TOTAL).stdout == "200\n"  # which would not fit in a signed byte
    warm = run(TOTAL, NUMBA_DEBUG_CACHE=1).stdout
    assert "data loaded" in warm
    assert "data saved" not in warm
    (tmp_path / "amounts.py").write_text(AMOUNTS.format(300))
    assert run(TOTAL).stdout == "300\n"


def test_processes_that_compile_at_once_write_each_function_once(run, tmp_path):
    env = {**os.environ, "ICETABLE_CACHE": str(tmp_path / "cache"), "NUMBA_DEBUG_CACHE": "1"}
    command = [sys.executable, "-c", TOTAL]
    racers = [
        subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)
        for _ in range(3)
    ]
    outputs = [racer.communicate(timeout=300)[0] for racer in racers]
    assert all(output.endswith("200\n") for output in outputs)
    saved = [line for output in outputs for line in output.splitlines() if "data saved" in line]
    assert len(saved) == len(set(saved)) == 5


@pytest.mark.parametrize("mode", [0, 1], ids=["compiled", "plain"])
def test_a_rule_that_leaves_its_array_or_overfills_the_moves_raises(run, mode):
    overfill = "import tiny; tiny.RULES.legal_in(tiny.after(0))"
    for code in ("import tiny; tiny.after(2)", overfill):
        assert "IndexError" in run(code, NUMBA_DISABLE_JIT=mode).stderr


def test_a_cache_folder_that_cannot_be_made_only_costs_time(run, tmp_path):
    assert run(TOTAL, ICETABLE_CACHE=tmp_path / "tiny.py").stdout == "200\n"
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_search_is_the_same_in_plain_mode():
    code = (
        "import icetable; m = icetable.Match('snowman', seed=1, max_turns=8);"
        "b = icetable.new_bot('easy', seed=1); print([b.choose(m.state) for _ in range(3)])"
    )
    assert python("-c", code, NUMBA_DISABLE_JIT=1).stdout == python("-c", code).stdout != ""


def test_other_libraries_keep_their_own_cache_folder():
    icetable.Match("icedice")
    assert os.environ.get("NUMBA_CACHE_DIR", "") == numba.config.CACHE_DIR


def test_only_folders_that_have_long_been_unused_are_pruned(tmp_path):
    for name, used in (("old", 100), ("recent", 300)):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (used, used))
    cache.prune(tmp_path, unused_since=200)
    assert [entry.name for entry in tmp_path.iterdir()] == ["recent"]


def test_a_number_that_does_not_fit_is_refused_and_never_wrapped():
    with pytest.raises(OverflowError):
        rigged(icetable.new_state("icedice"), lambda table: setattr(table, "turn", 2**31))
