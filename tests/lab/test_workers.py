"""With real processes."""

import json
import os
import signal
import subprocess
import sys

import pytest

import icetable
from icetable import lab
from tests.support import ROOT
from tests.support.results_csv import AGENTS, SHORT, rows_in, wait_for_rows


def test_a_run_killed_with_two_workers_and_resumed_prints_what_one_process_gives(pool):
    command = [sys.executable, "-m", "icetable", "arena", "icedice", "random", "random", "--json"]
    command += ["--option", "trees=1", "--games", "1000", "--seed", "5", "--out", "run"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(
        [*command, "--workers", "2"], stderr=subprocess.PIPE, env=environment
    ) as run:
        wait_for_rows("run", 20)
        run.kill()
        # The workers hold this pipe too, so it closes only once they have all gone.
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode == -signal.SIGKILL
    more = {"options": SHORT, "games": 1000, "seed": 5}
    resumed = lab.arena("icedice", ["random", "random"], out="run", **more)
    alone = lab.arena("icedice", ["random", "random"], **more)
    assert resumed.to_json() == alone.to_json()
    assert rows_in("run") == rows_in(alone.folder)


def test_agents_that_hang_crash_or_print_harm_only_their_own_games(monkeypatch, capfd):
    monkeypatch.syspath_prepend(ROOT)
    bots = [f"{AGENTS}:hanging", f"{AGENTS}:crashing"]
    result = lab.arena("icedice", bots, games=2, move_seconds=2, workers=1)
    crashed, hung = result.first_forfeits
    assert crashed.cause == f"agent '{AGENTS}:crashing' crashed its process"
    assert hung.cause == f"agent '{AGENTS}:hanging' gave no answer in 2 s"
    state = icetable.replay((result.folder / hung.record).read_text())
    assert (state.history[-1], state.winners) == ("resign 2", (0,))
    assert any(event["by"] == 1 for event in state.events()[:-1])
    assert capfd.readouterr().out == ""


@pytest.mark.usefixtures("example_games")
def test_a_registered_game_reaches_the_workers_and_the_command_prints_only_json(capfd, monkeypatch):
    from icetable.cli.main import app

    monkeypatch.syspath_prepend(ROOT)
    arguments = ["balance", "pig", "--bot", f"{AGENTS}:careless", "--games", "2", "--workers", "1"]
    app([*arguments, "--json"], standalone_mode=False)
    printed = capfd.readouterr()
    assert json.loads(printed.out)["endings"]["win"] == 4
    assert "thinking" in printed.err
    assert "report.html" in printed.err
