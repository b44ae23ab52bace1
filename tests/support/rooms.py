"""Rooms with no socket, no threads and no real time."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from icetable.server.forms import Player, Setup
from icetable.server.protocol import REQUESTS, Update
from icetable.server.room import Room
from icetable.server.seating import seat_players
from icetable.server.tokens import hashed

TOKEN, FRIEND, OTHER, STRANGER = (f"{who:-<32}" for who in ("host", "friend", "other", "stranger"))
OPEN = "open"
DECIDING = ["rolled red small", "take red small"]  # in IceDice: the first seat may roll or stop


@dataclass(eq=False)
class Job:
    due: float
    action: Any
    queue: list

    def cancel(self):
        if self in self.queue:
            self.queue.remove(self)


class ManualScheduler:
    """Time passes only in `wait`, and background work takes `thinking_seconds` of it."""

    def __init__(self):
        self.time, self.jobs, self.thinking_seconds = 0.0, [], 0.0

    def now(self):
        return self.time

    def later(self, seconds, action):
        self.jobs.append(Job(self.time + seconds, action, self.jobs))
        return self.jobs[-1]

    def in_background(self, lane, work, then):
        def finish():
            outcome = Future()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)
            then(outcome)

        return self.later(self.thinking_seconds, finish)

    def wait(self, seconds=0.0):
        end = self.time + seconds
        while self.jobs and (job := min(self.jobs, key=lambda job: job.due)).due <= end:
            self.jobs.remove(job)
            self.time = job.due
            job.action()
        self.time = end


class Page:
    """A visitor that keeps all that it is sent."""

    def __init__(self, room, token=TOKEN, key=None):
        self.room, self.messages = room, []
        self.visitor = room.join(token, self.messages.append, key)

    @property
    def updates(self):
        return [message for message in self.messages if isinstance(message, Update)]

    @property
    def last(self):
        return next(message for message in reversed(self.messages) if isinstance(message, Update))

    def send(self, kind, **fields):
        """Make a request, and return the refusal if there is one."""
        heard = len(self.messages)
        self.room.handle(self.visitor, REQUESTS.validate_python({"type": kind, **fields}))
        return self.last.refusal if self.last in self.messages[heard:] else ""

    def answer(self, kind, **fields):
        return self.send(kind, revision=self.last.revision, **fields)

    def play(self, move):
        return self.answer("move", move=move)

    def leave(self):
        self.room.leave(self.visitor)


def setup_for(game, *players, **more):
    """Each player is a bot's level, OPEN, or None for a person at the host's screen."""
    seats = [Player(open=True) if who == OPEN else Player(bot=who) for who in players]
    return Setup(game=game, players=seats, **{"first": 0, **more})


def save_table(store, table, setup, steps=()):
    store.add_table(table, seat_players(setup, hashed(TOKEN)), steps)


def open_room(store, scheduler, setup, steps=(), table="t"):
    save_table(store, table, setup, steps)
    return Room(store.load(table), store, scheduler)


def gather(store, scheduler, game="icedice", steps=DECIDING, friends=(FRIEND,), **more):
    """The host's page, and one for each friend who has sat down."""
    room = open_room(store, scheduler, setup_for(game, None, *[OPEN] * len(friends), **more), steps)
    pages = [Page(room), *(Page(room, token) for token in friends)]
    for page, token in zip(pages[1:], friends, strict=True):
        assert page.send("sit", name=token.strip("-").title()) == ""
    return pages
