"""An agent at the table plays in a process of its own."""

import psutil
import pytest

import icetable
from icetable.server.jobs.bots import Bots

pytestmark = pytest.mark.slow

AGENT = """
import os, subprocess, sys

class Moody:
    def choose(self, state):
        print("thinking aloud")
        if state.options["trees"] == 1:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            with open("pids", "w") as file:
                print(os.getpid(), child.pid, file=file)
            while True:
                pass
        return state.legal_moves()[0] if state.options["trees"] == 2 else os._exit(1)
"""


def test_an_agent_that_hangs_or_dies_forfeits_and_takes_nothing_down(tmp_path, monkeypatch):
    (tmp_path / "moody.py").write_text(AGENT)
    monkeypatch.chdir(tmp_path)
    bots = Bots(["moody:Moody"], seconds=120)

    def choose(trees):
        state = icetable.replay(f"game: icedice\ntrees: {trees}\nrolled wild small")
        return state.write(bots.choose("moody:Moody", "t 0", state))

    assert choose(2) == "take red small"
    bots._agents["moody:Moody"].seconds = 2
    with pytest.raises(icetable.AgentError, match="took more than 2 s"):
        choose(1)
    assert not any(map(psutil.pid_exists, map(int, (tmp_path / "pids").read_text().split())))
    bots._agents["moody:Moody"].seconds = 120
    with pytest.raises(icetable.AgentError, match="ended its process"):
        choose(3)
