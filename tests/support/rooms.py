"""Rooms with no socket, no threads and no real time."""

import asyncio
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from icetable.server.jobs.bots import Bots
from icetable.server.limits import Usage
from icetable.server.sockets import presence
from icetable.server.sockets.protocol import REQUESTS
from icetable.server.sockets.room import Room
from icetable.server.sockets.room_registry import RoomRegistry, reopen
from icetable.server.sockets.services import Services
from icetable.server.tokens import hashed
from icetable.table import transitions, turns
from icetable.table.caller import Caller
from icetable.table.record import record_of
from icetable.table.requests import Player, Setup
from icetable.table.rows import StoredTable
from icetable.table.setup import config_for
from tests.support import run_async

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


def outcome_of(work):
    outcome = Future()
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
    return outcome


class ManualScheduler:
    """Time passes only in `wait`, and background work takes `thinking_seconds` of it."""

    def __init__(self):
        self.time, self.jobs, self.thinking_seconds = 0.0, [], 0.0
        self.at_once, self.commits = deque(), 0

    def now(self):
        return self.time

    def unix_time(self):
        return 1_800_000_000 + self.time

    def soon(self, action):
        self.at_once.append(action)

    def later(self, seconds, action):
        self.jobs.append(Job(self.time + seconds, action, self.jobs))
        return self.jobs[-1]

    def on_disk(self, work, then):
        self.commits += 1
        self.soon(lambda: then(outcome_of(work)))

    def in_background(self, lane, work, then):
        return self.later(self.thinking_seconds, lambda: then(outcome_of(work)))

    def flush(self):
        """Store all that waits to be stored."""
        while self.at_once:
            self.at_once.popleft()()

    def wait(self, seconds=0.0):
        end = self.time + seconds
        self.flush()
        while self.jobs and (job := min(self.jobs, key=lambda job: job.due)).due <= end:
            self.jobs.remove(job)
            self.time = max(self.time, job.due)
            job.action()
            self.flush()
        self.time = end


def words(text):
    return "".join(part["text"] for part in text)


class Page:
    """A page that keeps all that it is sent."""

    def __init__(self, room, token=TOKEN, key=None, visitor="here"):
        self.room, self.messages, self.flush = room, [], room._scheduler.flush
        self.page = presence.Page(
            hashed(token),
            table=room.id,
            visitor=visitor,
            send=self.messages.append,
            close=self.drop,
        )
        room.join(self.page, key)
        self.flush()

    @property
    def updates(self):
        return [message for message in self.messages if message["type"] == "update"]

    @property
    def last(self):
        return next(message for message in reversed(self.messages) if message["type"] == "update")

    @property
    def log(self):
        events = []
        for update in self.updates:
            events = [each for each in events if each["step"] < update["since"]] + update["events"]
        return [words(event["text"]) for event in events]

    @property
    def history(self):
        return self.room.table.state.history

    @property
    def record(self):
        return record_of(self.room.table)

    def of_seats(self, field):
        return [seat[field] for seat in self.last["seats"]]

    @property
    def tally(self):
        return {each["name"]: each["wins"] for each in self.last["seats"] + self.last["bench"]}

    def send(self, kind, **fields):
        """Make a request, and return the refusal if there is one."""
        heard = len(self.messages)
        self.room.handle(self.page, REQUESTS.validate_python({"type": kind, **fields}))
        self.flush()
        return "".join(message.get("refusal", "") for message in self.messages[heard:])

    def answer(self, kind, **fields):
        return self.send(kind, revision=self.last["revision"], **fields)

    def play(self, move):
        return self.answer("move", move=move)

    def force(self, *steps):
        """Play steps for anyone, chance too."""
        for step in steps:
            play = partial(turns.play, move=self.room.table.state.read(step))
            self.room.runner.submit(partial(transitions.update, step=play), lambda _: None)
            self.flush()

    def drop(self, error):
        self.messages.append({"type": "dropped", "text": str(error)})
        self.room.leave(self.page)

    def leave(self):
        self.room.leave(self.page)
        self.flush()


def setup_for(game, *players, **more):
    """Each player is a bot's level, OPEN, or None for a person at the host's screen."""
    seats = [Player(open=True) if who == OPEN else Player(bot=who) for who in players]
    return Setup(game=game, players=seats, **{"first": 0, **more})


def stored_table(setup, steps=(), table="t", token=TOKEN):
    """Its people have seen the secrets of these steps."""
    config = config_for(setup, Caller(hashed(token)))
    seats = tuple(replace(seat, secrets_seen=len(steps)) for seat in config.seats)
    return StoredTable(id=table, series=table, config=replace(config, seats=seats), log=steps)


class Rooms:
    """A store, and the rooms that a test opens from it."""

    def __init__(self, store, scheduler):
        self.store, self.scheduler, self.presences = store, scheduler, {}
        self.services = Services(store, scheduler, Usage(scheduler.now), Bots())

    def save(self, setup, steps=(), table="t"):
        self.store.add_table(stored_table(setup, steps, table), lambda _: None)
        self.scheduler.flush()

    def load(self, table="t"):
        rebuilt, events = reopen(self.store.load(table))
        shared = self.presences.setdefault(rebuilt.series, presence.Presence(self.scheduler))
        resumed = rebuilt.resumed(self.scheduler.now())
        return Room(resumed, events, shared, self.services)

    def restart(self, table="t"):
        """As a new server would open it."""
        self.scheduler.jobs.clear()
        self.presences.clear()
        return self.load(table)

    def open(self, setup, steps=(), table="t"):
        self.save(setup, steps, table)
        return self.load(table)

    def next_game(self, page, token=TOKEN):
        return Page(self.load(page.last["next_table"]), token)

    def gather(self, game="icedice", steps=DECIDING, friends=(FRIEND,), **more):
        """The host's page, and one for each friend who has sat down."""
        room = self.open(setup_for(game, None, *[OPEN] * len(friends), **more), steps)
        pages = [Page(room), *(Page(room, token) for token in friends)]
        for page, token in zip(pages[1:], friends, strict=True):
            assert page.send("sit", name=token.strip("-").title()) == ""
        return pages


class Registry(RoomRegistry):
    """Its coroutines are called as functions, while the manual scheduler keeps up with them."""

    def __init__(self, rooms):
        super().__init__(rooms.services, InPlaceCompiler())

    def call(self, method, *arguments, visitor="here"):
        return self.run(getattr(self, method)(*((*arguments, visitor) if arguments else ())))

    def run(self, coroutine):
        async def run():
            task = asyncio.ensure_future(coroutine)
            while not task.done():
                await asyncio.sleep(0)
                self.services.scheduler.wait()
            return task.result()

        return run_async(run())


class InPlaceCompiler:
    """Rules compile on first use, as they do in any program."""

    async def ready(self, game, parts=()):
        pass
