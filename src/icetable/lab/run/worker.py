"""A process that plays games. Agents run here, where the worst that they can do is to end it.

It is sent a `Setup` and then `Order`s or `Call`s, and ends its answer to each with `Done`.
"""

import faulthandler
import gc
import os
import pickle
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import get_ident
from typing import NamedTuple

from icetable.bots.agents.factories import describe_error, find_factory
from icetable.bots.agents.names import names_a_factory
from icetable.bots.precompile import precompile
from icetable.compiled.jit import on_compile
from icetable.core.errors import Error, SetupError
from icetable.core.state import State
from icetable.lab.job import Job, Workload
from icetable.lab.run.file_watcher import FileWatcher
from icetable.lab.run.play import GameSoFar, LabGame
from icetable.lab.run.versions import CodeVersion, File, code_version, differences


class WorkerError(Error):
    """A worker cannot go on. The message completes "a worker ..."."""


class Setup(NamedTuple):
    job: Workload
    version: CodeVersion
    import_seconds: float


class Order(NamedTuple):
    """Answered by a `PlayedGame` for each number."""

    numbers: range
    so_far: GameSoFar | None  # of the first, if an agent ended the worker that began it


class Call(NamedTuple):
    """Of our own code, which is not timed. It is answered by `Returned`."""

    function: Callable[[], object]


class Returned(NamedTuple):
    value: object


class Done(NamedTuple):
    """The worker waits for its next order."""


class FileSeen(NamedTuple):
    file: File
    digest: str


class AgentStarted(NamedTuple):
    """If the process ends before `AgentStopped`, this agent is to blame."""

    news: GameSoFar | None  # the moves since the last report, and all forfeits: None at import
    place: int  # its seat, or at import its index in the job's agents
    seconds: float
    deadline: float


class AgentStopped(NamedTuple):
    """Our own code is running."""


class Channel:
    """The pipes to the run. Nothing that an agent prints enters them."""

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.null = os.open(os.devnull, os.O_RDWR)
        os.dup2(self.null, 0)
        os.dup2(2, 1)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: os.dup2(self.null, self._out.fileno()))

    def receive(self) -> object:
        return pickle.load(self._in)

    def send(self, message: object, flush: bool = True) -> None:
        self._out.write(pickle.dumps(message))  # in one piece, as an agent's threads report files
        if flush:
            self._out.flush()


class AgentTimer:
    """Ends the process when an agent runs out of time. It is paused while we work for the agent."""

    def __init__(self, channel: Channel) -> None:
        self.moves_sent = 0
        self._channel, self._thread = channel, (os.getpid(), get_ident())
        self._running: AgentStarted | None = None
        self._pauses, self._seconds_left = 0, 0.0

    @contextmanager
    def __call__(self, so_far: GameSoFar | None, place: int, seconds: float) -> Iterator[None]:
        if so_far:
            new_moves, self.moves_sent = so_far.moves[self.moves_sent :], len(so_far.moves)
            so_far = GameSoFar(new_moves, so_far.forfeits)
        self._start(AgentStarted(so_far, place, seconds, 0), seconds)
        try:
            yield
        except Error:  # and no other: an agent that raises KeyboardInterrupt has crashed
            self._stop()
            raise
        self._stop()

    def pause(self) -> None:
        if self._running and self._thread == (os.getpid(), get_ident()):
            self._pauses += 1
            if self._pauses == 1:
                faulthandler.cancel_dump_traceback_later()
                self._seconds_left = self._running.deadline - time.time()

    def resume(self) -> None:
        if self._running and self._thread == (os.getpid(), get_ident()):
            self._pauses -= 1
            if self._pauses == 0:
                news = self._running.news and self._running.news._replace(moves=[])
                self._start(self._running._replace(news=news), self._seconds_left)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.pause()
        try:
            yield
        finally:
            self.resume()

    def _start(self, started: AgentStarted, seconds: float) -> None:
        self._running = started._replace(deadline=time.time() + seconds)
        self._channel.send(self._running)
        # This timer needs no GIL, so it also ends an agent that is stuck in compiled code.
        faulthandler.dump_traceback_later(max(seconds, 1e-6), exit=True, file=self._channel.null)

    def _stop(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._running = None
        self._channel.send(AgentStopped())


def main() -> None:
    channel = Channel()
    try:
        with suppress(EOFError, BrokenPipeError):  # the run is over
            serve(channel)
    except (WorkerError, SetupError) as error:
        channel.send(type(error)(str(error)))
    except Exception as error:
        channel.send(WorkerError(f"cannot go on: {describe_error(error)}"))
    finally:
        os._exit(0)  # an agent's threads must not keep it


def serve(channel: Channel) -> None:
    setup, timer = channel.receive(), AgentTimer(channel)
    assert isinstance(setup, Setup)
    job = setup.job
    if parts := differences(setup.version, code_version(job)):
        raise WorkerError(f"has another version of {parts} than the run: both need the same code")
    watcher = FileWatcher(job, lambda *seen: channel.send(FileSeen(*seen)), timer.paused)
    if isinstance(job, Job) and job.agents:
        on_compile(timer.pause, timer.resume)
        for index, agent in enumerate(job.agents):
            if names_a_factory(agent):
                with timer(None, index, setup.import_seconds):
                    find_factory(agent)
        warm_up_for_agents(job)
    while True:
        watcher.recheck()
        channel.send(Done())
        order = channel.receive()
        if isinstance(order, Call):
            channel.send(Returned(order.function()))
            continue
        assert isinstance(order, Order)
        assert isinstance(job, Job)
        for game in job.schedule(order.numbers):
            timer.moves_sent = 0
            so_far = order.so_far if game.number == order.numbers.start else None
            channel.send(LabGame(job, game, so_far).play(timer), flush=False)


def warm_up_for_agents(job: Job) -> None:
    """Load what agents commonly call, so that the first move takes no longer than the others."""
    from icetable import envs

    for variant in {each.game_name: each for each in job.variants}.values():
        precompile(variant.game.name)
        with suppress(SetupError):  # a game need not have an encoding
            state = State(variant.game, variant.options)
            envs.observation(state, 0), envs.action_mask(state)
    gc.freeze()  # a collection would walk all of Numba, on an agent's time
