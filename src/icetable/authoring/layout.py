"""A board described in Python: areas, the things in them, and the moves that touch each thing."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from typing_extensions import TypedDict

from icetable.core.errors import SetupError
from icetable.core.notation import Notation
from icetable.core.text.words import listed, quoted, seat_name

Kind: TypeAlias = Literal["square", "piece", "die", "card", "counter"]
Colour: TypeAlias = Literal["black", "red", "blue", "green", "yellow", "purple"]
Touches: TypeAlias = int | Iterable[int]

MOST_THINGS: Final = 1_000  # on a board
SEAT_LETTERS: Final = "XOVH"  # for pieces, in the terminal


class Thing(NamedTuple):
    kind: Kind
    text: str | None  # None for a die or a card that is hidden
    label: str = ""
    seat: int | None = None
    colour: Colour = "black"
    moves: tuple[int, ...] = ()


def touching(moves: Touches) -> tuple[int, ...]:
    return tuple(moves) if isinstance(moves, Iterable) else (moves,)


def square(text: object = "", *, moves: Touches = ()) -> Thing:
    """An empty place."""
    return Thing("square", str(text), moves=touching(moves))


def piece(seat: int | None, text: object = "", *, moves: Touches = ()) -> Thing:
    """A disc in its seat's colour, or a neutral one."""
    return Thing("piece", str(text), seat=seat, moves=touching(moves))


def die(face: int | None, *, moves: Touches = ()) -> Thing:
    """With None, its face is hidden."""
    return Thing("die", None if face is None else str(face), moves=touching(moves))


def card(text: object | None, colour: Colour = "black", *, moves: Touches = ()) -> Thing:
    """With None, it lies face down, and has no colour."""
    if colour not in get_args(Colour):
        raise SetupError(f"a card is {listed(get_args(Colour), 'or')}, not {quoted(colour)}")
    if text is None:
        return Thing("card", None, moves=touching(moves))
    return Thing("card", str(text), colour=colour, moves=touching(moves))


def counter(label: str, value: object, *, moves: Touches = ()) -> Thing:
    return Thing("counter", str(value), label, moves=touching(moves))


@dataclass(frozen=True)
class Area:
    """Things in a row, or with `columns` in a grid. A seat's area bears its player's name."""

    label: str
    things: Sequence[Thing]
    _: KW_ONLY
    columns: int = 0
    seat: int | None = None


class ShownThing(TypedDict):
    kind: Kind
    text: str | None
    label: str
    seat: int | None
    colour: Colour
    moves: list[str]  # those that are legal now


class ShownArea(TypedDict):
    label: str
    things: list[ShownThing]
    columns: int
    seat: int | None


def fault_of(areas: Sequence[Area]) -> str:
    """Empty for a board that can be drawn."""
    if not (isinstance(areas, Sequence) and all(isinstance(each, Area) for each in areas)):
        return "a layout must return a list of Area"
    for area in areas:
        things = area.things
        if not (isinstance(things, Sequence) and all(isinstance(each, Thing) for each in things)):
            wanted = "a list of square(), piece(), die(), card() or counter()"
            return f"the area {quoted(area.label)} needs {wanted}"
    if sum(len(area.things) for area in areas) > MOST_THINGS:
        return f"a board has at most {MOST_THINGS:,} things"
    return ""


def shown(area: Area, legal: list[int], notation: Notation) -> ShownArea:
    things = [
        ShownThing(
            kind=kind,
            text=text,
            label=label,
            seat=seat,
            colour=colour,
            moves=[notation.write(move) for move in moves if move in legal],
        )
        for kind, text, label, seat, colour, moves in area.things
    ]
    return ShownArea(label=area.label, things=things, columns=area.columns, seat=area.seat)


def as_text(area: Area) -> str:
    title = " ".join(filter(None, ["" if area.seat is None else seat_name(area.seat), area.label]))
    words = list(map(in_words, area.things))
    if not area.columns:
        return "  ".join([f"{title}:"] * bool(title) + words)
    width = max(map(len, words), default=0)
    rows = (words[start : start + area.columns] for start in range(0, len(words), area.columns))
    return "\n".join(
        [title] * bool(title) + [" ".join(w.rjust(width) for w in row) for row in rows]
    )


def in_words(thing: Thing) -> str:
    match thing.kind:
        case "square":
            return thing.text or "."
        case "piece":
            return f"{'*' if thing.seat is None else SEAT_LETTERS[thing.seat]}{thing.text}"
        case "counter":
            return f"{thing.label} {thing.text}"
    colour = "" if thing.colour == "black" else f"{thing.colour} "
    return "[?]" if thing.text is None else f"[{colour}{thing.text}]"
