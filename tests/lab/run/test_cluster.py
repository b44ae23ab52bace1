"""On a real Dask scheduler with two worker processes, all on loopback."""

import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import icetable
from benchmarks.speed.dask_cluster import dask_cluster
from icetable import lab
from icetable.lab.run import cluster, versions
from tests.support import agents
from tests.support.results_csv import SHORT, rows_in, wait_for_rows

pytestmark = pytest.mark.slow

REPORTING = """
import socket
HANGS = True
with socket.create_connection(("127.0.0.1", int(open("port").read()))) as test:
    test.sendall(f"{os.getpid()} {child.pid} {daemon}".encode())
"""
UNINSTALL = """
import sys
from importlib import metadata
sys.modules["icetable"] = None
metadata.Distribution.discover = lambda *_, **__: iter(())
"""


@pytest.fixture(scope="module")
def dask():
    with pytest.MonkeyPatch.context() as patch:
        # So that one death is as many as Dask will stand, where by default it takes four.
        patch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
        with dask_cluster(workers=2) as started:
            yield started


def run(**more):
    return lab.arena("icedice", ["random", "random"], options=SHORT, games=1000, **more)


def test_a_worker_with_other_rules_is_named(dask, monkeypatch):
    real = versions.code_version
    monkeypatch.setattr(versions, "code_version", lambda job: real(job) | {"the rules": "edited"})
    with pytest.raises(icetable.Error, match=r"worker at tcp://127.+ another version of the rules"):
        run(cluster=dask.address)


def test_nothing_of_an_agents_outlives_a_run_that_is_killed(dask):
    Path(dask.folder, "noisy.py").write_text(agents.NOISY + REPORTING)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Path(dask.folder, "port").write_text(str(listener.getsockname()[1]))
        command = [sys.executable, "-m", "icetable", "arena", "icedice", "noisy:Agent", "random"]
        with subprocess.Popen(
            [*command, "--move-seconds", "999", "--cluster", dask.address]
        ) as run:
            listener.settimeout(200)
            with listener.accept()[0] as agent:
                processes = [psutil.Process(int(pid)) for pid in agent.recv(99).split()]
            run.kill()
    assert len(processes) == 3
    assert psutil.wait_procs(processes, timeout=60)[1] == []


def test_a_late_worker_without_icetable_is_named(dask, tmp_path):
    (tmp_path / "uninstall.py").write_text(UNINSTALL)

    def join_late():
        wait_for_rows("run", 1)
        return dask.add_worker("--preload", str(tmp_path / "uninstall.py"))

    with ThreadPoolExecutor() as thread:
        late = thread.submit(join_late)
        with pytest.raises(icetable.Error) as error:
            lab.arena("icedice", ["random"] * 2, games=10**6, cluster=dask.address, out="run")
    late.result().kill()
    assert late.result().wait() == -signal.SIGKILL
    error.match("the worker at tcp://127.+ has no icetable")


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
