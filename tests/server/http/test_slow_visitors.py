"""Slow, silent and greedy visitors, on a real server whose patience is short."""

import re
import socket
from contextlib import ExitStack, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from icetable.server import limits
from tests.support.browser.harness import Server
from tests.support.databases import save_table
from tests.support.rooms import DECIDING, FRIEND, OPEN, TOKEN, setup_for
from tests.support.sockets import answer, receive, socket_to

pytestmark = pytest.mark.slow

PATIENCE_SECONDS = 60
UPLOAD = "POST /api/reviews HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    save_table(data, "t", setup_for("icedice", None, None), DECIDING)
    save_table(data, "friends", setup_for("icedice", None, OPEN), DECIDING)
    flags = ["--public-url", "https://ice.test/ice/"]
    server = Server(data, flags=flags, program="tests.support.impatient")
    yield server
    assert server.stop() == ""


@pytest.fixture
def dial(server):
    """A bare connection, on which this text has been sent."""
    with ExitStack() as stack:

        def dial(text=""):
            line = socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
            stack.enter_context(line).sendall(text.encode())
            return line

        yield dial


def all_of(line):
    """What it is sent until the server hangs up."""
    received = b""
    with suppress(ConnectionResetError):
        while chunk := line.recv(2**16):
            received += chunk
    return received.decode()


def get(server, path, **more):
    return httpx.get(f"http://127.0.0.1:{server.port}{path}", trust_env=False, **more)


@pytest.mark.parametrize(
    ("sent", "answered"),
    [
        ("", ""),
        ("GET / HTT", ""),
        ("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\nGET / HTT", "HTTP/1.1 200"),
        (UPLOAD.format(10) + "game: ice", "HTTP/1.1 408"),
    ],
)
def test_a_request_that_never_ends_is_timed_out(dial, sent, answered):
    assert all_of(dial(sent))[:12] == answered


def test_uploads_are_counted_before_they_are_read_and_for_each_visitor(dial):
    def upload(visitor):
        return dial(
            UPLOAD.format(5 * limits.MB).replace("Host", f"X-Forwarded-For: {visitor}\r\nHost")
        )

    lines = [upload(visitor) for visitor in ["192.0.2.1"] * 3 + ["192.0.2.2"]]
    statuses = [all_of(line)[9:12] for line in lines]
    assert (sorted(statuses[:3]), statuses[3]) == (["408", "408", "429"], "408")


def test_a_socket_that_never_says_hello_is_told_so(server):
    with socket_to(server, "t") as page:
        assert "must be a hello" in receive(page)["text"]


def test_sockets_are_counted_for_each_visitor(server):
    with ExitStack() as stack:

        def first_answer(visitor):
            page = socket_to(server, "t", additional_headers={"X-Forwarded-For": visitor})
            with suppress(ConnectionClosed):
                stack.enter_context(page).send('{"type": "hello"}')
            return receive(page)["type"]

        assert first_answer("192.0.2.5") == "update"
        answers = list(map(first_answer, ["192.0.2.3"] * 6 + ["192.0.2.4"]))
    assert answers == ["update"] * 5 + ["busy", "update"]


def test_a_seated_page_that_stops_reading_is_away_by_our_own_timer(server):
    with socket.socket() as narrow, ExitStack() as stack:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        narrow.connect(("127.0.0.1", server.port))
        stalled = socket_to(
            server, "friends", token=FRIEND, sock=narrow, max_queue=1, close_timeout=0
        )
        answer(stack.enter_context(stalled), {"type": "hello"})
        answer(stalled, {"type": "sit", "name": "Bo"})
        host = stack.enter_context(socket_to(server, "friends", token=TOKEN))
        update = answer(host, {"type": "hello"})
        for _ in range(4 * PATIENCE_SECONDS):
            if update["seats"][1]["status"] == "away":
                return
            with suppress(TimeoutError):
                host.recv(timeout=0.2)
            update = answer(host, {"type": "pace", "pace": "slow"})
    pytest.fail("the stalled page was never dropped")


def test_the_path_of_a_public_address_is_served_whether_or_not_the_proxy_takes_it_off(server):
    assert get(server, "/ice").headers["location"] == "/ice/"
    for prefix in ("/ice", ""):
        [script] = re.findall(r'src="\.(/assets/.*?\.js)"', get(server, f"{prefix}/").text)
        assert get(server, prefix + script).headers["content-type"].startswith("text/javascript")
        with socket_to(server, "t", prefix) as page:
            assert answer(page, {"type": "hello"})["type"] == "update"
