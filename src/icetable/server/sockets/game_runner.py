"""The server's driver of a table: it stores each change, and then runs the table's next task."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import SystemRandom
from typing import NamedTuple, TypeAlias

from icetable.bots.levels import Bot, new_bot
from icetable.core.errors import Error
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.server.jobs.scheduler import Pending, Scheduler
from icetable.server.storage.store import Store
from icetable.server.storage.writer import Done
from icetable.table import transitions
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

    def __init__(
        self, table: Table, store: Store, scheduler: Scheduler, changed: Callable[[Table], None]
    ) -> None:
        """`changed` is given the table as it was before."""
        self.table, self._store, self._scheduler, self._changed = table, store, scheduler, changed
        self.trouble: Error | None = None
        self._queue: deque[Submitted] = deque()
        self._is_storing = self._is_attended = False
        self._task: Task | None = None
        self._pending: Pending | None = None
        self._bots: dict[int, Bot] = {}  # kept, as an agent may be slow to make, or remember

    @property
    def is_busy(self) -> bool:
        return self._is_storing

    def set_attended(self, is_attended: bool) -> None:
        """A table rests while no page is open at it."""
        self._is_attended = is_attended
        self._plan(next_task(self.table))

    def close(self) -> None:
        self.set_attended(False)
        del self._changed

    def submit(self, transition: Transition, done: Done) -> None:
        self._queue.append(Submitted(transition, done))
        self._run_queue()

    def _run_queue(self) -> None:
        while self._queue and not self._is_storing:
            transition, done = self._queue.popleft()
            try:
                change = transition(self.table, self._scheduler.now())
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
        task = task if self._is_attended else None
        if task == self._task:
            return
        if self._pending:
            self._pending.cancel()
        self._task, self._pending = task, None
        match task:
            case AutoStep():
                move = self.table.state.sample(new_rng())
                self._at(task.at, partial(transitions.play_task, task=task, move=move))
            case BotTurn():
                think = partial(self._think, task, self.table.state)
                answer = partial(self._answer, task)
                self._pending = self._scheduler.in_background(self.table.id, think, answer)
            case ClockCheck():
                self._at(task.at, partial(transitions.check_clock, random=SystemRandom()))

    def _think(self, turn: BotTurn, state: State) -> Move:
        if turn.seat not in self._bots:
            self._bots[turn.seat] = new_bot(turn.bot)
        return state.read_choice(self._bots[turn.seat].choose(state.copy()))

    def _answer(self, turn: BotTurn, thought: Future[Move]) -> None:
        if error := thought.exception():
            logging.getLogger("icetable").error("A bot failed, and forfeits.", exc_info=error)
            self._at(0, partial(transitions.bot_failed, task=turn))
        else:
            self._at(turn.at, partial(transitions.play_task, task=turn, move=thought.result()))

    def _at(self, due: float, transition: Transition) -> None:
        """Unless the table moves on first."""
        done = partial(self._task_done, self._task, transition)
        wait = max(due - self._scheduler.now(), 0)
        self._pending = self._scheduler.later(wait, partial(self.submit, transition, done))

    def _task_done(self, task: Task | None, transition: Transition, failure: Error | None) -> None:
        if failure and task == self._task:
            self.trouble = failure
            self._at(self._scheduler.now() + RETRY_SECONDS, transition)
            self._changed(self.table)
