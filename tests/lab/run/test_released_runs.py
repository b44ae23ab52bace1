"""Runs that release 0.1.0 wrote."""

import json
import shutil
from pathlib import Path

import pytest

import icetable
from icetable import lab
from icetable.cli.main import app
from tests.support import ROOT
from tests.support.results_csv import rows_in

COMMANDS = {
    "arena": "arena icedice easy random broken:Agent --games 12 "
    "--option players=2 --option trees=1",
    "balance": "balance icedice --bot easy --vary trees=1,2 --games 3",
}


@pytest.fixture(autouse=True)
def released(pool, tmp_path):
    shutil.copytree(ROOT / "tests/released/0.1.0/lab", tmp_path, dirs_exist_ok=True)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def balance(**more):
    return lab.balance("icedice", bot="easy", vary={"trees": [1, 2]}, **{"games": 3, **more})


@pytest.mark.parametrize("kind", COMMANDS)
def test_its_command_prints_the_stored_result_and_plays_and_writes_nothing(kind, pool, capsys):
    before, command = contents(kind), [*COMMANDS[kind].split(), "--out", kind]
    app([*command, "--json"], standalone_mode=False)
    printed = capsys.readouterr()
    assert json.loads(printed.out) == json.loads(Path(kind, "result.json").read_bytes())
    assert "its stored result" in printed.err
    app(command, standalone_mode=False)
    assert {"arena": "87.5%", "balance": "trees=2"}[kind] in capsys.readouterr().out
    assert (contents(kind), pool.played) == (before, [])


def test_its_result_has_its_attributes_and_its_records_replay():
    result = balance(out="balance")
    assert sum(result.variants[1].lengths.values()) == 3
    assert isinstance(result.variants[0].figures["turns"], lab.Estimate)
    assert len(rows_in(result.folder)) == result.games
    assert icetable.replay(Path("arena/forfeits/03.txt").read_bytes()).winners == (0,)


def test_other_settings_and_an_edited_agent_are_refused():
    with pytest.raises(icetable.Error, match="games '3', not '4'"):
        balance(out="balance", games=4)
    Path("broken.py").write_text("mended = True")
    with pytest.raises(icetable.Error, match="another version of the agent broken:Agent"):
        app([*COMMANDS["arena"].split(), "--out", "arena"], standalone_mode=False)


def test_an_unfinished_one_is_explained_and_left_alone(capsys):
    Path("balance/result.json").unlink()
    folder = shutil.copytree("balance", "icetable-runs/balance-icedice-1")
    before = contents(folder)
    with pytest.raises(icetable.Error, match="an earlier release of icetable began it: finish it"):
        balance(out=folder)
    assert balance().folder.name == "balance-icedice-2"
    assert "balance-icedice-1 is left as it is" in capsys.readouterr().err
    assert contents(folder) == before
