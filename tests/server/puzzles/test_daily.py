"""The daily game, on a clock that the tests set."""

from datetime import UTC, date, datetime, timedelta

import pytest

import icetable
from icetable.compiled.position import CHANCE
from icetable.core.errors import Error
from icetable.server.puzzles.daily import DailyGames
from icetable.server.tokens import hashed
from icetable.table.daily import daily_roll, open_days
from tests.support.rooms import FRIEND, OTHER, TOKEN, Page

DAY = date(2027, 3, 1)


def unix_time(day, hours):
    return datetime(*day.timetuple()[:3], tzinfo=UTC).timestamp() + 3600 * hours


class Days:
    def __init__(self, rooms, registry):
        self.rooms, self.run, self.games = rooms, registry.run, DailyGames(registry)
        self.set_clock(DAY)

    def set_clock(self, day, hours=12):
        self.rooms.scheduler.time += unix_time(day, hours) - self.rooms.scheduler.unix_time()

    def begin(self, token=TOKEN, day=DAY):
        name = token.strip("-")
        return self.run(self.games.begin("icepack", day, name, "instant", hashed(token), "here"))

    def play(self, table, token=TOKEN, level="level1"):
        page, bot = Page(self.rooms.load(table), token), icetable.new_bot(level, 0)
        while (state := page.room.table.state).to_move is not None:
            if state.to_move == 0 and not state.is_forced:
                assert page.play(bot.choose(state)) == ""
            self.rooms.scheduler.wait(1)
        return page

    def status(self, day):
        return self.games.status("icepack", day, hashed(TOKEN))


@pytest.fixture
def days(rooms, registry):
    rooms.store.dice_secret = "c"  # with some dice, a full sheet ends one player's game early
    return Days(rooms, registry)


def rolls(page):
    return [step for step in page.history if step.startswith("rolled")]


@pytest.mark.slow
def test_everyone_gets_the_same_dice_whatever_they_do_and_the_board_ranks_them(days):
    weak = days.play(days.begin())
    strong = days.play(days.begin(FRIEND), FRIEND, "level7")
    assert rolls(weak) == rolls(strong) != []
    assert weak.history != strong.history
    board = days.run(days.games.board("icepack", DAY, hashed(TOKEN), "here"))
    scores = {"host": weak.room.table.state.scores[0], "friend": strong.room.table.state.scores[0]}
    assert [(each["name"], each["score"]) for each in board["scores"]] == sorted(
        scores.items(), key=lambda pair: -pair[1]
    )
    assert (board["players"], board["score"], board["streak"]) == (2, scores["host"], 1)
    assert 0 < board["bots_score"] <= board["most"]
    assert "step" not in str(board)


def test_the_dice_follow_from_the_servers_secret_and_the_day():
    def first_rolls(secret, day):
        state = icetable.new_state("icepack", players=1)
        while state.steps < 30:
            state.apply(
                daily_roll(secret, day, state) if state.to_move == CHANCE else state.legal[0]
            )
        return tuple(state.history)

    cases = [("a", DAY), ("a", DAY), ("b", DAY), ("a", DAY + timedelta(1))]
    assert len({first_rolls(*case) for case in cases}) == 3


def test_the_first_try_counts_and_has_no_help(days):
    table = days.begin()
    assert days.begin() == table
    page = Page(days.rooms.load(table))
    days.rooms.scheduler.wait(5)
    assert page.answer("hint") != ""
    page.play(page.room.table.state.legal_moves()[0])
    assert page.answer("undo") != ""
    page.send("resign", seat=0)
    assert (page.send("again"), days.begin()) == ("There is one daily game a day.", table)


def test_nobody_else_can_watch_a_daily_game(days):
    with pytest.raises(Error, match="only its own player"):
        Page(days.rooms.load(days.begin()), OTHER)


@pytest.mark.parametrize(
    ("hours", "first", "last"), [(0, -1, 0), (9.9, -1, 0), (10, -1, 1), (11.9, -1, 1), (12, 0, 1)]
)
def test_a_day_is_open_while_it_is_that_day_anywhere(hours, first, last):
    assert open_days(unix_time(DAY, hours)) == (DAY + timedelta(first), DAY + timedelta(last))


@pytest.mark.parametrize("offset", [-1, 2])
def test_a_day_that_it_is_nowhere_cannot_be_begun(days, offset):
    with pytest.raises(Error, match="anywhere now"):
        days.begin(day=DAY + timedelta(offset))


def test_a_day_that_has_not_begun_has_no_board_to_give_the_bots_score_away(days):
    with pytest.raises(Error, match="from when it begins"):
        days.run(days.games.board("icepack", DAY + timedelta(2), "", "here"))


@pytest.mark.slow
def test_a_streak_runs_across_midnight_and_ends_with_a_day_that_is_missed(days):
    second, third = DAY + timedelta(1), DAY + timedelta(2)
    days.set_clock(DAY, 23.99)
    table = days.begin()
    days.set_clock(second, 1)
    days.play(table)
    days.play(days.begin(day=second))
    assert [days.status(day)["streak"] for day in (DAY, second, third)] == [1, 2, 2]
    late = days.begin(FRIEND, second)
    days.set_clock(third + timedelta(1))
    days.play(late, FRIEND)
    assert days.games.status("icepack", second, hashed(FRIEND))["score"] is None
    assert days.status(third + timedelta(1))["streak"] == 0
