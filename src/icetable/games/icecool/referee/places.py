"""Places on a board: doorways, orange lines, and the nearest free point."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import dist

from icetable.games.icecool.board import Board
from icetable.games.icecool.board.geometry import PENGUIN_RADIUS, Door, Room
from icetable.games.icecool.physics import Point, can_stand

CLASSROOM, KITCHEN = range(2)

Others = Sequence[Point | None]


def start_of(board: Board) -> Point:
    return board.circle.x, board.circle.y


def inside_line(board: Board, room: int) -> Room:
    """The part of a room that its orange line encloses."""
    (name, x0, y0, x1, y1), inset = board.rooms[room], board.line_inset
    return Room(name, x0 + inset, y0 + inset, x1 - inset, y1 - inset)


def catchers_area(board: Board) -> Room:
    return inside_line(board, KITCHEN)


def in_circle(board: Board, point: Point) -> bool:
    return dist(point, start_of(board)) <= board.circle.radius


def distance_from_wall(board: Board, door: Door, point: Point) -> int:
    wall = board.wall_of(door)
    return abs(wall.along_and_across(*point)[1] - wall.at)


def doorway_at(board: Board, point: Point) -> Door | None:
    """The door in which any part of a penguin stands."""
    reach = PENGUIN_RADIUS + board.wall_thickness / 2
    for door in board.doors:
        is_near = max(abs(point[0] - door.x), abs(point[1] - door.y)) <= max(door.width / 2, reach)
        if is_near and distance_from_wall(board, door, point) < reach:
            return door
    return None


def rooms_holding(board: Board, point: Point | None) -> set[int]:
    if point is None:
        return {CLASSROOM}
    door = doorway_at(board, point)
    return set(door.rooms) if door else {room_of(board, point)}


def room_of(board: Board, point: Point) -> int:
    room = board.room_at(*point)
    assert room is not None, "the referee puts every penguin inside the boxes"
    return room


def lines_open_to(board: Board, point: Point) -> list[int]:
    """The rooms whose orange line a penguin may move to. In a door, those that it shows in."""
    door, room = doorway_at(board, point), room_of(board, point)
    if door and distance_from_wall(board, door, point) < PENGUIN_RADIUS - board.wall_thickness / 2:
        return list(door.rooms)
    return [] if board.rooms[room].holds(*point, inset=board.line_inset) else [room]


def point_on_line(board: Board, room: int, point: Point, others: Others) -> Point:
    """The nearest free point of a room's orange line."""
    _, x0, y0, x1, y1 = inside_line(board, room)
    nearest = min(max(point[0], x0), x1), min(max(point[1], y0), y1)
    if is_free(nearest, others):
        return nearest
    line = [(x, y) for x in range(x0, x1 + 1) for y in (y0, y1)]
    line += [(x, y) for x in (x0, x1) for y in range(y0, y1 + 1)]
    if free := [spot for spot in line if is_free(spot, others)]:
        return min(free, key=lambda spot: dist(spot, point))
    return free_point(board, nearest, others)


def is_free(point: Point, others: Others) -> bool:
    return all(other is None or dist(point, other) > 2 * PENGUIN_RADIUS + 1 for other in others)


def free_point(board: Board, point: Point, others: Others) -> Point:
    """The point itself if a penguin fits there, and else the nearest where it touches nothing."""
    if can_stand(board, point, others):
        return point
    return next(s for s in outwards(point) if is_free(s, others) and can_stand(board, s))


def outwards(centre: Point) -> Iterator[Point]:
    for radius in count(1):
        square = range(-radius, radius + 1)
        ring = [(x * x + y * y, x, y) for x in square for y in square]
        for _, x, y in sorted(spot for spot in ring if (radius - 1) ** 2 < spot[0] <= radius**2):
            yield centre[0] + x, centre[1] + y
