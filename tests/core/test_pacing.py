from itertools import count
from types import SimpleNamespace

import pytest

from icetable.core import pacing


def pauses_in(monkeypatch, work_share):
    """Of a loop of three long steps, in a thread that gets this share of the time."""
    wall, work, pauses = count(), count(step=work_share), []
    clock = SimpleNamespace(monotonic=wall.__next__, thread_time=work.__next__, sleep=pauses.append)
    monkeypatch.setattr(pacing, "time", clock)
    assert list(pacing.paced("abc")) == ["a", "b", "c"]
    return len(pauses)


@pytest.mark.parametrize(("work_share", "pauses"), [(1, 0), (0.5, 3)])
def test_a_servers_job_pauses_only_while_it_has_to_share(monkeypatch, work_share, pauses):
    with pacing.giving_way():
        assert pauses_in(monkeypatch, work_share) == pauses


def test_any_other_program_never_pauses(monkeypatch):
    assert pauses_in(monkeypatch, 0.5) == 0
