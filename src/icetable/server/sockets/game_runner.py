"""The server's driver of a table: it stores each change, and then runs the table's next task."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import SystemRandom
from typing import NamedTuple, TypeAlias

from icetable.core.errors import Error
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.server.jobs.scheduler import Lane, Pending
from icetable.server.sockets.services import Services
from icetable.server.storage.writer import Done
from icetable.table import transitions
from icetable.table.daily import daily_roll
from icetable.table.schedule import AutoStep, BotTurn, ClockCheck, Task, next_task
from icetable.table.table import Table
from icetable.table.transitions import Change

Transition: TypeAlias = Callable[[Table, float], Change]

RETRY_SECONDS = 3.0  # after the table's own step could not be stored


class Submitted(NamedTuple):
    transition: Transition
    done: Done


class GameRunner:
    """Transitions run one at a time. `changed` hears of each once it is on disk."""

    def __init__(self, table: Table, services: Services, changed: Callable[[Table], None]) -> None:
        """`changed` is given the table as it was before."""
        self.table, self._services, self._changed = table, services, changed
        self._store, self._scheduler = services.store, services.scheduler
        self.visitor: str | None = None
        """Whom the table's own work is done for. While there is none, most tables rest."""
        self.trouble: Error | None = None
        self._queue: deque[Submitted] = deque()
        self._is_storing, self._is_stopped, self._pages = False, False, 0
        self._task: Task | None = None
        self._pending: Pending | None = None

    @property
    def is_busy(self) -> bool:
        return self._is_storing

    def run_for(self, visitors: list[str]) -> None:
        """Those of the open pages, with the earliest first."""
        self.visitor, self._pages = next(iter(visitors), None), len(visitors)
        self._plan(next_task(self.table))

    def stop(self) -> None:
        self._is_stopped = True
        self._plan(None)

    def close(self) -> None:
        self.stop()
        del self._changed

    def lane(self, job: str) -> Lane:
        """A table of bots alone takes its turns apart from its visitor's own games."""
        config = self.table.config
        return Lane((job, config.game), owner=(self.visitor, bool(config.people)))

    def submit(self, transition: Transition, done: Done) -> None:
        self._queue.append(Submitted(transition, done))
        self._run_queue()

    def _run_queue(self) -> None:
        while self._queue and not self._is_storing:
            transition, done = self._queue.popleft()
            try:
                change = transition(self.table, self._scheduler.now())
                change = transitions.dated(change, self._scheduler.unix_time())
                if change.rows:
                    self._store.add_rows(change.rows, partial(self._stored, change, done))
                    self._is_storing = True
                    return
            except Error as refusal:
                done(refusal.with_traceback(None))
            else:
                done(None)

    def _stored(self, change: Change, done: Done, failure: Error | None) -> None:
        self._is_storing = False
        if failure is None:
            before, self.table, self.trouble = self.table, change.table, None
            self._plan(change.task)
            self._changed(before)
        done(failure)
        self._run_queue()

    def _plan(self, task: Task | None) -> None:
        config = self.table.config
        # A turn's time runs while nobody is there, so the table must reach that turn.
        is_wanted = self.visitor or config.turn_seconds
        task = task if is_wanted and not (self._is_stopped or config.is_closed) else None
        if task == self._task:
            return
        if self._pending:
            self._pending.cancel()
        self._task, self._pending = task, None
        match task:
            case AutoStep():
                move = self._roll()
                self._at(task.at, partial(transitions.play_task, task=task, move=move))
            case BotTurn():
                bots, seat = self._services.bots, f"{self.table.id} {task.seat}"
                think = partial(bots.choose, task.bot, seat, self.table.state.copy())
                answer = partial(self._answer, task)
                self._pending = self._scheduler.in_background(self.lane(task.bot), think, answer)
            case ClockCheck():
                self._at(task.at, partial(transitions.check_clock, random=SystemRandom()))

    def _roll(self) -> Move:
        config, state = self.table.config, self.table.state
        if config.is_daily:
            return daily_roll(self._store.dice_secret, config.day, state)
        return state.sample(new_rng())

    def _answer(self, turn: BotTurn, thought: Future[Move]) -> None:
        if error := thought.exception():
            logging.getLogger("icetable").error(
                "A bot forfeits: %s", error, exc_info=None if isinstance(error, Error) else error
            )
            self._at(0, partial(transitions.bot_failed, task=turn))
        else:
            self._at(turn.at, partial(transitions.play_task, task=turn, move=thought.result()))

    def _at(self, due: float, transition: Transition) -> None:
        """Unless the table moves on first."""
        done = partial(self._task_done, self._task, transition)
        debt = self._services.usage.charge(self.visitor or "", work=self._pages)
        wait = max(due - self._scheduler.now(), debt)
        self._pending = self._scheduler.later(wait, partial(self.submit, transition, done))

    def _task_done(self, task: Task | None, transition: Transition, failure: Error | None) -> None:
        if failure and task == self._task:
            self.trouble = failure
            self._at(self._scheduler.now() + RETRY_SECONDS, transition)
            self._changed(self.table)
