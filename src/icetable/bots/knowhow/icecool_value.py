"""What an ICECOOL2 position is worth to the player, in cards."""

from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import product
from math import dist, exp, inf

from icetable.games.icecool.board import Board
from icetable.games.icecool.ground import room_of, start_of
from icetable.games.icecool.physics import Point
from icetable.games.icecool.rules import achieves, verdict_on
from icetable.games.icecool.steps import Landed, MoveFish, Rooms, Task
from icetable.games.icecool.table import Table

# Ways are measured in flicks: a door on the way costs much more than the distance does.
FLICKS_A_MM = 1 / 600
FLICKS_A_DOOR = 0.6
FLICKS_AT_A_GLANCING_ANGLE = 0.5
CARDS_A_FLICK = 0.35
CATCH = 1.6  # the ID's card changes hands, if the round lasts


@lru_cache(maxsize=8)
def door_to_door(board: Board) -> dict[tuple[Rooms, Rooms], float]:
    """The flicks from passing one door to having passed another."""
    ways = {
        (a.rooms, b.rooms): FLICKS_A_DOOR * (a != b) + FLICKS_A_MM * dist((a.x, a.y), (b.x, b.y))
        if set(a.rooms) & set(b.rooms)
        else inf
        for a, b in product(board.doors, repeat=2)
    }
    for via, a, b in product([door.rooms for door in board.doors], repeat=3):
        ways[a, b] = min(ways[a, b], ways[a, via] + ways[via, b])
    return ways


class Valuer:
    def __init__(self, table: Table, tasks: Set[Task] = frozenset()) -> None:
        self.table, self.board, self.tasks = table, table.board, tasks
        self.ways = door_to_door(table.board)
        self.doors = [(door, table.board.wall_of(door)) for door in table.board.doors]

    def exits(self, point: Point) -> dict[Rooms, float]:
        """The flicks that it takes to pass each door of the room."""
        room, costs = room_of(self.board, point), {}
        for door, wall in self.doors:
            if room in door.rooms:
                along, across = wall.along_and_across(point[0] - door.x, point[1] - door.y)
                distance = dist((along, across), (0, 0))
                slant = FLICKS_AT_A_GLANCING_ANGLE * (along / max(distance, 1)) ** 2
                costs[door.rooms] = FLICKS_A_DOOR + FLICKS_A_MM * distance + slant
        return costs

    def to_fish(self, point: Point, fish: Sequence[Rooms]) -> float:
        exits = self.exits(point).items()
        return min(
            (cost + self.ways[door, goal] for door, cost in exits for goal in fish), default=0
        )

    def to_penguin(self, point: Point, other: Point) -> float:
        if room_of(self.board, point) == room_of(self.board, other):
            return FLICKS_A_MM * dist(point, other)
        pairs = product(self.exits(point).items(), self.exits(other).items())
        return min(out + self.ways[a, b] + into - FLICKS_A_DOOR for (a, out), (b, into) in pairs)

    def of_start(self, point: Point) -> float:
        """The Catcher waits where the fish doors are in line."""
        return -sum(self.exits(point).values())

    def of_fish_move(self, move: MoveFish) -> float:
        table, fish = self.table, list(self.table.fish[move.seat])
        place = table.places[move.seat] or start_of(self.board)
        before = self.tour(place, fish)
        fish[fish.index(move.source)] = move.goal
        longer = self.tour(place, fish) - before
        return -longer if move.seat == table.player else longer / len(table.runners)

    def tour(self, point: Point, fish: list[Rooms]) -> float:
        """To all the fish, always going for the nearest."""
        left = set(fish)
        door = min(sorted(left), key=lambda goal: self.to_fish(point, [goal]))
        flicks = self.to_fish(point, [door])
        while left := left - {door}:
            step, door = min((self.ways[door, goal], goal) for goal in left)
            flicks += step
        return flicks

    def of_outcome(self, landed: Landed) -> float:
        table, player = self.table, self.table.player
        verdict, rests = verdict_on(table, landed), dict(landed.rests)
        places = [
            rests.get(seat) or place or start_of(self.board)
            for seat, place in enumerate(table.places)
        ]
        worth = sum(
            1 if prize.seat == player else -1 / len(table.runners) for prize in verdict.fish
        )
        worth += any(achieves(table, landed, task) for task in self.tasks)
        free = [
            seat
            for seat in table.runners
            if table.catches[seat] < table.catches_needed and seat not in verdict.caught
        ]
        if player == table.catcher:
            chase = min((self.to_penguin(places[player], places[seat]) for seat in free), default=0)
            return worth + CATCH * len(verdict.caught) - CARDS_A_FLICK * chase
        won = [prize.door for prize in verdict.fish if prize.seat == player]
        fish = [door for door in table.fish[player] if door not in won]
        worth -= CATCH * (player in verdict.caught) + CARDS_A_FLICK * self.to_fish(
            places[player], fish
        )
        if fish and player in free:
            worth -= CATCH * self.danger(places[table.catcher], places[player])
        return worth

    def danger(self, catcher: Point, runner: Point) -> float:
        """Roughly the chance of being caught by the next flick."""
        return 0.9 * exp(-1.5 * self.to_penguin(catcher, runner))
