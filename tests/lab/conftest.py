import sys
from contextlib import nullcontext

import pytest

from icetable.lab.run.play import LabGame
from icetable.lab.run.runner import Runner
from icetable.lab.run.worker_pool import Chunk, WorkerPool
from tests.support import ROOT


class OwnProcess:
    """A pool with no workers to start. It notes each game, and can call a test back at one."""

    slots = 1
    changed_files = WorkerPool.changed_files

    def __init__(self):
        self._job, self.played, self.before = None, [], {}

    def submit(self, numbers):
        def wait():
            for number in numbers:
                self.before.pop(number, lambda: None)()
            self.played += numbers
            games = (LabGame(self._job, game) for game in self._job.schedule(numbers))
            return Chunk([game.play(lambda *_: nullcontext()) for game in games], [], seconds=0.1)

        return wait

    def close(self):
        pass


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pool(monkeypatch):
    """Runs play in this process, unless they ask for workers or a cluster."""
    own, real = OwnProcess(), Runner.start_pool

    def choose(runner):
        own._job = runner.job
        return real(runner) if any(runner._workers) else own

    monkeypatch.setattr(Runner, "start_pool", choose)
    return own
