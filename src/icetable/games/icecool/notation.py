"""How ICECOOL2's steps are written. `docs/games/icecool.md` has the forms."""

import re
from itertools import combinations_with_replacement
from math import isfinite

from icetable.core.errors import IllegalMove, MalformedMove
from icetable.core.notation import Notation
from icetable.core.text.messages import Message
from icetable.core.text.words import quoted
from icetable.games.icecool.board.validation import LARGEST_BOARD, MOST_ROOMS
from icetable.games.icecool.physics import PENGUINS, Flick, Point
from icetable.games.icecool.physics.events import MOST_EVENTS
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.referee import steps
from icetable.games.icecool.referee.position import DECK
from icetable.games.icecool.referee.steps import Landed, Step

MOST_ITEMS = MOST_EVENTS + PENGUINS  # of an outcome: all that the simulator can report
LISTED: list[Step] = [
    *map(steps.ToLine, range(MOST_ROOMS)),
    *map(steps.Announce, steps.Task),
    *map(steps.Skate, combinations_with_replacement(steps.Task, 2)),
    *map(steps.Drew, DECK),
    steps.End(),
    # One of each form that has too many to list, for suggestions.
    steps.Place((365, 445)),
    Flick(900, 40),
    steps.MoveFish(1, (1, 2), (0, 3)),
    Landed((steps.Passed(1, (0, 2)),), ((1, (420, 95)),)),
]


def write(step: Step) -> str:
    match step:
        case steps.Place((x, y)):
            return f"place {x} {y}"
        case steps.ToLine(room):
            return f"line {room + 1}"
        case steps.Announce(task):
            return f"task {task}"
        case steps.MoveFish(seat, source, goal):
            return f"fish {seat + 1} from {steps.door_name(source)} to {steps.door_name(goal)}"
        case Flick():
            return f"flick {write_flick(step)}"
        case Landed():
            return f"landed {', '.join(items_of(step))}".rstrip()
        case steps.Drew(card):
            return f"drew {card.value} {card.task or ''}".rstrip()
        case steps.Skate(tasks):
            return f"skate {' '.join(tasks)}"
        case _:
            return "end"


def write_flick(flick: Flick) -> str:
    extras = [f" {name} {value}" for name in ("side", "height") if (value := getattr(flick, name))]
    return f"{flick.direction / 10:.1f} {flick.power}{''.join(extras)}"


def items_of(landed: Landed) -> list[str]:
    return [
        *(f"{each.seat + 1} {write_happening(each)}" for each in landed.happenings),
        *(
            f"{seat + 1} " + (f"at {rest[0]} {rest[1]}" if rest else "out")
            for seat, rest in landed.rests
        ),
        *([f"struck {write_flick(landed.struck)}"] if landed.struck else []),
    ]


def write_happening(happening: steps.Happening) -> str:
    match happening:
        case steps.Passed(_, door):
            return f"door {steps.door_name(door)}"
        case steps.Jumped(_, rooms):
            return f"jump {steps.door_name(rooms)}"
        case steps.Touched(_, other):
            return f"touch {other + 1}"
        case _:
            return "wall"


def malformed(template: str, word: str = "", **arguments: str) -> MalformedMove:
    return MalformedMove(Message(template, word=quoted(word), **arguments))


def number(word: str, name: str, least: int, most: int) -> float:
    try:
        value = float(word)
    except ValueError:
        raise malformed("the {name} must be a number, not {word}", word, name=name) from None
    if not isfinite(value) or not least <= value <= most:
        allowed = "the {name} must be from {least} to {most}, not {word}"
        raise IllegalMove(Message(allowed, name=name, least=least, most=most, word=quoted(word)))
    return value


def read_flick(words: list[str]) -> Flick:
    extras = dict(zip(words[2::2], words[3::2], strict=False))
    if len(words) != 2 + 2 * len(extras) or not extras.keys() <= {"side", "height"}:
        raise malformed("a flick is a direction and a power, as in 'flick 90 40 side -30 height 0'")
    return Flick(
        round(10 * number(words[0], "direction", 0, FULL_TURN // 10)) % FULL_TURN,
        round(number(words[1], "power", 1, FULL)),
        round(number(extras.get("side", "0"), "side", -FULL, FULL)),
        round(number(extras.get("height", "0"), "height", 0, FULL)),
    )


def read_point(x: str, y: str) -> Point:
    return round(number(x, "x", 0, LARGEST_BOARD)), round(number(y, "y", 0, LARGEST_BOARD))


def read_seat(word: str) -> int:
    if word not in ("1", "2", "3", "4"):
        raise malformed("a seat is 1, 2, 3 or 4, not {word}", word)
    return int(word) - 1


def read_rooms(word: str) -> tuple[int, int]:
    if not re.fullmatch(r"[1-8]-[1-8]", word):
        raise malformed("two rooms are written as in '1-3', not {word}", word)
    return int(word[0]) - 1, int(word[2]) - 1


def read_door(word: str) -> steps.Rooms:
    rooms = read_rooms(word)
    return min(rooms), max(rooms)


def read_landed(text: str) -> Landed:
    happenings: list[steps.Happening] = []
    rests: list[tuple[int, Point | None]] = []
    struck = None
    for item in filter(str.strip, text.split(",")):
        match item.split():
            case ["struck", *words]:
                struck = read_flick(words)
            case [seat, "at", x, y]:
                rests.append((read_seat(seat), read_point(x, y)))
            case [seat, "out"]:
                rests.append((read_seat(seat), None))
            case words:
                happenings.append(read_happening(words))
    if len(happenings) + len(rests) > MOST_ITEMS:
        raise MalformedMove(f"a flick's outcome lists at most {MOST_ITEMS} things")
    return Landed(tuple(happenings), tuple(rests), struck)


def read_happening(words: list[str]) -> steps.Happening:
    match words:
        case [seat, "door", door]:
            return steps.Passed(read_seat(seat), read_door(door))
        case [seat, "wall"]:
            return steps.Bounced(read_seat(seat))
        case [seat, "jump", rooms]:
            return steps.Jumped(read_seat(seat), read_rooms(rooms))
        case [seat, "touch", other]:
            return steps.Touched(read_seat(seat), read_seat(other))
    forms = "'2 door 1-3', '2 wall', '2 jump 1-3', '2 touch 1', '2 at 420 95' or '2 out'"
    raise malformed("{word} is not like {forms}", " ".join(words), forms=forms)


class IceCoolNotation(Notation[Step]):
    """The vocabulary, and the forms that hold numbers."""

    def read(self, text: str) -> Step | None:
        match text.split():
            case ["place", x, y]:
                return steps.Place(read_point(x, y))
            case ["flick", *words]:
                return read_flick(words)
            case ["landed", *words]:
                return read_landed(" ".join(words))
            case ["fish", seat, "from", source, "to", goal]:
                return steps.MoveFish(read_seat(seat), read_door(source), read_door(goal))
        return super().read(text)

    def write(self, move: Step) -> str:
        return write(move)


NOTATION = IceCoolNotation((step, write(step)) for step in LISTED)
