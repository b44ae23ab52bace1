"""A process that plays games. Agents run here, where the worst that they can do is to end it."""

import faulthandler
import os
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from icetable.bots.agents import names_an_agent, told
from icetable.bots.levels import warm_up
from icetable.core.errors import Error
from icetable.lab.job import Job
from icetable.lab.playing import Bout, Forfeit
from icetable.lab.version import Version, differences, version_of


class WorkerError(Error):
    """A worker cannot go on. The message completes "a worker ..."."""


class Briefing(NamedTuple):
    """The answer is Ready, or else a Refusal."""

    job: Job
    version: Version


class Order(NamedTuple):
    """Play these games. The answer is an Outcome for each, or else a Refusal."""

    numbers: range
    forfeit: Forfeit | None = None
    """How the first of them ended."""


class Ready(NamedTuple):
    """The worker has the job, and the same code."""


class Refusal(NamedTuple):
    cause: str


class Asking(NamedTuple):
    """An agent is about to run. With these, its game can be settled if the process ends."""

    new_moves: list[str]
    seat: int
    seconds: float
    since: float


class Answered(NamedTuple):
    """The agent is back."""


class Line:
    """The pipes to the process that started this one. Nothing that an agent prints enters them."""

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        self._moves_sent = 0
        os.dup2(self._nowhere, 0)
        os.dup2(2, 1)
        if hasattr(os, "register_at_fork"):
            # An agent's own children would hold the pipe open, and so hide this process's end.
            os.register_at_fork(after_in_child=lambda: os.dup2(self._nowhere, self._out.fileno()))

    def receive(self) -> object:
        self._out.flush()
        return pickle.load(self._in)

    def send(self, message: object) -> None:
        pickle.dump(message, self._out)

    def begin_game(self) -> None:
        self._moves_sent = 0

    @contextmanager
    def guard(self, moves: list[str], seat: int, seconds: float) -> Iterator[None]:
        self.send(Asking(moves[self._moves_sent :], seat, seconds, time.time()))
        self._out.flush()
        self._moves_sent = len(moves)
        # This timer needs no GIL, so it also ends an agent that is stuck in compiled code.
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._nowhere)
        try:
            yield
        except Error:
            self._stand_down()
            raise
        self._stand_down()

    def _stand_down(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self.send(Answered())
        self._out.flush()


def serve() -> None:
    line = Line()
    with suppress(EOFError, BrokenPipeError):  # the run is over, one way or the other
        try:
            work(line)
        except (EOFError, BrokenPipeError):
            raise
        except Exception as error:
            line.send(Refusal(cause_of(error)))
            line.receive()
    sys.stdout.flush()
    os._exit(0)  # an agent's threads must not keep it


def work(line: Line) -> None:
    briefing = line.receive()
    assert isinstance(briefing, Briefing)
    job = briefing.job
    if parts := differences(briefing.version, version_of(job)):
        raise WorkerError(f"has another version of {parts} than the run: both need the same code")
    if any(map(names_an_agent, job.bots)):
        warm_up(job.game.name)  # an agent's clock must not run while our code compiles
    line.send(Ready())
    while isinstance(order := line.receive(), Order):
        for fixture in job.fixtures(order.numbers):
            line.begin_game()
            if order.forfeit and fixture.number == order.numbers.start:
                line.send(Bout(job, fixture).settle(order.forfeit))
            else:
                line.send(Bout(job, fixture).play(line.guard))


def cause_of(error: Exception) -> str:
    if isinstance(error, WorkerError):
        return str(error)
    return f"cannot go on: {error if isinstance(error, Error) else told(error)}"
