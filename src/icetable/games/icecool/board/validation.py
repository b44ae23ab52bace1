"""What makes a board playable. Messages number rooms and doors from 1, as a board file does."""

import re
from collections.abc import Sequence
from itertools import combinations
from math import ceil
from typing import Final

from icetable.core.errors import SetupError
from icetable.core.text.words import quoted
from icetable.games.icecool.board import geometry
from icetable.games.icecool.board.geometry import Circle, Door, Room

MOST_ROOMS: Final = 8
MOST_DOORS: Final = 12
FISH_DOORS: Final = 3
LARGEST_BOARD: Final = 3000  # mm each way
HIGHEST_WALL: Final = 200  # mm
THICKEST_WALL: Final = 20  # mm
WIDEST_INSET: Final = 200  # mm
LOWEST_DOOR: Final = geometry.PENGUIN_HEIGHT + 2  # mm
NARROWEST_DOOR: Final = 30  # mm
SMALLEST_FLOOR: Final = 30  # mm inside the orange line: a penguin fits at each of its corners
NAME: Final = re.compile(r"(?=.{1,30}\Z)[\w'’.&-]+( [\w'’.&-]+)*")


def check_range(what: str, length: int, least: int, most: int) -> None:
    if not least <= length <= most:
        raise SetupError(f"{what} must be from {least} to {most} mm, not {quoted(length)}")


def check_sizes(wall_height: int, thickness: int, door_height: int, inset: int) -> None:
    check_range("wall_height", wall_height, LOWEST_DOOR + 1, HIGHEST_WALL)
    check_range("wall_thickness", thickness, 1, THICKEST_WALL)
    check_range("door_height", door_height, LOWEST_DOOR, wall_height - 1)
    check_range("line_inset", inset, ceil(geometry.PENGUIN_RADIUS + thickness / 2), WIDEST_INSET)


def check_rooms(rooms: Sequence[Room], inset: int) -> None:
    if not 2 <= len(rooms) <= MOST_ROOMS:
        raise SetupError(f"a board has 2 to {MOST_ROOMS} rooms, not {len(rooms)}")
    for number, room in enumerate(rooms, 1):
        check_room(f"room {number}", room, 2 * inset + SMALLEST_FLOOR)
    for (first, a), (second, b) in combinations(enumerate(rooms, 1), 2):
        if geometry.overlap(a, b):
            raise SetupError(f"rooms {first} ({a.name}) and {second} ({b.name}) overlap")
        if a.name.casefold() == b.name.casefold():
            raise SetupError(f"rooms {first} and {second} are both named {a.name}")


def check_room(what: str, room: Room, smallest: int) -> None:
    if not NAME.fullmatch(room.name):
        raise SetupError(
            f"{what} needs a name of 1 to 30 letters, digits and spaces, not {quoted(room.name)}"
        )
    for axis, start, end in (("x", room.x0, room.x1), ("y", room.y0, room.y1)):
        check_range(f"{axis} of {what}", start, 0, LARGEST_BOARD)
        check_range(f"{axis} of {what}", end, 0, LARGEST_BOARD)
        if end - start < smallest:
            raise SetupError(
                f"{what} ({room.name}) is too small: "
                f"{axis} runs from {start} to {end}, and must rise by at least {smallest} mm"
            )


def check_circle(circle: Circle, room: Room, inset: int) -> None:
    check_range("the circle's radius", circle.radius, 1, LARGEST_BOARD)
    if not room.holds(circle.x, circle.y, max(inset, circle.radius)):
        raise SetupError(
            f"the red circle must lie in room 1 ({room.name}), centred inside the orange line"
        )


def check_doors(doors: Sequence[Door], rooms: Sequence[Room], thickness: int) -> None:
    if len(doors) > MOST_DOORS:
        raise SetupError(f"a board has at most {MOST_DOORS} doors, not {len(doors)}")
    for number, door in enumerate(doors, 1):
        check_door(f"door {number}", door, rooms, thickness)
    for (first, a), (second, b) in combinations(enumerate(doors, 1), 2):
        if set(a.rooms) == set(b.rooms):
            raise SetupError(f"doors {first} and {second} join the same rooms: keep one of them")
    check_reachable(doors, rooms)
    if (fish := sum(door.fish for door in doors)) != FISH_DOORS:
        raise SetupError(f"exactly {FISH_DOORS} doors must have fish, not {fish}")


def check_door(what: str, door: Door, rooms: Sequence[Room], thickness: int) -> None:
    a, b = door.rooms
    if a == b or not (0 <= a < len(rooms) and 0 <= b < len(rooms)):
        raise SetupError(f"{what} must join two different rooms, numbered 1 to {len(rooms)}")
    check_range(f"the width of {what}", door.width, NARROWEST_DOOR, LARGEST_BOARD)
    pair = f"rooms {a + 1} and {b + 1}"
    wall = geometry.shared_wall(rooms[a], rooms[b])
    if wall is None:
        raise SetupError(f"{what} is in no wall: {pair} share none")
    along, across = wall.along_and_across(door.x, door.y)[0], "y" if wall.runs_east else "x"
    if not wall.holds(door.x, door.y):
        raise SetupError(
            f"{what} is in no wall: {pair} meet at {across} = {wall.at}, "
            f"from {wall.start} to {wall.end}"
        )
    if min(along - wall.start, wall.end - along) < door.width / 2 + thickness:
        raise SetupError(f"{what} must leave {thickness} mm at each end of the wall between {pair}")


def check_reachable(doors: Sequence[Door], rooms: Sequence[Room]) -> None:
    reached = {0}
    for _ in rooms:
        reached |= {room for door in doors if reached & set(door.rooms) for room in door.rooms}
    for index, room in enumerate(rooms):
        if index not in reached:
            raise SetupError(f"room {index + 1} ({room.name}) cannot be reached through the doors")
