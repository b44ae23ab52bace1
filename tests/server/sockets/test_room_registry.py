"""Many tables: what is kept in memory and on disk, and what a change of rules does to them."""

import gc
import weakref
from dataclasses import replace

import pytest

import icetable
from examples import pig
from icetable.core import registry as games
from icetable.server import limits
from icetable.server.refusals import NotFound
from icetable.table.rows import RulesChanged
from tests.support.databases import run_sql
from tests.support.rooms import DECIDING, OPEN, Page, setup_for

TWO = setup_for("icedice", None, None)
WON_AT_PIG = ["roll", "rolled 6", "roll", "rolled 2"]


def test_an_idle_table_is_freed_at_once_and_comes_back_whole(rooms, registry, scheduler):
    rooms.save(TWO, DECIDING)
    page = Page(registry.call("room", "t"))
    scheduler.wait(2 * limits.IDLE_SECONDS)
    assert registry.call("room", "t") is page.room
    page.leave()
    room = weakref.ref(page.room)
    del page
    gc.collect()
    gc.disable()
    try:
        scheduler.wait(2 * limits.IDLE_SECONDS)
        assert room() is None
    finally:
        gc.enable()
    assert registry.call("room", "t").table.state.history == DECIDING


def test_only_a_table_that_never_began_is_deleted_and_only_after_a_week(rooms, registry, tmp_path):
    rooms.save(TWO, DECIDING)
    old = registry.call("create", setup_for("icedice", None, OPEN), "host")
    run_sql(tmp_path, "UPDATE tables SET changed_on = date('now', '-8 days')")
    new = registry.call("create", setup_for("icedice", None, OPEN), "host")
    rooms.scheduler.wait(60)
    assert [rooms.store.load(table) is not None for table in ("t", new, old)] == [True, True, False]
    with pytest.raises(NotFound):
        registry.call("room", old)


def test_tables_are_limited_on_disk_and_in_memory(registry, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES", 2)
    monkeypatch.setattr(limits, "MOST_OPEN_TABLES", 1)
    first, second = (registry.call("create", TWO, "host") for _ in range(2))
    with pytest.raises(limits.LimitReached, match="at most 2 games"):
        registry.call("create", TWO, "host")
    Page(registry.call("room", first))
    with pytest.raises(limits.LimitReached, match="too many games open"):
        registry.call("room", second)
    assert "game: icedice" in registry.call("record", second)[1]


@pytest.fixture
def finished_pig(example_games, rooms):
    page = Page(rooms.open(setup_for("pig", None, "easy", options={"target": "8"}), WON_AT_PIG))
    page.play("stop")
    assert page.last["headline"] == "You won!"


def with_more_points(table, target, max_turns):
    pig.set_up(table, target, max_turns)
    table.points[1] = 3


def with_a_higher_target(table, target, max_turns):
    pig.set_up(table, target + 1, max_turns)


@pytest.mark.parametrize(
    "edit",
    [
        {"version": 2},
        {"rules": replace(pig.RULES, set_up=with_more_points)},
        {"rules": replace(pig.RULES, set_up=with_a_higher_target)},
    ],
)
def test_a_result_stands_after_the_rules_are_edited(finished_pig, registry, edit):
    games.register(replace(pig.GAME, **edit))
    with pytest.raises(RulesChanged, match=r"Player 1 won\. .* Scores: Player 1 8, Easy bot 0"):
        registry.call("room", "t")
    _, record = registry.call("record", "t")
    assert "result: Player 1 won." in record
    games.register(pig.GAME)
    assert icetable.replay(record).winners == (0,)


def test_an_unfinished_game_does_not_go_on_under_other_rules(example_games, rooms, registry):
    rooms.save(setup_for("pig", None, "easy"), WON_AT_PIG)
    games.register(replace(pig.GAME, version=2))
    with pytest.raises(RulesChanged, match="cannot go on"):
        registry.call("room", "t")


def test_rematches_count_against_the_limit_on_new_tables(rooms, monkeypatch):
    monkeypatch.setattr(limits, "VISITORS_NEW_TABLES", limits.Rate(2, 0.001))
    page, refusals = Page(rooms.open(TWO, DECIDING)), []
    for _ in range(3):
        page.send("resign", seat=0)
        refusals.append(page.send("again")[:15])
        page = rooms.next_game(page) if page.last["next_table"] else page
    assert refusals == ["", "", "Too many tables"]


def test_the_steps_in_memory_have_a_ceiling_that_a_new_game_is_not_under(
    rooms, registry, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_OPEN_STEPS", 3)
    monkeypatch.setattr(limits, "SHORT_GAME_STEPS", 1)
    for table, steps in {"first": DECIDING, "second": DECIDING, "new": []}.items():
        rooms.save(TWO, steps, table)
    first = Page(registry.call("room", "first"))
    with pytest.raises(limits.LimitReached, match="too many games open"):
        registry.call("room", "second")
    new = Page(registry.call("room", "new"))
    first.force("stop", "rolled blue small", "take blue small", "stop", "rolled green small")
    rooms.scheduler.wait(10)
    assert [page.messages[-1]["type"] for page in (first, new)] == ["dropped", "update"]
