"""The steps of ICECOOL2, and the cards. Seats and rooms count from 0."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from icetable.games.icecool.physics import Flick, Point

Rooms: TypeAlias = tuple[int, int]  # a door is known by the rooms that it joins, the lower first


def door_name(rooms: Rooms) -> str:
    return f"{rooms[0] + 1}-{rooms[1] + 1}"


class Task(StrEnum):
    JUMP = "jump"
    DOORS = "doors"
    BOUNCE = "bounce"


class Card(NamedTuple):
    value: int
    task: Task | None = None


@dataclass(frozen=True)
class Place:
    point: Point


@dataclass(frozen=True)
class ToLine:
    room: int


@dataclass(frozen=True)
class Announce:
    task: Task


@dataclass(frozen=True)
class MoveFish:
    seat: int
    source: Rooms
    goal: Rooms


@dataclass(frozen=True)
class Skate:
    tasks: tuple[Task, ...]  # of the two 1s that are turned up, in the order of Task


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class Drew:
    card: Card


@dataclass(frozen=True)
class Passed:
    seat: int
    door: Rooms


@dataclass(frozen=True)
class Bounced:
    seat: int


@dataclass(frozen=True)
class Jumped:
    seat: int
    rooms: tuple[int, int]  # from and to


@dataclass(frozen=True)
class Touched:
    seat: int
    other: int


Happening: TypeAlias = Passed | Bounced | Jumped | Touched


@dataclass(frozen=True)
class Landed:
    """A flick's outcome: all that the referee needs, and nothing of the physics."""

    happenings: tuple[Happening, ...] = ()
    rests: tuple[tuple[int, Point | None], ...] = ()  # by seat that moved; None is out
    struck: Flick | None = None  # the flick with its error, from which it can be filmed again


Step: TypeAlias = Place | ToLine | Announce | MoveFish | Skate | End | Flick | Landed | Drew
