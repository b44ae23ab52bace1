"""Rooms with no socket, no threads and no real time."""

from dataclasses import dataclass
from typing import Any

from icetable.server.protocol import Move, Player, Setup
from icetable.server.room import Room
from icetable.server.seating import seat_players

TOKEN = "the token"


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

    def in_background(self, work, then):
        return self.later(self.thinking_seconds, lambda: then(work()))

    def wait(self, seconds=0.0):
        end = self.time + seconds
        while self.jobs and (job := min(self.jobs, key=lambda job: job.due)).due <= end:
            self.jobs.remove(job)
            self.time = job.due
            job.action()
        self.time = end


class Page:
    """A visitor that keeps all that it is sent."""

    def __init__(self, room, token=TOKEN):
        self.room, self.updates = room, []
        self.visitor = room.join(token, self.updates.append)

    @property
    def last(self):
        return self.updates[-1]

    def send(self, request):
        self.room.handle(self.visitor, request)
        return self.last.refusal

    def play(self, move):
        return self.send(Move(type="move", revision=self.last.revision, move=move))


def setup_for(game, *players, **more):
    """Each player is a bot's level, or None for a person."""
    return Setup(game=game, players=[Player(bot=bot) for bot in players], **{"first": 0, **more})


def save_table(store, table, setup, steps=()):
    store.add_table(table, seat_players(setup, TOKEN))
    for number, step in enumerate(steps):
        store.add_step(table, number, step)


def open_room(store, scheduler, setup, steps=(), table="t"):
    save_table(store, table, setup, steps)
    return Room(store.load(table), store, scheduler)
