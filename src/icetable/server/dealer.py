"""A table's game: it saves each step, and plays those that are no person's to choose."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from icetable.bots.levels import Bot, new_bot
from icetable.compiled.position import CHANCE
from icetable.core.errors import IllegalMove
from icetable.core.rules.referee import Move as Step
from icetable.core.seeds import new_rng
from icetable.core.state import Resign, State, restore
from icetable.server.forms import Pace
from icetable.server.header import Header
from icetable.server.protocol import Best
from icetable.server.scheduler import Pending, Scheduler
from icetable.server.store import SavedTable, Store, StoreError
from icetable.server.timekeeper import SavedClock, Timekeeper
from icetable.server.undo import Retreat, retreat

# How long the table lets each step be seen, as a share of what the game asks for.
PACES: dict[Pace, float] = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
HUMAN_SECONDS = 2.0  # the least that a bot takes over a choice, in a timed game
RETRY_SECONDS = 3.0


class Dealer:
    """Every change is on disk before it is made here, and before `changed` tells anyone."""

    def __init__(
        self, saved: SavedTable, store: Store, scheduler: Scheduler, changed: Callable[[], None]
    ) -> None:
        self.id, self.header, self.pace = saved.id, saved.header, saved.pace
        self.state = restore(saved.header.game, saved.header.options, saved.steps)
        self.revision = saved.revision
        self._store, self._scheduler, self._changed = store, scheduler, changed
        limits, people = self.header.time_limits(), self.header.people
        self.time = Timekeeper(limits, people, saved.clock, scheduler.now) if limits else None
        self.bests = self._load_bests()
        self.remark = ""  # why the table played for someone, until a person next moves
        self.trouble = ""  # why its own step is held up
        self.retreat: Retreat | None = None
        self._bots: dict[int, Bot] = {}
        self._pending: list[Pending] = []
        self._last_step_at = scheduler.now()
        self._plan()

    @property
    def is_halted(self) -> bool:
        return self.header.is_gathering or (self.time is not None and self.time.halts_play)

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def stop(self) -> None:
        while self._pending:
            self._pending.pop().cancel()

    def expect(self, revision: int) -> None:
        """Refuse a person's request unless it is in time, and answers the table as it stands."""
        if self.header.is_gathering:
            raise IllegalMove("the game begins when every seat is taken")
        if self.is_halted:
            raise IllegalMove("the clock is not running")
        if self.time and (overdue := self.time.clock.overdue_step(self.state)):
            self.play(self.state.read(overdue))
            raise IllegalMove("that move arrived after the time")
        if revision != self.revision:
            raise IllegalMove("the game had moved on before that arrived")

    def play(self, move: Step, remark: str = "") -> None:
        after = self.state.copy()
        after.apply(move)
        clock = self.time.saved() if self.time else None
        result = None if isinstance(move, Resign) else self._solo_result(after, clock)
        self._store.add_step(self.id, self.revision, after.write(move), clock, result)
        if result:
            self.bests = self._load_bests()
        self._arrive(after, remark)

    def take_back(self, steps_left: int) -> None:
        self._store.add_undo(self.id, self.revision, steps_left)
        self._arrive(self.state.rewound(steps_left), remark="")

    def set_header(self, header: Header) -> None:
        self._store.set_header(self.id, header)
        before, self.header = self.header, header
        if before.is_gathering or before.people != header.people:
            self._plan()
        self._changed()

    def set_pace(self, pace: Pace) -> None:
        self._store.set_pace(self.id, pace)
        self.pace = pace
        self._plan()
        self._changed()

    def set_clock(self, clock: SavedClock) -> None:
        assert self.time
        self._store.set_clock(self.id, clock)
        self.time.adopt(clock)
        self._plan()
        self._changed()

    def _arrive(self, state: State, remark: str) -> None:
        self.state, self.remark, self.trouble = state, remark, ""
        self.revision += 1
        self._last_step_at = self._scheduler.now()
        self._plan()
        self._changed()

    def _solo_result(self, state: State, clock: SavedClock | None) -> tuple[str, Best] | None:
        header = self.header
        if state.to_move is not None or state.players > 1 or not header.people or header.head_start:
            return None
        return header.league, Best(
            name=header.names[0],
            score=state.scores[0],
            turns=state.position().turn,
            seconds=clock.used if clock else None,
            day=header.day.isoformat(),
            hinted=header.seats[0].hints_taken > 0,
            is_this_game=True,
        )

    def _load_bests(self) -> list[Best]:
        return self._store.bests(self.header.league, self.id) if self.state.players == 1 else []

    def _plan(self) -> None:
        """Arrange the next step, if it is not for a person to choose."""
        self.stop()
        state, header = self.state, self.header
        if self.time:
            self.time.people = header.people
            self.time.follow(state)
            self._set_alarm(self.time)
        self.retreat = None if self.is_halted else retreat(state, header.company, header.head_start)
        seat = state.to_move
        if seat is None or self.is_halted:
            return
        if seat == CHANCE or state.plays_itself(header.company):
            self._play_in_time(state.sample(new_rng()))
        elif level := header.seats[seat].bot:
            think = partial(self._think, level, seat, state)
            answer = partial(self._answer, seat)
            self._pending.append(self._scheduler.in_background(self.id, think, answer))

    def _think(self, level: str, seat: int, state: State) -> Step:
        if seat not in self._bots:  # kept, as a user's agent may be slow to make, or remember
            self._bots[seat] = new_bot(level)
        return state.read_choice(self._bots[seat].choose(state))

    def _answer(self, seat: int, thought: Future[Step]) -> None:
        if error := thought.exception():
            logging.getLogger(__name__).error("a bot failed, and forfeits", exc_info=error)
            self._play_or_retry(Resign(seat), f"{self.header.names[seat]} broke down")
        else:
            self._play_in_time(thought.result(), least=HUMAN_SECONDS if self.time else 0)

    def _set_alarm(self, time: Timekeeper) -> None:
        if time.clock.is_running:
            self._later(time.seconds_to_next_look(), partial(self._look_at_clock, time))

    def _look_at_clock(self, time: Timekeeper) -> None:
        if overdue := time.clock.overdue_step(self.state):
            late = "time ran out on the last turn, so the table played it"
            self._play_or_retry(self.state.read(overdue), late if time.clock.left else "")
            return
        self._plan()
        with suppress(StoreError):  # the next step will say so
            self._store.set_clock(self.id, time.saved())

    def _play_in_time(self, move: Step, least: float = 0) -> None:
        """Play once the last step has been seen."""
        seen = 0.0
        if PACES[self.pace] and self.state.steps:
            seen = self.state.events(None, self.state.steps - 1)[0]["seconds"] * PACES[self.pace]
        wait = self._last_step_at + seen + least - self._scheduler.now()
        self._later(max(wait, 0), partial(self._play_or_retry, move, self.remark))

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        """Unless the game moves on first."""
        self._pending.append(self._scheduler.later(seconds, action))

    def _play_or_retry(self, move: Step, remark: str) -> None:
        try:
            self.play(move, remark)
        except StoreError as error:
            self.trouble = str(error)
            self.stop()
            self._later(RETRY_SECONDS, partial(self._play_or_retry, move, remark))
            self._changed()
