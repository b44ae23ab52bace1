"""Puzzles on a server: what a page is told, ratings, and a player's own mistakes."""

import json
from datetime import date, timedelta

import pytest

from icetable.analysis.puzzles.puzzle import as_file
from icetable.core.errors import Error, IllegalMove
from icetable.server.puzzles.library import Library
from icetable.server.puzzles.solving import COMES_BACK_SECONDS, Puzzles
from icetable.server.refusals import Forbidden, NotFound
from icetable.server.storage import puzzles as stored
from icetable.server.tokens import hashed
from tests.support.puzzles import STOP, TREE_AT_STAKE, TWO_WAYS
from tests.support.rooms import FRIEND, TOKEN, Page, setup_for

ADA, BO = hashed(TOKEN), hashed(FRIEND)


@pytest.fixture
def library(tmp_path):
    (tmp_path / "own.jsonl").write_bytes(as_file([STOP, TWO_WAYS]))
    return Library([tmp_path / "own.jsonl"])


@pytest.fixture
def puzzles(registry, library):
    return Puzzles(registry, library)


@pytest.fixture
def ask(registry, puzzles):
    def ask(method, *arguments, player=ADA):
        return registry.run(getattr(puzzles, method)(*arguments, player, "here"))

    return ask


def test_a_page_is_told_the_same_whatever_the_answer_is(registry, tmp_path):
    def shown(**changed):
        (tmp_path / "p.jsonl").write_bytes(as_file([STOP.model_copy(update=changed)]))
        view = Puzzles(registry, Library([tmp_path / "p.jsonl"])).view(STOP.id, ADA, "here")
        return json.dumps(registry.run(view))

    assert shown() == shown(solution=["roll"], themes=["take"], rating=2000)


def test_the_answer_comes_only_with_the_solution(ask):
    assert ask("attempt", TWO_WAYS.id, ["take red large"])["answer"] is None
    assert ask("attempt", STOP.id, ["roll"])["answer"] is None
    assert ask("attempt", TWO_WAYS.id, ["take red large", "roll"])["frames"][-1]["moves"] == []
    assert ask("attempt", STOP.id, ["stop"])["answer"]["themes"] == ["When to stop"]


def test_only_the_first_try_is_rated_and_a_refused_move_is_none(ask, puzzles):
    with pytest.raises(IllegalMove):
        ask("attempt", STOP.id, ["take red small"])
    first, second = (ask("attempt", STOP.id, [move]) for move in ("stop", "roll"))
    assert first["change"] > 0
    assert first["solving"] == second["solving"] == puzzles.solving(ADA, "icedice")
    assert (first["solving"]["rating"], first["solving"]["solved"]) == (1100 + first["change"], 1)
    assert first["answer"]["rating"] < STOP.rating


def test_looking_at_the_solution_is_a_miss(ask):
    assert ask("give_up", STOP.id)["change"] < 0
    assert ask("attempt", STOP.id, ["stop"])["solving"]["solved"] == 0


def test_the_next_is_new_near_the_rating_and_of_the_theme(library):
    own = library.by_game["icepack"]
    easy, hard = (library.next_for("icepack", "", rating, (), {}) for rating in (0, 4000))
    assert easy.rating + 300 < hard.rating
    assert "diagonal" in library.next_for("icepack", "diagonal", 1100, (), {}).themes
    assert library.next_for("icepack", "", 0, {each.id for each in own[1:]}, {}) == own[0]
    with pytest.raises(Error, match="no such puzzles"):
        library.next_for("icepack", "castling", 1100, (), {})


def test_no_puzzle_of_the_day_comes_twice_until_all_have(library):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(len(library.by_game["icecool"]))]
    assert len({library.of_the_day("icecool", day, "a server").id for day in days}) == len(days)


def test_a_clear_mistake_comes_back_to_its_player_alone_until_it_is_solved(ask, rooms, store):
    def due():
        return store.read(stored.mistakes_due, ADA, rooms.scheduler.unix_time())

    setup = setup_for("icedice", None, "easy", options={"trees": "1"})
    page = Page(rooms.open(setup, [*TREE_AT_STAKE, "roll", "rolled green small"]))
    steps = [2, len(TREE_AT_STAKE)]
    with pytest.raises(Error, match="wait for its end"):
        ask("keep_mistakes", "t", steps)
    page.send("resign", seat=0)
    with pytest.raises(Forbidden):
        ask("keep_mistakes", "t", steps, player=BO)
    assert (ask("keep_mistakes", "t", steps), due()) == (1, [])
    rooms.scheduler.wait(COMES_BACK_SECONDS)
    [mistake] = due()
    with pytest.raises(NotFound):
        ask("view", mistake, player=BO)
    for move in ("roll", "stop"):
        ask("attempt", mistake, [move])
    assert due() == []
    rooms.scheduler.wait(COMES_BACK_SECONDS)
    assert (due(), ask("attempt", mistake, ["stop"])["verdict"]) == ([mistake], "solved")
    rooms.scheduler.wait(10 * COMES_BACK_SECONDS)
    assert due() == []
