"""Starting and stopping `icetable serve`."""

import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest

from icetable.cli.serve import has_display
from tests.support import RECORDS, cloudflared, python
from tests.support.browser.harness import Server
from tests.support.sockets import Person

pytestmark = pytest.mark.slow

SERVE_AT = """
import sys
from icetable.cli.main import main
from icetable.server.storage import data_folder
data_folder.USUAL_PORT = int(sys.argv.pop(1))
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
    Person(server).ask("tables", **setup)
    assert (server.stop(how), server.process.returncode) == ("", 0)
    with closing(sqlite3.connect(shutil.copy(server.data / "tables.sqlite", tmp_path))) as copy:
        assert copy.execute("SELECT count(*) FROM tables").fetchall() == [(1,)]


def test_without_cloudflared_sharing_says_in_one_line_how_to_get_it(tmp_path):
    result = python("-m", "icetable", "serve", "--share", "--data", tmp_path, PATH=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "brew install cloudflared" in result.stderr


def test_a_shared_server_notices_when_its_tunnel_dies_and_takes_a_new_one_along_as_it_stops(
    tmp_path,
):
    def tunnel():
        return psutil.Process(int((tmp_path / "pid").read_text()))

    server = Server(tmp_path / "data", env=cloudflared.install(tmp_path), flags=["--share"])
    assert "Friends find it at https://ice.test/" in server.said
    assert f"--url http://127.0.0.1:{server.port} " in (tmp_path / "arguments").read_text()
    afar, owner = {"Host": "ice.test"}, {"key": server.owners_link.rpartition("/")[2]}
    with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as web:
        assert web.get("/", headers=afar).status_code == 200
        tunnel().kill()
        assert "The tunnel has stopped" in server.process.stderr.readline()
        links = web.get("/api/links").json()
        assert (links["public"], "Share again" in links["problem"]) == ([], True)
        assert web.get("/", headers=afar).status_code == 403

        (tmp_path / "offline").touch()
        assert "failed to request" in web.post("/api/tunnel", json=owner).json()["error"]
        (tmp_path / "offline").unlink()
        assert web.post("/api/tunnel", json=owner).json()["public"] == ["https://ice.test/"]
    last = tunnel()
    server.stop(signal.SIGKILL)
    assert psutil.wait_procs([last], timeout=60)[1] == []


def test_the_owners_link_lasts_until_it_is_replaced(tmp_path):
    first = Server(tmp_path)
    first.stop()
    server = Server(tmp_path, port=first.port)
    printed = [
        python("-m", "icetable", "admin", "link", "--data", tmp_path, *flags)
        for flags in ([], ["--replace"])
    ]
    old, new = (result.stdout.strip() for result in printed)
    key = {"key": old.rpartition("/")[2]}
    refused = httpx.post(f"{server.address}api/tunnel", json=key, trust_env=False)
    server.stop()
    assert first.owners_link == server.owners_link == old != new
    assert (refused.status_code, (tmp_path / "owner-key").stat().st_mode & 0o777) == (403, 0o600)


def test_a_services_log_holds_no_token_key_or_invitation(tmp_path):
    command = [
        sys.executable,
        "-m",
        "icetable",
        "serve",
        "--service",
        "--port",
        "0",
        "--data",
        tmp_path,
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as service:
        log = service.stdout.readline()
        setup = {"game": "icedice", "players": [{}, {}]}
        with httpx.Client(base_url=log.split()[-1], trust_env=False, timeout=120) as web:
            [token] = web.post("api/me").cookies.values()
            table = web.post("api/tables", json=setup).json()["id"]
            web.get(f"api/tables/{table}/record").raise_for_status()
        service.terminate()
        log += service.stdout.read()
    assert [secret for secret in (token, table, "#owner") if secret in log] == []
    assert log.splitlines()[-1].endswith("INFO Stopped. Every game is kept.")


CLOSING_LISTENER = """
from icetable.cli.main import main
from icetable.server import serve

async def startup(self, sockets, usual=serve.Server.startup):
    await usual(self, sockets)
    self.servers[0].close()
    sockets[0].close()

async def listen_on(self, host, usual=serve.Server._listen_on):
    await usual(self, host)
    print("again", flush=True)

serve.Server.startup, serve.Server._listen_on, serve.UPKEEP_SECONDS = startup, listen_on, 0.1
main()
"""


def test_a_listener_that_the_loop_has_closed_is_opened_again(tmp_path):
    (tmp_path / "closing.py").write_text(CLOSING_LISTENER)
    server = Server(tmp_path / "data", env={"PYTHONPATH": str(tmp_path)}, program="closing")
    assert server.process.stdout.readline() == "again\n"
    assert httpx.get(f"{server.address}health", trust_env=False).status_code == 200
    assert server.stop() == ""


def test_ctrl_c_during_a_review_prints_nothing(tmp_path):
    server, record = Server(tmp_path), (RECORDS / "snowman-four.txt").read_bytes()
    asking = httpx.stream(
        "POST", f"{server.address}api/reviews", content=record, trust_env=False, timeout=120
    )
    with asking as response:
        next(lines := response.iter_lines())
        children = psutil.Process(server.process.pid).children()
        assert server.stop() == ""
        lines.close()
    assert (len(children) > 0, psutil.wait_procs(children, timeout=60)[1]) == (True, [])


@pytest.mark.parametrize(("variable", "opens"), [("UNRELATED", False), ("WAYLAND_DISPLAY", True)])
def test_with_no_display_no_text_browser_is_started(monkeypatch, variable, opens):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr("os.environ", {variable: "1"})
    assert has_display() == opens
