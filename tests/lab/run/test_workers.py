"""With real processes."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import icetable
from icetable import lab
from icetable.lab.run import runner
from tests.support import agents
from tests.support.results_csv import AGENTS, SHORT, rows_in, wait_for_rows

pytestmark = pytest.mark.slow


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


def test_agents_that_hang_crash_or_print_harm_only_their_own_games(capfd):
    bots = [f"{AGENTS}:hanging", f"{AGENTS}:crashing"]
    result = lab.arena("icedice", bots, games=2, move_seconds=1, workers=1)
    crashed, hung = result.first_forfeits
    assert crashed.cause == f"agent '{AGENTS}:crashing' crashed its process"
    assert hung.cause == f"agent '{AGENTS}:hanging' gave no answer in 1 s"
    state = icetable.replay((result.folder / hung.record).read_text())
    assert (state.history[-1], state.winners) == ("resign 2", (0,))
    assert any(event["by"] == 1 for event in state.events()[:-1])
    assert capfd.readouterr().out == ""


@pytest.mark.usefixtures("example_games")
def test_a_registered_game_reaches_the_workers_and_the_command_prints_only_json(capfd):
    from icetable.cli.main import app

    arguments = ["balance", "pig", "--bot", f"{AGENTS}:careless", "--games", "2", "--workers", "1"]
    app([*arguments, "--json"], standalone_mode=False)
    printed = capfd.readouterr()
    assert json.loads(printed.out)["endings"]["win"] == 4
    assert "thinking" in printed.err
    assert "report.html" in printed.err


def test_a_game_goes_on_in_a_new_worker_after_an_agent_crashes_its_own():
    bots = ["easy", f"{AGENTS}:interrupting", f"{AGENTS}:unmade", "random"]
    result = lab.arena("icedice", bots, options=SHORT, games=4, workers=1)
    assert [(s.forfeits, s.lost) for s in result.standings[1:3]] == [(4, 4), (4, 4)]
    assert (result.standings[0].forfeits, result.standings[3].forfeits) == (0, 0)


def test_our_compiling_is_not_on_an_agents_clock(monkeypatch, tmp_path, example_games):
    monkeypatch.setenv("ICETABLE_CACHE", str(tmp_path / "cold"))
    result = lab.arena(
        "pig", [f"{AGENTS}:observing", "random"], games=2, move_seconds=0.5, workers=1
    )
    assert result.first_forfeits == []


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("while True: pass", "gave no answer in 1 s"),
        ("import os; os._exit(1)", "crashed its process"),
    ],
)
def test_an_agent_that_hangs_or_crashes_on_import_is_refused(source, said, monkeypatch):
    monkeypatch.setattr(runner, "LOADING_SECONDS", 1)
    Path("stuck.py").write_text(source)
    with pytest.raises(icetable.Error, match=f"agent 'stuck:make' {said} while it was imported"):
        lab.arena("icedice", ["stuck:make", "random"], move_seconds=1, workers=1, out="run")
    assert not Path("run").exists()


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_of_an_agents_outlives_the_run_or_reaches_its_json(ending):
    Path("noisy.py").write_text(agents.NOISY + f"HANGS = {ending is not None}")
    command = [sys.executable, "-m", "icetable", "arena", "icedice", "noisy:Agent", "random"]
    command += ["--json", "--games", "2", "--workers", "1", "--move-seconds", "999"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        pids = next(line for line in run.stderr if line.startswith(b"pids")).split()[1:]
        if ending:
            run.send_signal(ending)
        # They all hold standard error, so it closes only once they have gone.
        printed, _ = run.communicate(timeout=100)
    assert len(pids) == 3
    assert not any(psutil.pid_exists(int(pid)) for pid in pids)
    assert printed == b"" if ending else json.loads(printed)["games"] == 2
