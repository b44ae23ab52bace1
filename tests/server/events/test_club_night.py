"""Whole club nights, on a real server."""

import csv
import io
import json
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
from websockets.exceptions import WebSocketException

from tests.support.browser.harness import Server
from tests.support.sockets import Person, answer, receive

pytestmark = pytest.mark.slow

PEOPLE, ROUNDS, KILLED_IN_ROUND = 32, 5, 3
MOVES_BEFORE_RESIGNING = 2


class Night:
    def __init__(self, server, people):
        self.organiser = Person(server)
        self.path = f"events/{self.organiser.ask('events', title='', game='icedice')['id']}"
        self.people = [Person(server) for _ in range(people)]
        for number, person in enumerate(self.people):
            self.ask(person, type="join", name=f"P{number:02}")

    def ask(self, person=None, **request):
        return (person or self.organiser).ask(self.path, request=request)

    def view(self, person=None):
        return (person or self.organiser).get(self.path).json()["event"]

    def table_of(self, person):
        view = self.view(person)
        pairings = view["rounds"][-1]["pairings"]
        return next(each["table"] for each in pairings if view["you"] in each["entrants"])


def play(person, table, ended):
    """Both make some moves, and then the later name resigns. Gives the winner's name."""
    with person.socket(table) as socket:
        update, moves = answer(socket, {"type": "hello"}), 0
        [seat], names = update["held"], [each["name"] for each in update["seats"]]
        request, asked_at = {"type": "pace", "pace": "instant"}, None
        while update["view"]["to_move"] is not None:
            if update["moves"] and asked_at != update["revision"]:
                moves, asked_at = moves + 1, update["revision"]
                request = {"type": "move", "revision": asked_at, "move": update["moves"][-1]}
                if moves > MOVES_BEFORE_RESIGNING and names[seat] == max(names):
                    request = {"type": "resign", "seat": seat}
            if request:
                socket.send(json.dumps(request))
            request, update = None, receive(socket)
        ended.set()
        return names[update["view"]["winners"][0]]


def test_32_people_play_five_rounds_through_a_kill(tmp_path):
    server, winners = Server(tmp_path), {}
    night = Night(server, PEOPLE)

    def take_part(person, table, ended):
        with suppress(OSError, WebSocketException):
            winner = play(person, table, ended)
            assert winners.setdefault(table, winner) == winner

    try:
        for number in range(1, ROUNDS + 1):
            night.ask(type="start", number=number)
            tables = list(map(night.table_of, night.people))
            for is_killed in [True] * (number == KILLED_IN_ROUND) + [False]:
                with ThreadPoolExecutor(PEOPLE) as threads:
                    ended = Event()
                    games = threads.map(take_part, night.people, tables, [ended] * PEOPLE)
                    if is_killed:
                        assert ended.wait(120)
                        server.stop(signal.SIGKILL)
                    list(games)
                if is_killed:
                    server = Server(tmp_path, port=server.port)
        view = night.ask(type="finish", is_finished=True)["event"]
        sheet = night.organiser.get(f"{night.path}/results").content.decode("utf-8-sig")
    finally:
        assert server.stop() == ""
    pairs = {frozenset(each["entrants"]) for one in view["rounds"] for each in one["pairings"]}
    assert len(pairs) == len(winners) == ROUNDS * PEOPLE // 2
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert +Counter({row["name"]: float(row["points"]) for row in rows}) == Counter(
        winners.values()
    )
    assert [row["name"] for row in rows if float(row["points"]) == ROUNDS] == [rows[0]["name"]]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    yield server
    assert server.stop() == ""


@pytest.fixture
def night(server):
    night = Night(server, 2)
    night.ask(type="start", number=1)
    return night


def test_a_lost_phones_running_game_moves_to_the_new_one(server, night):
    lost, phone = night.people[0], Person(server)
    table, entrant = night.table_of(lost), night.view(lost)["you"]
    seats = lost.at(table)["held"]
    night.ask(phone, type="recover", key=night.ask(type="key", entrant=entrant)["key"])
    assert (phone.at(table)["held"], lost.at(table)["held"]) == (seats, [])
    assert [len(each.get("me/home").json()["events"]) for each in (phone, lost)] == [1, 0]


@pytest.mark.parametrize("how", ["leaving", "deleting"])
def test_whoever_goes_resigns_and_their_opponent_keeps_the_point(night, how):
    goer = night.people[0]
    if how == "leaving":
        night.ask(goer, type="playing", entrant=night.view(goer)["you"], is_playing=False)
    else:
        goer.ask("me/delete")
    rows = [
        (each["name"], each["points"], each["is_playing"]) for each in night.view()["standings"]
    ]
    assert rows == [("P01", 1, True), ("P00" if how == "leaving" else "Former player 1", 0, False)]


def test_its_tables_have_no_hints_no_chat_and_no_rematch_and_tell_spectators_no_event(
    server, night
):
    person, table = night.people[0], night.table_of(night.people[0])
    update = person.at(table, {"type": "say", "text": "hello"})
    assert (update["refusal"], update["seats"][0]["may_hint"]) == (
        "This table has only its phrases.",
        False,
    )
    resign = {"type": "resign", "seat": update["held"][0]}
    assert "the organiser starts" in person.at(table, resign, {"type": "again"})["refusal"]
    assert Person(server).at(table)["event"] is None


def test_a_page_that_knows_the_latest_is_sent_nothing_until_a_result_comes(night):
    person = night.people[0]
    path = f"{night.path}?known={person.get(night.path).json()['stamp']}"
    assert person.get(path).json()["event"] is None
    table = night.table_of(person)
    person.at(table, {"type": "resign", "seat": person.at(table)["held"][0]})
    assert person.get(path).json()["event"]["standings"][0]["name"] == "P01"
