"""The routes, on a real server on loopback."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

import icetable
from icetable.server import limits
from tests.support.browser.harness import Server
from tests.support.databases import run_sql, save_table
from tests.support.rooms import DECIDING, OPEN, TOKEN, setup_for
from tests.support.sockets import answer, receive, socket_to

HELLO = {"type": "hello"}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    for table in ("whole", "garbled"):
        save_table(data, table, setup_for("icedice", None, None), DECIDING)
    save_table(data, "alone", setup_for("icedice", None, "easy"), DECIDING)
    save_table(data, "over", setup_for("icedice", None, None), ["resign 1"])
    save_table(data, "damaged", setup_for("icedice", None, None), ["stop"])
    save_table(data, "open", setup_for("icedice", None, OPEN))
    run_sql(data, "UPDATE tables SET config = '{' WHERE id = 'garbled'")
    server = Server(data)
    yield server
    assert all("Refused a request" in line for line in server.stop().splitlines())


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.address, trust_env=False, timeout=120) as client:
        client.post("/api/me")
        yield client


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
    with socket_to(server, "whole", origin="http://other.test") as socket:
        assert "only its own page" in receive(socket)["text"]


def test_behind_a_proxy_that_is_set_up_wrongly_the_page_loads_and_is_told_why(web):
    [script] = re.findall(r'src="\.(/assets/.*?\.js)"', web.get("/").text)
    origin = {"Origin": "https://ice.test"}
    loaded = web.get(script, headers=origin)
    assert (loaded.status_code, loaded.headers["content-encoding"]) == (200, "gzip")
    assert loaded.headers["content-type"].startswith("text/javascript")
    assert loaded.text == web.get(script, headers={"Accept-Encoding": "identity"}).text
    assert "--public-url" in web.post("/api/tables", headers=origin).json()["error"]


def test_a_body_in_chunks_is_taken_up_to_the_limit(web):
    setup, headers = (
        b'{"game": "icedice", "players": [{}, {}]}',
        {"Content-Type": "application/json"},
    )
    for padding, status in ((b" ", 200), (b" " * limits.LARGEST_MESSAGE_BYTES, 413)):
        response = web.post("/api/tables", content=iter([padding, setup]), headers=headers)
        assert response.status_code == status


def test_the_health_route_answers(web):
    assert web.get("/health").text == "ok\n"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "icedice"}, "players: Field required"),
        ({"game": "chess", "players": []}, "Unknown game 'chess'"),
    ],
)
def test_a_wrong_form_gets_one_line(web, body, cause):
    response = web.post("/api/tables", json=body)
    assert (response.status_code, cause in response.json()["error"]) == (400, True)


@pytest.mark.parametrize("field", ["name", "bot", "game", "options"])
def test_half_an_emoji_is_dropped_or_refused(web, field):
    half, player = "A\ud83d", {"name": ""}
    setup = {"game": "icecool", "players": [player, {}], "options": {}}
    (player if field in ("name", "bot") else setup)[field] = (
        {"board": half} if field == "options" else half
    )
    headers = {"Content-Type": "application/json"}
    response = web.post("/api/tables", content=json.dumps(setup), headers=headers)
    assert response.status_code == (200 if field == "name" else 400)


def test_a_record_downloads(web):
    response = web.get("/api/tables/alone/record")
    assert response.headers["content-disposition"].startswith('attachment; filename="icedice-')
    assert icetable.replay(response.content).history == DECIDING
    assert web.get("/api/tables/none/record").status_code == 404
    assert "waits for the end" in web.get("/api/tables/whole/record").json()["error"]


def test_an_invitation_leads_to_the_latest_game_of_its_series(server, web):
    with socket_to(server, "over", token=TOKEN) as socket:
        update = answer(socket, HELLO)
        socket.send('{"type": "again"}')
        while not (later := update["next_table"]):
            update = receive(socket)
    for table in ("over", later):
        assert web.get(f"/api/tables/{table}/latest").json() == {"id": later}


@pytest.mark.parametrize(
    ("table", "first", "cause"),
    [
        ("none", {"type": "hello"}, "no such table"),
        ("damaged", {"type": "hello"}, "game is damaged"),
        ("garbled", {"type": "hello"}, "saved game is damaged"),
        ("whole", "nonsense", "must be a hello"),
    ],
)
def test_a_socket_is_told_why_it_gets_no_table(server, table, first, cause):
    with socket_to(server, table) as socket:
        notice = answer(socket, first)
    assert cause in notice["text"]


def test_nonsense_is_refused_and_the_socket_goes_on(server):
    with socket_to(server, "whole", token=TOKEN) as socket:
        assert answer(socket, HELLO)["held"] == [0, 1]
        for nonsense in ("{", b"\xff", {"type": "move"}, {"type": "pace", "pace": "warp"}):
            assert "did not understand" in answer(socket, nonsense)["refusal"]
        assert answer(socket, {"type": "pace", "pace": "slow"})["pace"] == "slow"


def test_of_ten_who_sit_down_at_once_exactly_one_gets_the_last_seat(server):
    def sit(number):
        update = answer(friends[number], {"type": "sit", "name": f"Friend {number}"})
        while not (update["held"] or update["refusal"]):
            update = receive(friends[number])
        return update["held"]

    with ExitStack() as stack, ThreadPoolExecutor(10) as threads:
        friends = [stack.enter_context(socket_to(server, "open")) for _ in range(10)]
        for friend in friends:
            answer(friend, {"type": "hello"})
        assert sorted(threads.map(sit, range(10))) == [[]] * 9 + [[1]]


def test_a_message_that_is_too_large_is_refused(server, web):
    large = " " * (limits.LARGEST_MESSAGE_BYTES + 1)
    assert web.post("/api/tables", content=large).status_code == 413
    with socket_to(server, "whole") as socket, pytest.raises(ConnectionClosed, match="too big"):
        answer(socket, large)


def test_a_flood_of_messages_is_refused(server):
    with socket_to(server, "whole") as socket:
        answer(socket, HELLO)
        for _ in range(3 * limits.MESSAGES.at_once):
            socket.send('{"type": "ping"}')
        while (message := receive(socket))["type"] == "pong":
            pass
    assert "messages a second" in message["text"]


def test_only_the_owner_opens_the_table_to_the_wifi(web):
    assert web.post("/api/lan", json={"key": "a guess"}).status_code == 403
    assert web.get("/api/links").json() == {"public": [], "lan": [], "problem": ""}
    assert web.post("/api/tunnel", json={"key": "a guess"}).status_code == 403


def test_a_server_stops_cleanly_while_a_page_waits_for_rules_to_compile(tmp_path):
    save_table(tmp_path, "t", setup_for("icecool", None, None))
    server = Server(tmp_path, env={"ICETABLE_CACHE": str(tmp_path / "empty")})
    with socket_to(server, "t") as socket:
        socket.send('{"type": "hello"}')
        while "preparing" not in socket.recv():
            pass
        assert server.stop() == ""
