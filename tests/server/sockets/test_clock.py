"""The clock and solo bests, through Ice Pack. No test sleeps: time is the scheduler's."""

import pytest

import icetable
from tests.support.games.icepack import QUIET, QUIET_FOR_TWO, ROW_OF_FIVES, arrived, game
from tests.support.rooms import (
    STRANGER,
    Page,
    setup_for,
    words,
)

SLOW = game(
    "1 5 1 / 4 1 3 / 6 1 1 / 6 6 2", "rolled 1 2 5; drop 5 in 3; rolled 1 2 5; drop 5 in 1"
).history


@pytest.fixture
def sit(rooms):
    def sit(*players, steps=None, table="t", **options):
        board = QUIET if len(players) == 1 else QUIET_FOR_TWO
        if steps is None:
            steps = game(board, "rolled 1 2 6", players=len(players)).history
        setup = setup_for("icepack", *players, options={"turns": "0", **options})
        return Page(rooms.open(setup, steps, table))

    return sit


def left(page):
    again = Page(page.room)
    again.leave()
    return again.last["clock"]["left"]


def test_nothing_is_dealt_and_no_time_passes_until_the_players_are_ready(sit, scheduler):
    page = sit(None, steps=[])
    scheduler.wait(1000)
    assert Page(page.room, STRANGER).send("ready")
    assert (page.last["revision"], left(page), page.last["clock"]["awaited"]) == (0, 600, [0])
    page.send("ready")
    scheduler.wait(10)
    assert page.last["revision"] >= 13
    assert 590 < left(page) < 600


def test_the_game_ends_by_itself_when_the_time_is_up(sit, scheduler):
    page = sit(None, minutes="12")
    page.send("ready")
    scheduler.wait(719.9)
    assert page.last["view"]["to_move"] == 0
    scheduler.wait(0.1)
    assert words(page.last["view"]["ending"]) == "Time ran out, with a score of 12."
    assert "clock: 12:00" in page.record


def test_a_move_that_arrives_after_the_time_is_refused(sit, scheduler):
    page = sit(None)
    page.send("ready")
    scheduler.time += 600  # before any timer has fired
    assert page.play("drop 6 in 1") == "That move arrived after the time."
    scheduler.wait()
    assert page.history[-2:] == ["rolled 1 2 6", "time"]


def test_no_player_can_call_time(sit):
    page = sit(None, None)
    page.send("ready")
    assert "not the player's to take" in page.play("time")


def test_the_clock_survives_a_reload_and_stands_while_the_server_is_down(sit, rooms, scheduler):
    page = sit(None)
    page.send("ready")
    scheduler.wait(100)
    assert left(page) == 500
    scheduler.jobs.clear()
    scheduler.wait(5000)
    again = Page(rooms.restart())
    assert (again.last["clock"]["left"], again.last["clock"]["running"]) == (500, True)


def test_the_clock_stands_while_a_bot_thinks(sit, scheduler):
    steps = game(QUIET_FOR_TWO, "rolled 1 2 6; drop 6 in 3; rolled 1 2 6", players=2).history
    scheduler.thinking_seconds = 50
    page = sit(None, "easy", steps=steps)
    page.send("ready")
    scheduler.wait(49)
    assert (page.last["view"]["to_move"], left(page), page.last["clock"]["running"]) == (
        1,
        600,
        False,
    )


def test_a_bot_keeps_a_human_pace_against_the_clock(sit, scheduler):
    steps = game(QUIET_FOR_TWO, "rolled 1 2 6; drop 6 in 3; rolled 1 2 6", players=2).history
    page = sit(None, "easy", steps=steps)
    page.send("pace", pace="instant")
    page.send("ready")
    scheduler.wait(1.9)
    assert page.history == steps
    scheduler.wait(0.2)
    assert page.room.table.state.steps > len(steps)


def test_a_solo_pause_stops_the_clock_and_hides_the_board(sit, scheduler):
    page = sit(None)
    page.send("ready")
    scheduler.wait(30)
    page.send("pause")
    scheduler.wait(5000)
    assert (page.last["view"]["board"], left(page), bool(page.last["why_no_record"])) == (
        {},
        570,
        True,
    )
    assert page.play("drop 6 in 1") == "The clock is not running."
    page.send("ready")
    assert page.play("drop 6 in 1") == ""


def test_a_game_that_is_resigned_in_a_pause_shows_its_board(sit):
    page = sit(None)
    page.send("pause")
    page.send("resign", seat=0)
    assert (words(page.last["view"]["ending"]), page.last["view"]["board"] != {}) == (
        "You resigned.",
        True,
    )


def test_a_game_for_two_cannot_be_paused_and_an_untimed_one_has_no_clock(sit):
    assert "Only a running solo game" in sit(None, None).send("pause")
    for table, options in {"u": {"turns": "5"}, "v": {"goals": "1-1-1"}}.items():
        page = sit(None, table=table, **options)
        assert page.last["clock"] is None
        assert "timed game" in page.send("ready")


