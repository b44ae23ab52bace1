"""A board, and its two written forms: a TOML file, and the same table inline on one line.

`docs/physics.md` describes the format.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Final, TypeAlias

from icetable.core.errors import RecordError, SetupError
from icetable.core.options import Document
from icetable.core.text.words import (
    ALIKE,
    listed,
    nearest,
    normalized,
    one_line,
    plain,
    quoted,
    visible,
)
from icetable.core.text_files import lines_of, read_file, without_markup
from icetable.games.icecool.board import validation
from icetable.games.icecool.board.geometry import (
    Box,
    Circle,
    Door,
    Line,
    Room,
    shared_wall,
    wall_boxes,
)

Entry: TypeAlias = dict[str, object]  # a TOML table

FORMAT: Final = 1
BUNDLED: Final = ("school",)
SIZES: Final = ("wall_height", "wall_thickness", "door_height", "line_inset")
MOST_LINES: Final = 2_000
MOST_DOTS: Final = 100  # tomllib is quadratic in the parts of a dotted key
# A comment, a string in any kind of quotes, or a run of anything else.
TOKEN: Final = re.compile(
    r"#.*"
    r'|"(?P<straight>[^"\n]{0,200}+)"(?= ?[,}])'
    r'|["“”„«»](?P<double>[^"“”„«»\n]{0,200}+)["“”„«»]'
    r"|['\u2018’](?P<single>(?:[^'\u2018’\n]|['’](?=\w)){0,200}+)['\u2018’]"
    r"|(?P<other>[^#\"“”„«»'\u2018’]+)"
)


@dataclass(frozen=True)
class Board:
    """A playable board, in whole millimetres. Making any other raises SetupError."""

    rooms: tuple[Room, ...]  # the first holds the red circle, and the Catcher starts in the second
    doors: tuple[Door, ...]
    circle: Circle
    wall_height: int
    wall_thickness: int
    door_height: int
    line_inset: int  # of the orange line, from the edges of each room

    def __post_init__(self) -> None:
        validation.check_sizes(
            self.wall_height, self.wall_thickness, self.door_height, self.line_inset
        )
        validation.check_rooms(self.rooms, self.line_inset)
        validation.check_circle(self.circle, self.rooms[0], self.line_inset)
        validation.check_doors(self.doors, self.rooms, self.wall_thickness)

    @cached_property
    def text(self) -> str:
        """What `parse_board` reads back: a bundled name, or else the whole board on one line."""
        return next((name for name in BUNDLED if bundled(name) == self), inline(entry_of(self)))

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """Every piece of wall and every lintel."""
        sizes = self.wall_thickness, self.wall_height, self.door_height
        return tuple(wall_boxes(self.rooms, self.doors, *sizes))

    def adjacent(self, a: int, b: int) -> bool:
        return a != b and shared_wall(self.rooms[a], self.rooms[b]) is not None

    def wall_of(self, door: Door) -> Line:
        wall = shared_wall(*(self.rooms[room] for room in door.rooms))
        assert wall is not None
        return wall

    def door_number(self, rooms: tuple[int, int]) -> int:
        return [door.rooms for door in self.doors].index(rooms)

    def room_at(self, x: float, y: float) -> int | None:
        """The room that holds a point. On an edge between two, it is the lower."""
        return next((index for index, room in enumerate(self.rooms) if room.holds(x, y)), None)


def load_board(text: str) -> Board:
    """A bundled board by its name, an inline board, or the board in the file at this path."""
    if not isinstance(text, str) or is_bundled(text) or is_inline(text):
        return parse_board(text)
    try:
        return board_of(parsed(file_text(text)))
    except SetupError as error:
        raise SetupError(f"board {quoted(text)}: {error}") from None


def parse_board(text: str) -> Board:
    """A bundled board by its name, an inline board, or a file's text. Never a path."""
    if isinstance(text, str):
        check_length(text)
        if is_bundled(text):
            return bundled(normalized(text))
        if is_inline(text):
            return from_inline(text)
        if "\n" in text or "\r" in text:
            return board_of(parsed(plain_text(text)))
    raise SetupError(
        f"a board is {listed(BUNDLED, 'or')}, or a whole board in braces, not {quoted(text)}"
    )


def is_bundled(text: str) -> bool:
    return normalized(text) in BUNDLED


def is_inline(text: str) -> bool:
    return plain(text).lstrip().startswith("{")


@lru_cache
def bundled(name: str) -> Board:
    return board_of(parsed((files(__package__) / f"{name}.toml").read_text("utf-8")))


@lru_cache(maxsize=32)
def from_inline(text: str) -> Board:
    return board_of(parsed(f"board = {as_typed(one_line(text))}")["board"])


def file_text(path: str) -> str:
    try:
        content = read_file(Path(path))
    except (RecordError, ValueError) as error:
        raise SetupError(f"it is not {listed(BUNDLED, 'or')}, and as a file it {error}") from None
    return plain_text(content)


def plain_text(content: str | bytes) -> str:
    try:
        lines = lines_of(content)
    except RecordError:
        raise SetupError("it is not a small text file: save the board as plain text") from None
    check_length("\n".join(lines))
    return as_typed("\n".join(without_markup(line)[0] for line in lines))


