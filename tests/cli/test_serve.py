"""Starting and stopping `icetable serve`."""

import shutil
import signal
import socket
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support import python
from tests.support.browser.harness import Server

pytestmark = pytest.mark.slow

SERVE_AT = """
import sys
from icetable.cli.main import main
from icetable.server import serve
serve.USUAL_PORT = int(sys.argv.pop(1))
main()
"""


def serve(usual_port, data, *flags):
    return python("-c", SERVE_AT, usual_port, "serve", "--no-browser", "--data", data, *flags)


def test_a_busy_usual_port_never_becomes_another_address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = serve(port := taken.getsockname()[1], tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(f"icetable: port {port} is in use: free it, or choose another")


def test_a_second_start_leads_to_the_server_that_is_running(tmp_path):
    server = Server(tmp_path)
    again, wider = serve(server.port, tmp_path), serve(server.port, tmp_path, "--lan")
    assert server.stop() == ""
    assert (again.returncode, again.stdout) == (
        0,
        f"The table is already running, at {server.address}\n",
    )
    assert (wider.returncode, "stop it first" in wider.stderr) == (2, True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_server_leaves_its_games_in_one_file(tmp_path, how):
    server = Server(tmp_path / "data")
    setup = {"game": "icedice", "players": [{}, {}]}
    httpx.post(f"{server.address}api/tables", json=setup, trust_env=False).raise_for_status()
    assert (server.stop(how), server.process.returncode) == ("", 0)
    with closing(sqlite3.connect(shutil.copy(server.data / "tables.sqlite", tmp_path))) as copy:
        assert copy.execute("SELECT count(*) FROM tables").fetchall() == [(1,)]
