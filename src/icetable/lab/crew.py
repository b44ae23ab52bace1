"""The worker processes of one machine, for one job. A worker that an agent ends is replaced."""

import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from icetable.core.text.words import quoted
from icetable.lab.job import Job
from icetable.lab.playing import Forfeit
from icetable.lab.rows import Outcome
from icetable.lab.version import Version
from icetable.lab.worker import Answered, Asking, Briefing, Order, Refusal, WorkerError

IN_A_WORKER = "ICETABLE_LAB_WORKER"
# One thread each, because the workers are the parallelism. A user's own setting goes first.
USUAL_ENVIRONMENT = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
MOST_CRASHES = 2  # in a row, with no agent to blame


class Chunk(NamedTuple):
    outcomes: list[Outcome]
    seconds: float


class Ended(Exception):
    """The process is gone."""


class Worker:
    def __init__(self) -> None:
        environment = {
            **USUAL_ENVIRONMENT,
            **os.environ,
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "PYTHONHASHSEED": "0",  # an agent may walk a set of moves
            "PYTHONUNBUFFERED": "1",
            IN_A_WORKER: "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from icetable.lab.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            # Ctrl-C is for the run alone, or it would look like an agent's fault.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.is_ready = False

    def send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # the next `receive` finds out
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def receive(self) -> object:
        assert self._process.stdout
        try:
            message = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise Ended from None
        if isinstance(message, Refusal):
            raise WorkerError(message.cause)
        return message

    def kill(self) -> None:
        """With anything that its agents started."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            elif self._process.returncode is None:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


class Crew:
    """Any number of threads may call `play`. Each borrows a worker of its own."""

    def __init__(self, job: Job, version: Version) -> None:
        self._job, self._version = job, version
        self._lock = Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._is_dismissed = False

    @property
    def is_idle(self) -> bool:
        return not self._busy

    def play(self, numbers: range) -> Chunk:
        """With no numbers, this only sees that a worker can take the job."""
        outcomes: list[Outcome] = []
        forfeit, crashes = None, 0
        while crashes < MOST_CRASHES:
            worker, is_sound = self._borrow(), False
            try:
                self._brief(worker)
                began = time.perf_counter()
                forfeit = self._follow(worker, Order(numbers[len(outcomes) :], forfeit), outcomes)
                if is_sound := forfeit is None:
                    return Chunk(outcomes, time.perf_counter() - began)
                crashes = 0
            except Ended:
                forfeit, crashes = None, crashes + 1
            finally:
                self._give_back(worker, is_sound)
        where = f"in game {numbers[len(outcomes)] + 1:,}" if worker.is_ready else "as it started"
        raise WorkerError(f"crashed {where}, and so did the one that replaced it")

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()

    def _borrow(self) -> Worker:
        with self._lock:
            if self._is_dismissed:
                raise WorkerError("was stopped")
            try:
                worker = self._idle.pop() if self._idle else Worker()
            except OSError as error:
                raise WorkerError(f"could not be started: {error.strerror}") from error
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: Worker, is_sound: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if is_sound and not self._is_dismissed:
                self._idle.append(worker)
            else:
                worker.close()

    def _brief(self, worker: Worker) -> None:
        if not worker.is_ready:
            worker.send(Briefing(self._job, self._version))
            worker.receive()
            worker.is_ready = True

    def _follow(self, worker: Worker, order: Order, outcomes: list[Outcome]) -> Forfeit | None:
        """Add the order's outcomes to the list, until an agent ends the worker."""
        worker.send(order)
        for number in order.numbers:
            moves: list[str] = []
            asking = None
            try:
                while not isinstance(message := worker.receive(), Outcome):
                    assert isinstance(message, Asking | Answered)
                    asking = message if isinstance(message, Asking) else None
                    moves += asking.new_moves if asking else []
            except Ended:
                if asking is None:
                    raise
                return Forfeit(moves, asking.seat, self._blame(number, asking))
            outcomes.append(message)
        return None

    def _blame(self, number: int, asking: Asking) -> str:
        (fixture,) = self._job.fixtures(range(number, number + 1))
        agent = quoted(self._job.bots[fixture.seating.bots[asking.seat]])
        if time.time() - asking.since >= asking.seconds:
            return f"agent {agent} gave no answer in {asking.seconds:g} s"
        return f"agent {agent} crashed its process"
