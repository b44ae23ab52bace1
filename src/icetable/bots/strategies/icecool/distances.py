"""How far things are on a board, in flicks. A door on the way costs more than distance does."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import dist, exp, hypot, inf

from icetable.games.icecool.board import Board
from icetable.games.icecool.physics import Point
from icetable.games.icecool.referee.places import room_of
from icetable.games.icecool.referee.steps import Rooms

FLICKS_PER_MM = 1 / 600
FLICKS_PER_DOOR = 0.6
FLICKS_AT_A_GLANCING_ANGLE = 0.5
CACHED_PLACES = 1024


class Distances:
    def __init__(self, board: Board) -> None:
        self.board, self.between = board, door_to_door(board)
        self.doors = [(door, board.wall_of(door)) for door in board.doors]
        # Most penguins stand still through a search.
        self.room = lru_cache(CACHED_PLACES)(lambda point: room_of(board, point))
        self.exits = lru_cache(CACHED_PLACES)(self._exits)
        self.through = lru_cache(CACHED_PLACES)(self._through)

    def _exits(self, point: Point) -> dict[Rooms, float]:
        """The flicks that it takes to pass each door of the room."""
        room, costs = self.room(point), {}
        for door, wall in self.doors:
            if room in door.rooms:
                along, across = wall.along_and_across(point[0] - door.x, point[1] - door.y)
                distance = hypot(along, across)
                slant = FLICKS_AT_A_GLANCING_ANGLE * (along / max(distance, 1)) ** 2
                costs[door.rooms] = FLICKS_PER_DOOR + FLICKS_PER_MM * distance + slant
        return costs

    def _through(self, point: Point, goal: Rooms) -> float:
        """The flicks that it takes to pass any one door."""
        return min(cost + self.between[door, goal] for door, cost in self.exits(point).items())

    def to_fish(self, point: Point, fish: Iterable[Rooms]) -> float:
        return min((self.through(point, door) for door in fish), default=0.0)

    def tour(self, point: Point, fish: Iterable[Rooms]) -> float:
        """To all the fish, always going for the nearest."""
        if not (left := set(fish)):
            return 0.0
        flicks, door = min((self.through(point, goal), goal) for goal in left)
        while left := left - {door}:
            step, door = min((self.between[door, goal], goal) for goal in left)
            flicks += step
        return flicks

    def to_penguin(self, point: Point, other: Point) -> float:
        if self.room(point) == self.room(other):
            return FLICKS_PER_MM * dist(point, other)
        entries = self.exits(other).items()
        return min(self.through(point, door) + cost for door, cost in entries) - FLICKS_PER_DOOR

    def opening(self, point: Point, other: Point) -> float:
        """How open the straight line is: 1 in one room or through a door's middle, 0 at a wall."""
        rooms = self.room(point), self.room(other)
        if rooms[0] == rooms[1]:
            return 1.0
        for door, wall in self.doors:
            if door.rooms in (rooms, rooms[::-1]):
                along, across = wall.along_and_across(point[0] - door.x, point[1] - door.y)
                far_along, far_across = wall.along_and_across(other[0] - door.x, other[1] - door.y)
                share = abs(across) / max(abs(across) + abs(far_across), 1)
                return max(1 - abs(along + share * (far_along - along)) / door.width, 0.0)
        return 0.0

    def danger(self, catcher: Point, runner: Point) -> float:
        """Roughly the chance of being caught by the next flick."""
        return 0.9 * exp(-1.5 * self.to_penguin(catcher, runner))


@lru_cache(maxsize=8)
def distances_on(board: Board) -> Distances:
    return Distances(board)


def door_to_door(board: Board) -> dict[tuple[Rooms, Rooms], float]:
    """The flicks from passing one door to having passed another."""
    distances = {
        (a.rooms, b.rooms): FLICKS_PER_DOOR * (a != b)
        + FLICKS_PER_MM * dist((a.x, a.y), (b.x, b.y))
        if set(a.rooms) & set(b.rooms)
        else inf
        for a, b in product(board.doors, repeat=2)
    }
    for via, a, b in product([door.rooms for door in board.doors], repeat=3):
        distances[a, b] = min(distances[a, b], distances[a, via] + distances[via, b])
    return distances
