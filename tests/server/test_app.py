"""The routes, on a real server on loopback."""

import json
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import icetable
from icetable.server.store import Store
from tests.browser.harness import Server
from tests.server.rooms import TOKEN, save_table, setup_for

DECIDING = ["rolled red small", "take red small"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with closing(Store(data)) as store:
        save_table(store, "whole", setup_for("icedice", None, None), DECIDING)
        save_table(store, "damaged", setup_for("icedice", None, None), ["stop"])
    server = Server(data)
    yield server
    assert server.stop() == ""


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.address, trust_env=False, timeout=120) as client:
        yield client


def socket_to(server, table, **more):
    return connect(f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket", proxy=None, **more)


def answer(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    while (received := json.loads(socket.recv(timeout=120)))["type"] == "preparing":
        pass
    return received


def test_the_page_may_load_nothing_from_another_host(web):
    page = web.get("/")
    assert "<title>icetable</title>" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'self'")


def test_the_lobby_offers_every_option_of_every_game(web):
    for card in web.get("/api/lobby").json()["games"]:
        options = icetable.new_state(card["name"]).options
        assert {field["key"] for field in card["fields"]} >= options.keys() - {"players"}
        assert "<h3>" in card["guide"]


def test_another_site_cannot_drive_the_server(web, server):
    assert web.get("/api/lobby", headers={"Host": "other.test"}).status_code == 403
    assert web.post("/api/tables", headers={"Origin": "http://other.test"}).status_code == 403
    with pytest.raises(InvalidStatus), socket_to(server, "whole", origin="http://other.test"):
        pass


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "icedice"}, "players: Field required"),
        ({"game": "chess", "players": []}, "unknown game 'chess'"),
    ],
)
def test_a_wrong_form_gets_one_line(web, body, cause):
    response = web.post("/api/tables", json=body)
    assert (response.status_code, cause in response.json()["error"]) == (400, True)


def test_a_record_downloads(web):
    response = web.get("/api/tables/whole/record")
    assert response.headers["content-disposition"].startswith('attachment; filename="icedice-')
    assert icetable.replay(response.content).history == DECIDING
    assert web.get("/api/tables/none/record").status_code == 404


@pytest.mark.parametrize(
    ("table", "first", "cause"),
    [
        ("none", {"type": "hello"}, "no such table"),
        ("damaged", {"type": "hello"}, "saved game is damaged"),
        ("whole", "nonsense", "must be a hello"),
    ],
)
def test_a_socket_is_told_why_it_gets_no_table(server, table, first, cause):
    with socket_to(server, table) as socket:
        notice = answer(socket, first)
    assert (notice["type"], cause in notice["text"]) == ("failed", True)


def test_nonsense_is_refused_and_the_socket_goes_on(server):
    with socket_to(server, "whole") as socket:
        assert answer(socket, {"type": "hello", "token": TOKEN})["held"] == [0, 1]
        for nonsense in ("{", b"\xff", {"type": "move"}, {"type": "pace", "pace": "warp"}):
            assert "did not understand" in answer(socket, nonsense)["refusal"]
        assert answer(socket, {"type": "pace", "pace": "slow"})["pace"] == "slow"
