"""Who may ask what about players, on a real server."""

import io
from zipfile import ZipFile

import pytest
from websockets.exceptions import ConnectionClosed

import icetable
from icetable.server.storage.backup import back_up
from icetable.server.storage.data_folder import DataFolder
from tests.support.browser.harness import Server
from tests.support.databases import run_sql
from tests.support.sockets import Person, answer, receive, socket_to

pytestmark = pytest.mark.slow

WITH_A_BOT = {"game": "icedice", "players": [{"name": "Ada"}, {"bot": "easy"}], "first": 0}
WITH_A_FRIEND = WITH_A_BOT | {"players": [{"name": "Ada"}, {"open": True}]}
RESIGN = {"type": "resign", "seat": 0}
AS_A_PLAYER = {
    "tables": WITH_A_BOT,
    "tables/t/hide": {"is_hidden": True},
    "events": {"title": "", "game": "icedice"},
    "events/e": {"request": {"type": "join", "name": "Eve"}},
    "tables/t/mistakes": {"steps": []},
    "puzzles/p/try": {"moves": ["stop"]},
    "puzzles/p/solution": {},
    "games/icepack/daily/2027-01-01": {"name": "", "pace": "normal"},
    "me/old-seats": {"tokens": []},
    "me/choices": {"name": "Eve", "is_public": True},
    "me/password": {"password": ""},
    **{f"me/{path}": {} for path in ("delete", "link", "link/new", "link/confirm")},
}
AS_THE_OWNER = {
    "overview": {},
    "close-table": {"id": "t"},
    "remove-player": {"id": "p"},
    "password": {"password": "x"},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("data"), flags=["--public-url", "https://ice.test/club/"]
    )
    yield server
    assert all("Refused a request" in line for line in server.stop().splitlines())


@pytest.fixture
def ada(server):
    return Person(server)


@pytest.fixture
def owner(server):
    person, key = Person(server), server.owners_link.rpartition("/")[2]
    return lambda path, **body: person.ask(f"owner/{path}", key=key, **body)


def finished_game(person, setup=WITH_A_BOT):
    table = person.ask("tables", **setup)["id"]
    assert person.at(table, RESIGN)["headline"]
    return table


def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_is_secure_only_under_https(server):
    near, far = (
        Person(server).send("me", **host).headers["set-cookie"]
        for host in ({}, {"Host": "ice.test"})
    )
    assert near.endswith("; HttpOnly; Max-Age=34560000; Path=/; SameSite=strict")
    assert far.endswith("; Path=/club/; SameSite=strict; Secure")


def test_a_player_is_stored_only_at_first_need_and_their_token_never(server, ada):
    assert ada.ask("me")["handle"] == ""
    finished_game(ada)
    assert (ada.ask("me")["name"], len(ada.ask("me")["handle"])) == ("Ada", 16)
    assert ada.token not in str(run_sql(server.data, "SELECT * FROM players"))


@pytest.mark.parametrize("path", AS_A_PLAYER)
def test_with_no_cookie_nothing_is_done(ada, path):
    ada.token = None
    assert "allow its cookie" in ada.send(path, AS_A_PLAYER[path]).json()["error"]


@pytest.mark.parametrize("path", [*AS_A_PLAYER, "me", "me/link/open"])
@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_a_cookie_alone_lets_no_other_site_act(ada, path, origin):
    response = ada.send(path, AS_A_PLAYER.get(path), Origin=origin)
    assert (response.status_code, response.headers.get("set-cookie")) == (403, None)


def test_nor_can_another_site_link_to_a_players_data_or_open_their_socket(server, ada):
    assert ada.send("me/games", method="GET", Sec_Fetch_Site="same-site").status_code == 403
    with socket_to(
        server, finished_game(ada), token=ada.token, origin="http://other.test"
    ) as socket:
        assert "only its own page" in receive(socket)["text"]


def test_a_profile_is_hidden_until_its_player_shows_it_and_even_then_names_no_table(server, ada):
    table, bo = ada.ask("tables", **WITH_A_FRIEND)["id"], Person(server)
    bo.at(table, {"type": "sit", "name": "Bo"}, {"type": "resign", "seat": 1})
    (spectator := Person(server)).at(table)
    path = f"profile?handle={ada.ask('me')['handle']}"
    for other in (bo, spectator, Person(server)):
        assert other.get(path).json() == other.get("profile?handle=nobody").json()
        assert other.get(path).status_code == 404
    ada.ask("me/choices", name="Ada", is_public=True)
    [game] = bo.get(path).json()["games"]
    assert (game["won"], game["history"], game["rivals"]) == (1, [], [])
    assert spectator.get(f"tables/{table}/seats").json()["seats"] == []
    assert spectator.get("me/history/icedice?before=999999").json() == {"games": []}


def test_only_a_player_takes_a_game_off_their_own_home(server, ada):
    table = ada.ask("tables", **WITH_A_BOT)["id"]
    for person, left in ((Person(server), 1), (ada, 0)):
        person.ask(f"tables/{table}/hide", is_hidden=True)
        assert len(ada.get("me/home").json()["games"]) == left


def test_the_private_link_moves_the_whole_player_and_a_new_one_shuts_the_old_out(server, ada):
    table, key, phone = (
        ada.ask("tables", **WITH_A_BOT)["id"],
        ada.ask("me/link")["key"],
        Person(server),
    )
    assert phone.ask("me/link/open", key=key)["name"] == "Ada"
    with phone.socket(table) as socket:
        assert answer(socket, {"type": "hello"})["held"] == [0]
        ada.ask("me/link/new")
        assert phone.ask("me")["name"] == "Ada"  # until the new one has arrived
        new_key = ada.ask("me/link/confirm")["key"]
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                receive(socket)
    assert (phone.at(table)["held"], ada.at(table)["held"]) == ([], [0])
    assert phone.send("me/link/open", {"key": key}).status_code == 403
    assert phone.ask("me")["name"] == ""
    assert phone.ask("me/link/open", key=new_key)["name"] == "Ada"


