from contextlib import nullcontext

import pytest

from icetable.lab.crew import Chunk
from icetable.lab.playing import Bout
from icetable.lab.running import Venue


class OwnProcess:
    """A pool with no workers to start. It notes each game, and can be told to press Ctrl-C."""

    slots = 1

    def __init__(self):
        self.job, self.played, self.stops_at = None, [], None

    def submit(self, numbers):
        def awaited():
            if self.stops_at in numbers:
                raise KeyboardInterrupt
            self.played += numbers
            bouts = (Bout(self.job, fixture) for fixture in self.job.fixtures(numbers))
            return Chunk([bout.play(lambda *_: nullcontext()) for bout in bouts], seconds=0.1)

        return awaited

    def close(self):
        pass


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pool(monkeypatch):
    """Runs play in this process, unless they ask for workers or a cluster."""
    own, real = OwnProcess(), Venue.pool

    def choose(venue, job, version):
        own.job = job
        return real(venue, job, version) if venue.workers or venue.cluster else own

    monkeypatch.setattr(Venue, "pool", choose)
    return own