def test_with_the_turn_limit_a_slow_turn_gets_a_free_drop_and_no_mark(sit, scheduler):
    ones = game("1 1 1 / 1 1 1 / 1 1a 1b / 1 1 1", "rolled 2 3 4", players=2).history
    page = sit(None, None, steps=ones, turn_limit="true")
    page.send("ready")
    scheduler.wait(19.9)
    assert page.history == ones
    scheduler.wait(0.1)
    dropped, skipped, _ = page.history[len(ones) :]
    assert (" as " in dropped, skipped, page.last["clock"]["turn_left"]) == (False, "skip", 20)
    assert "Time ran out on the last turn" in page.last["notice"]


def test_the_clock_stands_while_a_forced_drop_is_shown(sit):
    page = sit(None, steps=game(steps="rolled 1 1 6").history)
    page.send("ready")
    assert not page.last["clock"]["running"]


def test_without_the_turn_limit_a_turn_may_take_any_time(sit, scheduler):
    page = sit(None, None)
    page.send("ready")
    scheduler.wait(500)
    assert (page.last["revision"], page.last["clock"]["turn_left"]) == (13, None)


def test_a_table_of_bots_cannot_be_timed(sit):
    with pytest.raises(icetable.Error, match="never runs for bots"):
        sit("easy", "easy")


def test_solo_bests_are_kept_for_each_set_of_options(sit):
    quick = arrived(ROW_OF_FIVES).history
    costly = [*quick[:-1], "drop 1 in 1 as 5"]
    for table, steps in {"slow": SLOW, "costly": costly, "quick": quick}.items():
        page = sit(None, steps=steps, table=table, goals="1-0-0")
        assert page.play("mark 1 at 1") == ""
    ranked = [(best["score"], best["turns"], best["is_this_game"]) for best in page.last["bests"]]
    assert ranked == [(13, 1, True), (10, 1, False), (13, 2, False)]
    assert sit(None, table="same", goals="1-0-0").last["bests"][0]["score"] == 13
    assert sit(None, table="other", goals="1-0-0", super_packed="true").last["bests"] == []


def test_a_solo_best_that_was_made_with_a_hint_is_marked(sit, scheduler):
    for table in ("helped", "alone"):
        page = sit(None, steps=arrived(ROW_OF_FIVES).history, table=table, goals="1-0-0")
        if table == "helped":
            page.answer("hint")
            scheduler.wait()
        page.play("mark 1 at 1")
    assert [best["hinted"] for best in page.last["bests"]] == [False, True]


def test_an_undo_gives_back_none_of_the_turns_time(sit, scheduler):
    page = sit(None, None, turn_limit="true")
    page.send("ready")
    scheduler.wait(15)
    page.play("drop 6 in 3")
    assert page.last["clock"]["turn_left"] == 20
    assert page.answer("undo") == ""
    assert (page.last["clock"]["turn_left"], page.last["clock"]["left"]) == (5, 585)


@pytest.mark.parametrize("players", [[None], [None, "easy"], [None, None]])
def test_the_clock_stops_when_the_last_players_page_closes(sit, scheduler, players):
    page = sit(*players)
    watcher = Page(page.room, STRANGER)
    page.send("ready")
    scheduler.wait(30)
    page.leave()
    scheduler.wait(5000)
    again = Page(page.room)
    assert (again.last["clock"]["left"], again.last["clock"]["paused"]) == (570, True)
    assert (watcher.last["view"]["to_move"], again.last["bests"]) == (0, [])
    assert (again.send("ready"), again.play("drop 6 in 1")) == ("", "")


def test_the_clock_runs_on_for_a_friend_who_leaves_while_the_other_stays(rooms, scheduler):
    steps = game(QUIET_FOR_TWO, "rolled 1 2 6", players=2).history
    host, friend = rooms.gather("icepack", steps, options={"turns": "0"})
    host.send("ready"), friend.send("ready"), host.leave()
    scheduler.wait(600)
    assert friend.history[-1] == "time"


def test_a_goal_ranks_by_its_turns_and_a_missed_goal_is_no_best(sit):
    def mark(table, steps, turns="0"):
        page = sit(None, steps=steps, table=table, goals="1-0-0", turns=turns)
        assert page.play("mark 1 at 1") == ""
        return page

    quick = arrived(ROW_OF_FIVES).history
    mark("costly", [*quick[:-1], "drop 1 in 1 as 5"])
    slow = mark("slow", SLOW)
    assert [(best["score"], best["turns"]) for best in slow.last["bests"]] == [(10, 1), (13, 2)]
    assert slow.last["headline"] == "Game over!"
    assert mark("quick", quick).last["headline"] == "A new best!"
    missed = sit(None, steps=quick, table="missed", goals="2-0-0", turns="1")
    missed.play("mark 1 at 1")
    assert (missed.last["headline"], missed.last["bests"]) == ("Game over!", [])


def test_a_turn_limit_that_was_set_for_two_does_not_reach_a_solo_game(sit):
    assert sit(None, turn_limit="true").last["settings"]["turn_limit"] == "false"


def test_a_solo_record_waits_for_the_end_as_its_review_would_be_an_unmarked_hint(sit):
    page = sit(None, turns="5")
    assert "waits for the end" in page.last["why_no_record"]
    page.send("resign", seat=0)
    assert (page.last["why_no_record"], page.last["bests"]) == ("", [])
