"""On a real Dask scheduler with two worker processes, all on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import icetable
from benchmarks.loopback import dask_cluster
from icetable import lab
from icetable.lab import cluster, running
from tests.support.results_csv import SHORT, rows_in, wait_for_rows


@pytest.fixture(scope="module")
def dask():
    with dask_cluster(workers=2) as started:
        yield started


def run(**more):
    return lab.arena("icedice", ["random", "random"], options=SHORT, games=1000, **more)


def test_a_worker_with_other_rules_is_named(dask, monkeypatch):
    real = running.version_of
    monkeypatch.setattr(running, "version_of", lambda job: real(job) | {"the rules": "edited"})
    with pytest.raises(icetable.Error, match=r"worker at tcp://127.+ another version of the rules"):
        run(cluster=dask.address)


def test_a_cluster_that_loses_a_worker_midway_gives_the_local_result(dask, pool):
    def kill_midway():
        wait_for_rows("run", 50)
        dask.workers[0].kill()
        return len(rows_in("run"))

    with ThreadPoolExecutor() as thread:
        killed = thread.submit(kill_midway)
        result = run(cluster=dask.address, out="run")
    assert killed.result() < 1000
    local = run()
    assert result.to_json() == local.to_json()
    assert rows_in("run") == rows_in(local.folder)


def test_a_scheduler_that_cannot_be_reached_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(icetable.Error, match=r"cannot reach a Dask scheduler at 'tcp://127"):
            run(cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    with pytest.raises(icetable.Error, match="whose address looks like"):
        run(cluster="tcp://127.0.0.1:port")
