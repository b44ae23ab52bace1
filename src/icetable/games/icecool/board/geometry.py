"""The parts of a board, and the walls that follow from them.

Lengths are in millimetres: x east and y south from the north-west corner, and z up.
A wall stands astride the edge of a room, with half of its thickness on each side.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

PENGUIN_RADIUS: Final = 13.5  # mm, of its base, which is its widest part
PENGUIN_HEIGHT: Final = 36  # mm


class Line(NamedTuple):
    """A stretch of wall. One that runs east lies at y = `at`, and any other at x = `at`."""

    runs_east: bool
    at: int
    start: int
    end: int

    def along_and_across(self, x: int, y: int) -> tuple[int, int]:
        return (x, y) if self.runs_east else (y, x)

    def holds(self, x: int, y: int) -> bool:
        along, across = self.along_and_across(x, y)
        return across == self.at and self.start <= along <= self.end


class Room(NamedTuple):
    name: str
    x0: int
    y0: int
    x1: int
    y1: int

    @property
    def edges(self) -> tuple[Line, ...]:
        return (
            *(Line(True, y, self.x0, self.x1) for y in (self.y0, self.y1)),
            *(Line(False, x, self.y0, self.y1) for x in (self.x0, self.x1)),
        )

    def holds(self, x: float, y: float, inset: float = 0) -> bool:
        """Whether the point is in the room, and at least so far from its edges."""
        return self.x0 + inset <= x <= self.x1 - inset and self.y0 + inset <= y <= self.y1 - inset


class Door(NamedTuple):
    rooms: tuple[int, int]  # counted from 0, the lower first
    x: int
    y: int
    width: int
    fish: bool  # whether fish hang on it when a round begins


class Circle(NamedTuple):
    x: int
    y: int
    radius: int


class Box(NamedTuple):
    """A solid block: a piece of wall if it stands on the floor, and otherwise a lintel."""

    x0: float
    y0: float
    z0: float
    x1: float
    y1: float
    z1: float


def overlap(a: Room, b: Room) -> bool:
    return max(a.x0, b.x0) < min(a.x1, b.x1) and max(a.y0, b.y0) < min(a.y1, b.y1)


def shared_wall(a: Room, b: Room) -> Line | None:
    """The wall between two rooms. Rooms that meet only at a corner have none."""
    for ours in a.edges:
        for theirs in b.edges:
            start, end = max(ours.start, theirs.start), min(ours.end, theirs.end)
            if (ours.runs_east, ours.at) == (theirs.runs_east, theirs.at) and start < end:
                return ours._replace(start=start, end=end)
    return None


def wall_lines(rooms: Sequence[Room]) -> list[Line]:
    """The rooms' edges, joined end to end, so that a sliding penguin meets no seam."""
    lines: list[Line] = []
    for edge in sorted(edge for room in rooms for edge in room.edges):
        last = lines[-1] if lines else None
        if (
            last
            and (last.runs_east, last.at) == (edge.runs_east, edge.at)
            and edge.start <= last.end
        ):
            lines[-1] = last._replace(end=max(last.end, edge.end))
        else:
            lines.append(edge)
    return lines


def wall_boxes(
    rooms: Sequence[Room], doors: Sequence[Door], thickness: int, height: int, door_height: int
) -> Iterator[Box]:
    lines, half = wall_lines(rooms), thickness / 2
    for line in lines:
        start = line.start - (half if fills_corner(line, line.start, lines) else -half)
        end = line.end + (half if fills_corner(line, line.end, lines) else -half)
        for left, right in openings(line, doors):
            yield block(line, half, (start, left), (0, height))
            yield block(line, half, (left, right), (door_height, height))
            start = right
        yield block(line, half, (start, end), (0, height))


def fills_corner(line: Line, end: int, lines: Sequence[Line]) -> bool:
    """Where two walls end together, the one that runs east fills the corner. Others stop short."""
    return line.runs_east and any(
        not other.runs_east and other.at == end and line.at in (other.start, other.end)
        for other in lines
    )


def openings(line: Line, doors: Sequence[Door]) -> list[tuple[float, float]]:
    centres = [
        (line.along_and_across(door.x, door.y)[0], door.width / 2)
        for door in doors
        if line.holds(door.x, door.y)
    ]
    return sorted((centre - half, centre + half) for centre, half in centres)


def block(line: Line, half: float, along: tuple[float, float], up: tuple[float, float]) -> Box:
    across = (line.at - half, line.at + half)
    (x0, x1), (y0, y1) = (along, across) if line.runs_east else (across, along)
    return Box(*map(float, (x0, y0, up[0], x1, y1, up[1])))