def as_typed(text: str) -> str:
    """TOML without a word processor's typography and capitals. Only the rooms' names keep them."""

    def restored(token: re.Match[str]) -> str:
        match token.lastgroup:
            case None:
                return ""
            case "other":
                return plain(token[0]).lower()
            case "single" if "'" not in token["single"]:
                return f"'{token['single']}'"
            case quotes:
                return f'"{token[quotes]}"'

    return TOKEN.sub(restored, visible(text))


def check_length(text: str) -> None:
    if len(text) > Document.longest:
        raise SetupError(f"a board is at most {Document.longest:,} characters long")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise SetupError(f"a board has at most {MOST_LINES:,} lines")


def parsed(text: str) -> Entry:
    if text.count(".") > MOST_DOTS:
        raise SetupError(f"a board has at most {MOST_DOTS} dots outside its comments")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise SetupError(f"a board must be valid TOML: {one_line(str(error))}") from None


def board_of(value: object) -> Board:
    version = value.get("format", FORMAT) if isinstance(value, dict) else FORMAT
    if whole(version, "format") != FORMAT:
        raise SetupError(f"this version reads boards of format {FORMAT}, not {quoted(version)}")
    entry = checked(value, "the board", ("format", *SIZES, "circle", "rooms", "doors"))
    return Board(
        tuple(room_of(entry, f"room {number}") for number, entry in numbered(entry, "rooms")),
        tuple(door_of(entry, f"door {number}") for number, entry in numbered(entry, "doors")),
        circle_of(entry["circle"]),
        *(whole(entry[key], key) for key in SIZES),
    )


def room_of(value: object, what: str) -> Room:
    entry = checked(value, what, ("name", "x", "y"))
    if not isinstance(name := entry["name"], str):
        raise SetupError(f"the name of {what} must be text in quotes, not {quoted(name)}")
    (x0, x1), (y0, y1) = pair(entry, "x", what), pair(entry, "y", what)
    return Room(one_line(name), x0, y0, x1, y1)


def door_of(value: object, what: str) -> Door:
    entry = checked(value, what, ("rooms", "centre", "width"), optional=("fish",))
    if not isinstance(fish := entry.get("fish", False), bool):
        raise SetupError(f"fish of {what} must be true or false, not {quoted(fish)}")
    first, second = sorted(pair(entry, "rooms", what))
    width = whole(entry["width"], f"width of {what}")
    return Door((first - 1, second - 1), *pair(entry, "centre", what), width, fish)


def circle_of(value: object) -> Circle:
    entry = checked(value, "the circle", ("centre", "radius"))
    return Circle(*pair(entry, "centre", "the circle"), whole(entry["radius"], "the radius"))


def checked(
    entry: object, what: str, keys: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Entry:
    if not isinstance(entry, dict):
        raise SetupError(f"{what} must be a table with {listed(keys)}, not {quoted(entry)}")
    for key in entry:
        if key not in keys + optional:
            meant = nearest(key, keys + optional, ALIKE)
            advice = f"did you mean {meant}?" if meant else f"it takes {listed(keys + optional)}"
            raise SetupError(f"{what} has an unknown key {quoted(key)}: {advice}")
    if missing := [key for key in keys if key not in entry]:
        raise SetupError(f"{what} has no {listed(missing, 'or')}")
    return entry


def numbered(entry: Entry, key: str) -> list[tuple[int, object]]:
    if not isinstance(entries := entry[key], list):
        raise SetupError(f"{key} must be a list, not {quoted(entries)}")
    return list(enumerate(entries, 1))


def pair(entry: Entry, key: str, owner: str) -> tuple[int, int]:
    value, what = entry[key], f"{key} of {owner}"
    if not isinstance(value, list) or len(value) != 2:
        raise SetupError(f"{what} must be two whole numbers in brackets, not {quoted(value)}")
    return whole(value[0], what), whole(value[1], what)


def whole(value: object, what: str) -> int:
    if type(value) is not int:
        form = " without quotes" if isinstance(value, str) else ""
        raise SetupError(f"{what} must be a whole number{form}, not {quoted(value)}")
    if value.bit_length() > 32:
        raise SetupError(f"{what} is far too large")
    return value


def entry_of(board: Board) -> Entry:
    return {
        "format": FORMAT,
        **{key: getattr(board, key) for key in SIZES},
        "circle": {"centre": [board.circle.x, board.circle.y], "radius": board.circle.radius},
        "rooms": [
            {"name": room.name, "x": [room.x0, room.x1], "y": [room.y0, room.y1]}
            for room in board.rooms
        ],
        "doors": [
            {
                "rooms": [room + 1 for room in door.rooms],
                "centre": [door.x, door.y],
                "width": door.width,
                **({"fish": True} if door.fish else {}),
            }
            for door in board.doors
        ],
    }


def inline(value: object) -> str:
    match value:
        case dict():
            return "{" + ",".join(f"{key}={inline(item)}" for key, item in value.items()) + "}"
        case list():
            return "[" + ",".join(map(inline, value)) + "]"
        case str():
            return f'"{value}"'  # a room's name holds nothing that needs escaping
        case _:
            return str(value).lower()
