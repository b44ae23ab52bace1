"""The worker processes of one machine, for one job. A worker that an agent ends is replaced."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import NamedTuple, TypeVar, cast

from icetable.core import process_supervisor
from icetable.core.errors import Error, SetupError
from icetable.core.text.words import quoted
from icetable.lab.game_result import Forfeit
from icetable.lab.job import Job
from icetable.lab.run.play import GameSoFar, PlayedGame
from icetable.lab.run.versions import WRITTEN, Digests, changed_files
from icetable.lab.run.worker import (
    AgentStarted,
    Call,
    Done,
    FileSeen,
    Order,
    Returned,
    Setup,
    WorkerError,
)

T = TypeVar("T")

IN_A_WORKER = "ICETABLE_LAB_WORKER"
# One thread each, because the workers are the parallelism. A user's own setting goes first.
DEFAULT_ENVIRONMENT = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

WORKER = [sys.executable, "-P", "-c", "from icetable.lab.run.worker import main; main()"]
MOST_CRASHES = 2  # in a row, with no agent to blame


class Chunk(NamedTuple):
    games: list[PlayedGame]
    files: list[FileSeen]  # all that its workers have read, for earlier chunks too
    seconds: float


class WorkerDied(Exception):
    def __init__(self, agent: AgentStarted | None, so_far: GameSoFar) -> None:
        self.agent, self.so_far = agent, so_far

    def cause(self, name: str) -> str:
        assert self.agent
        if time.time() >= self.agent.deadline:
            return f"agent {quoted(name)} gave no answer in {self.agent.seconds:g} s"
        return f"agent {quoted(name)} crashed its process"


class WorkerProcess:
    def __init__(self) -> None:
        environment = {
            **DEFAULT_ENVIRONMENT,
            **os.environ,
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "PYTHONHASHSEED": "0",  # an agent may walk a set of moves
            "PYTHONUNBUFFERED": "1",
            IN_A_WORKER: "1",
        }
        self._process = subprocess.Popen(
            process_supervisor.COMMAND + WORKER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            # Ctrl-C is for the run alone, or it would look like an agent's fault.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.is_ready = False
        self._files: dict[FileSeen, None] = {}  # an ordered set

    def ask(self, request: Setup | Order | Call) -> Iterator[PlayedGame | Returned]:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError, ValueError):  # the next read finds out
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()
        agent, so_far = None, GameSoFar([], [])
        while True:
            try:
                message = pickle.load(self._process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise WorkerDied(agent, so_far) from None
            match message:
                case Done():
                    return
                case Error():
                    raise message
                case FileSeen():
                    self._files[message] = None
                case PlayedGame() | Returned():
                    so_far = GameSoFar([], [])
                    yield message
                case AgentStarted(news):
                    agent = message
                    if news:
                        so_far.moves.extend(news.moves)
                        so_far.forfeits[:] = news.forfeits
                case _:
                    agent = None

    def set_up(self, setup: Setup) -> None:
        if not self.is_ready:
            list(self.ask(setup))
            self.is_ready = True

    def take_files(self) -> list[FileSeen]:
        """An agent may write any number of files, so each of those is given only once."""
        files = list(self._files)
        self._files = dict.fromkeys(each for each in files if each.digest != WRITTEN)
        return files

    def stop(self) -> None:
        """The supervisor then ends the worker, and all that its agents started."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def close(self) -> None:
        self.stop()
        with self._process:
            pass


class WorkerPool:
    """Any number of threads may use `play` and `call`. Each borrows a worker of its own."""

    def __init__(self, setup: Setup, slots: int = 1) -> None:
        self.slots = slots
        self._setup, self._job = setup, setup.job
        self._threads = ThreadPoolExecutor(slots)
        self._lock = Lock()
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._is_closed = False

    def submit(self, numbers: range) -> Callable[[], Chunk]:
        """Start on these games. Calling the answer waits for them."""
        return self._threads.submit(self.play, numbers).result

    def submit_call(self, function: Callable[[], T]) -> Callable[[], T]:
        return self._threads.submit(self.call, function).result

    def changed_files(self, known: Digests) -> list[str]:
        return changed_files(self._job, known)

    def play(self, numbers: range, where: str = "a worker") -> Chunk:
        """With no numbers, this only sees that a worker can take the job."""
        try:
            return self._play(numbers)
        except WorkerError as error:
            raise Error(f"{where} {error}") from None

    def call(self, function: Callable[[], T], where: str = "a worker") -> T:
        try:
            worker, is_alive = self._borrow(), False
            try:
                worker.set_up(self._setup)
                [answer] = worker.ask(Call(function))
                is_alive = True
            finally:
                self._give_back(worker, is_alive)
        except WorkerError as error:
            raise Error(f"{where} {error}") from None
        except WorkerDied:
            raise Error(f"{where} crashed") from None
        return cast(T, cast(Returned, answer).value)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in (*self._busy, *self._idle):
                worker.stop()
            while self._idle:
                self._idle.pop().close()
        self._threads.shutdown(cancel_futures=True)

    def _play(self, numbers: range) -> Chunk:
        games: list[PlayedGame] = []
        files: list[FileSeen] = []
        so_far, crashes = None, 0
        while crashes < MOST_CRASHES:
            worker, is_alive = self._borrow(), False
            try:
                worker.set_up(self._setup)
                began = time.perf_counter()
                for game in worker.ask(Order(numbers[len(games) :], so_far)):
                    games.append(cast(PlayedGame, game))
                    so_far = None
                is_alive = True
                return Chunk(games, files + worker.take_files(), time.perf_counter() - began)
            except WorkerDied as death:
                files += worker.take_files()
                if death.agent:
                    so_far = self._blame(death, numbers.start + len(games))
                crashes = 0 if death.agent else crashes + 1
            finally:
                self._give_back(worker, is_alive)
        when = f"in game {numbers.start + len(games) + 1:,}" if worker.is_ready else "as it started"
        raise WorkerError(f"crashed {when}, and so did the one that replaced it")

    def _blame(self, death: WorkerDied, number: int) -> GameSoFar:
        assert death.agent
        assert isinstance(self._job, Job)
        place, (moves, forfeits) = death.agent.place, death.so_far
        if death.agent.news is None:
            raise SetupError(f"{death.cause(self._job.agents[place])} while it was imported")
        (game,) = self._job.schedule(range(number, number + 1))
        cause = death.cause(self._job.bots[game.seating.bots[place]])
        return GameSoFar(moves, [*forfeits, Forfeit(place, cause, len(moves))])

    def _borrow(self) -> WorkerProcess:
        with self._lock:
            if self._is_closed:
                raise WorkerError("was stopped")
            try:
                worker = self._idle.pop() if self._idle else WorkerProcess()
            except OSError as error:
                raise WorkerError(f"could not be started: {error.strerror}") from error
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: WorkerProcess, is_alive: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if is_alive and not self._is_closed:
                self._idle.append(worker)
                return
        worker.close()