def test_a_link_that_is_nobodys_leaves_a_browser_its_player(ada):
    token = ada.token
    for key in ("", "k" * 40):
        assert ada.send("me/link/open", {"key": key}).status_code == 403
    assert ada.token == token


def test_another_players_token_is_no_old_seat(server, ada):
    finished_game(ada)
    assert Person(server).ask("me/old-seats", tokens=[ada.token]) == {"tokens": []}


def test_all_games_download_but_for_one_that_still_hides_something(ada):
    tables = [finished_game(ada) for _ in range(2)]
    hiding = ada.ask("tables", **WITH_A_BOT | {"game": "blackice"})["id"]
    ada.at(hiding)
    archive = ZipFile(io.BytesIO(ada.get("me/games").content))
    records = [name for name in archive.namelist() if name.startswith("icedice")]
    assert [icetable.replay(archive.read(name)).winners for name in records] == [(1,)] * len(tables)
    assert sorted(archive.namelist())[2:] == ["left-out.txt", "profile.json"]
    assert "waits for the end" in archive.read("left-out.txt").decode()


def test_whoever_deletes_themselves_is_nobody_afterwards(server, ada):
    table, key = finished_game(ada), ada.ask("me/link")["key"]
    ada.ask("me/delete")
    assert (ada.get("profile").json()["games"], ada.get(f"tables/{table}/record").status_code) == (
        [],
        404,
    )
    assert Person(server).send("me/link/open", {"key": key}).status_code == 403


@pytest.mark.parametrize("path", AS_THE_OWNER)
def test_no_stranger_spectator_or_player_is_the_owner(server, ada, path):
    table, spectator = finished_game(ada), Person(server)
    spectator.at(table)
    for person in (ada, spectator, Person(server)):
        for key in ("", person.token):
            response = person.send(f"owner/{path}", AS_THE_OWNER[path] | {"key": key})
            assert response.status_code == 403


def test_the_owner_sees_who_is_on_and_the_last_backup_and_can_close_a_table(
    server, ada, owner, tmp_path
):
    table = ada.ask("tables", **WITH_A_BOT | {"is_rated": True})["id"]
    assert owner("overview")["last_backup"] == ""
    back_up(DataFolder(server.data), tmp_path / "copy")
    with ada.socket(table) as socket:
        answer(socket, {"type": "hello"})
        seen = owner("overview")
        assert [(each["name"], each["is_on"]) for each in seen["people"]] == [("Ada", True)]
        assert (seen["tables"][0]["table"], seen["last_backup"][:2]) == (table, "20")
        owner("close-table", id=table)
        while (notice := receive(socket))["type"] == "update":
            pass
    assert notice["text"] == ada.at(table)["text"] == "This table has been closed."
    assert ada.get("me/home").json()["games"] == []
    assert ada.get("profile").json()["games"][0]["history"][0]["outcome"] == "closed"


def test_the_owner_finds_and_removes_a_player(server, ada, owner):
    table, pest = ada.ask("tables", **WITH_A_FRIEND)["id"], Person(server)
    pest.at(table, {"type": "sit", "name": "Pest"})
    [found] = owner("overview", name="pES")["people"]
    owner("remove-player", id=found["handle"])
    assert (pest.at(table)["held"], ada.at(table)["headline"]) == ([], "You won!")


def test_without_the_club_password_nobody_makes_a_table_in_any_way(server, ada, owner, request):
    table, hosted = finished_game(ada), ada.ask("tables", **WITH_A_FRIEND)["id"]
    owner("password", password="Cold Feet")
    request.addfinalizer(lambda: owner("password", password=""))
    play_on = {"game": "icedice", "options": {}, "steps": [], "names": ["", ""], "seat": 0}
    play_on |= {"name": "", "is_own_seat": False, "pace": "fast"}
    for path, body in (
        ("tables", WITH_A_BOT),
        ("events", AS_A_PLAYER["events"]),
        ("reviews/play-on", play_on),
    ):
        assert "club password" in ada.send(path, body).json()["error"]
    assert "club password" in ada.at(table, {"type": "again"})["refusal"]
    assert Person(server).at(hosted, {"type": "sit", "name": "Guest"})["held"] == [1]
    assert ada.send("me/password", {"password": "warm feet"}).status_code == 403
    assert not ada.ask("me/password", password="cold feet ")["needs_password"]
    finished_game(ada)
    assert "cold" not in str(run_sql(server.data, "SELECT * FROM settings")).lower()
    owner("password", password="another")
    assert ada.ask("me")["needs_password"]


def test_nobody_else_can_read_the_dice_of_a_daily_game_even_once_it_is_over(server, ada):
    day = ada.get("today/2000-01-01").json()["day"]
    table = ada.ask(f"games/icepack/daily/{day}", name="Ada", pace="instant")["id"]
    ada.at(table, RESIGN)
    stranger = Person(server)
    assert ada.get(f"tables/{table}/record").status_code == 200
    assert "only its own player" in stranger.get(f"tables/{table}/record").text.lower()
    with stranger.socket(table) as socket:
        assert "only its own player" in answer(socket, {"type": "hello"})["text"].lower()
