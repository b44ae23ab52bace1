"""Whatever happens at a table, in whatever order, its stored rows rebuild it."""

import sqlite3
from contextlib import suppress
from dataclasses import fields
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import icetable
from icetable.core.seeds import new_rng
from icetable.server.storage import queries
from icetable.server.storage.migrations import migrate
from icetable.table import requests, seat_changes, transitions, turns
from icetable.table.caller import Caller
from icetable.table.rows import rebuild
from icetable.table.schedule import BotTurn, ClockCheck, next_task
from icetable.table.setup import config_for
from icetable.table.table import Table
from icetable.table.undo import undo_point
from tests.support.rooms import OPEN, setup_for

HOLDERS = ["host", "friend", "phone", "stranger"]
TIMED = {"turns": "0", "minutes": "1", "turn_limit": "true"}
SETUPS = [
    setup_for("icedice", None, OPEN, "easy", options={"trees": "1"}, allows_stand_ins=True),
    setup_for("icedice", None, None, OPEN, options={"trees": "1"}, allows_stand_ins=True),
    setup_for("snowman", None, "easy"),
    setup_for("icedice", None, OPEN, "easy", is_rated=True),
    setup_for("blackice", None, OPEN, days_a_turn=1),
    setup_for("blackice", None, OPEN, allows_stand_ins=True),
    setup_for("icepack", None, options=TIMED),
    setup_for("icepack", None, OPEN, options=TIMED, allows_stand_ins=True),
]
NOT_STORED = {"state", "changed_at", "stepped_at"}

holders, seats, picks = st.sampled_from(HOLDERS), st.integers(0, 2), st.integers(0, 999)
arrangements = st.one_of(
    st.builds(requests.Sit, name=st.sampled_from(["Ada", "Bo", "ada", ""])),
    st.builds(requests.SeatBot, seat=seats),
    st.builds(requests.OpenSeat, seat=seats),
    st.builds(requests.Rename, seat=seats, name=st.sampled_from(["Ada", "Di"])),
    st.builds(requests.AllowHints, seat=seats, allowed=st.booleans()),
    st.builds(requests.SecretSeen, seat=seats, step=st.integers(0, 20)),
    st.builds(requests.SetPace, pace=st.sampled_from(["slow", "instant"])),
    st.builds(requests.Pause),
    st.builds(requests.ResignSeat, seat=seats),
)


def stored_part(table):
    kept = {field.name: getattr(table, field.name) for field in fields(Table)}
    return {name: kept[name] for name in kept.keys() - NOT_STORED} | {"steps": table.state.history}


class TableMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=picks)
    def make(self, setup, seed):
        self.now, self.random, self.dice = 0.0, Random(seed), new_rng(seed)
        self.database = sqlite3.connect(":memory:")
        migrate(self.database, 0)
        stored = transitions.new_table(config_for(setup, self.caller("host")), self.random)
        queries.add_table(self.database, stored)
        self.table, self.late_tasks = rebuild(stored), []

    def teardown(self):
        with suppress(AttributeError):
            self.database.close()

    def caller(self, holder):
        others = dict.fromkeys(set(HOLDERS) - {holder}, "absent")
        return Caller(holder, others, unix_time=self.now, random=self.random)

    def happen(self, transition, *arguments):
        before, was = self.table, stored_part(self.table)
        with suppress(icetable.Error):
            change = transitions.dated(transition(before, self.now, *arguments), self.now)
            self.table = change.table
        assert stored_part(before) == was
        if self.table is before:
            return
        assert queries.add_rows(self.database, [change.rows] * 2) == [True, False]
        assert (self.table.version, change.task) == (before.version + 1, next_task(self.table))
        assert self.table.clock.used >= before.clock.used
        assert before.result in (None, self.table.result)
        assert queries.add_rows(self.database, [change.rows]) == [False]
        if isinstance(task := next_task(before), BotTurn):
            self.late_tasks.append((task, before.state.sample(self.dice)))

    def ask(self, holder, request):
        self.happen(transitions.handle, self.caller(holder), request)

    @rule(holder=holders, request=arrangements)
    def arrange(self, holder, request):
        self.ask(holder, request)

    @precondition(lambda self: self.table.is_halted)
    @rule()
    def begin(self):
        self.ask("friend", requests.Sit(name="Cy"))
        for holder in HOLDERS:
            self.ask(holder, requests.Ready())

    @rule(pick=picks, seconds=st.sampled_from([0, 0.5, 8]), is_undone=st.booleans())
    def move(self, pick, seconds, is_undone):
        for _ in range(20):
            if (seat := self.table.thrower) is not None:
                throw = requests.Throw(revision=self.table.revision)
                self.ask(self.table.config.seats[seat].holder, throw)
            if next_task(self.table) and not isinstance(next_task(self.table), ClockCheck):
                self.run_task()
        state, self.now = self.table.state, self.now + seconds
        if state.to_move in self.table.config.people:
            holder, moves = self.table.config.seats[state.to_move].holder, state.legal_moves()
            move = requests.MakeMove(revision=self.table.revision, move=moves[pick % len(moves)])
            self.ask(holder, move)
            revision = self.table.revision
            self.ask(holder, move)
            assert self.table.revision == revision
        if is_undone and (point := undo_point(self.table)):
            undo = requests.Undo(revision=self.table.revision)
            self.ask(self.table.config.seats[point.seat].holder, undo)

    @precondition(lambda self: next_task(self.table))
    @rule()
    def run_task(self):
        task = next_task(self.table)
        self.now = max(self.now, task.at)
        if isinstance(task, ClockCheck):
            self.happen(transitions.check_clock, self.random)
        else:
            self.happen(transitions.play_task, task, self.table.state.sample(self.dice))

    @precondition(lambda self: self.late_tasks)
    @rule()
    def a_bot_answers_late(self):
        (task, move), before = self.late_tasks.pop(), self.table
        self.happen(transitions.play_task, task, move)
        assert self.table is before or task.revision == before.revision

    @precondition(lambda self: self.table.clock_runs)
    @rule(seconds=st.sampled_from([19, 21, 61]))
    def time_passes(self, seconds):
        self.now += seconds
        self.happen(transitions.check_clock, self.random)

    @precondition(lambda self: self.table.due_at is not None)
    @rule()
    def a_turns_time_is_up(self):
        self.now = max(self.now, self.table.due_at)
        self.happen(transitions.update, lambda table: turns.time_up(table, self.now))

    @rule(holder=holders, seat=seats, device=holders)
    def switch_device(self, holder, seat, device):
        key = f"key {self.table.version}"
        self.happen(transitions.update, lambda t: seat_changes.set_key(t, holder, seat, key))
        self.happen(transitions.arrive, device, key)

    @rule(holder=holders)
    def leave_and_return(self, holder):
        self.happen(transitions.players_left)
        self.happen(transitions.arrive, holder, None)

    @precondition(lambda self: self.table.is_over)
    @rule()
    def rematch(self):
        before = self.table
        self.ask(before.config.host, requests.PlayAgain())
        self.the_rows_rebuild_the_table()
        self.table = rebuild(queries.read_table(self.database, self.table.next_table))
        self.table, self.late_tasks = self.table.resumed(self.now), []
        old, new = before.config, self.table.config
        assert (new.games_before, self.table.series) == (old.games_before + 1, before.series)
        assert new.names == old.names[1:] + old.names[:1]
        assert sum(seat.wins + seat.shared_wins for seat in new.seats) == len(
            before.result.credited
        ) + sum(seat.wins + seat.shared_wins for seat in old.seats)

    @rule(seconds=st.sampled_from([0, 1000]))
    def restart(self, seconds):
        self.now += seconds
        self.table = rebuild(queries.read_table(self.database, self.table.id)).resumed(self.now)

    @invariant()
    def the_rows_rebuild_the_table(self):
        rebuilt = rebuild(queries.read_table(self.database, self.table.id))
        assert stored_part(rebuilt) == stored_part(self.table)
        assert self.table.is_over == (self.table.result is not None)

    @invariant()
    def each_person_is_rated_once_for_a_rated_game(self):
        config, query = self.table.config, "SELECT count(*) FROM ratings WHERE table_id = ?"
        rated = config.person_count * (config.is_rated and self.table.is_over)
        assert self.database.execute(query, [self.table.id]).fetchall() == [(rated,)]


TestTable = pytest.mark.slow(TableMachine.TestCase)
TestTable.settings = settings(
    max_examples=60,
    stateful_step_count=30,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
