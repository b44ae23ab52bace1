"""Records: a header, then the steps. `docs/records.md` describes the format."""

import re
from base64 import b32decode, b32encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from icetable.core.errors import Error, RecordError
from icetable.core.game import Game
from icetable.core.options import OptionError, key_of, written
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.core.text.files import lines_of
from icetable.core.text.words import (
    listed,
    nearest,
    normalized,
    one_line,
    quoted,
    seat_name,
    unknown,
)

FORMAT = 1
DESCRIPTIONS = ("title", "date", "clock", "result")
SEAT_KEY = re.compile(r"seat_?[0-9]+")
TURN_NUMBER = re.compile(r"^\s*[0-9]+\s*[.)]")
NO_COLON = re.compile(r"\s*(\w{1,20})[\s=]+([\w,-]{1,30})\s*")
SEALED = re.compile(r"\s*sealed ([a-z2-7=]{8,})\s*", re.IGNORECASE)
MISSPELT = 0.8  # how like a key a word must be, to be a slip and not part of a title


class Line(NamedTuple):
    number: int
    text: str  # without its comment

    @property
    def key(self) -> str | None:
        typed, colon, _ = self.text.partition(":")
        return key_of(typed) if colon else None

    @property
    def value(self) -> str:
        return self.text.partition(":")[2].strip().rstrip(";")

    @property
    def steps(self) -> list[str]:
        steps = map(normalized, TURN_NUMBER.sub("", unsealed(self.text)).split(";"))
        return [step for step in steps if step]


def write_record(
    state: State,
    names: Sequence[str] = (),
    descriptions: Mapping[str, str] | None = None,
    is_sealed: bool = False,
) -> str:
    """The record of a game, with the players' names and any of DESCRIPTIONS."""
    header = {
        "game": state.game.name,
        **written(state.game.options, state.options),
        **{f"seat {seat + 1}": name for seat, name in enumerate(names)},
        **(descriptions or {}),
        **({"result": result_of(state)} if state.to_move is None else {}),
    }
    lines = [f"{key}: {one_line(value)}" for key, value in header.items()]
    turns = ["; ".join(steps) for steps in state.lines()]
    return "\n".join([*lines, "", *(map(sealed, turns) if is_sealed else turns)]) + "\n"


def sealed(turn: str) -> str:
    """So that a glance at the file shows no secret. It is no lock: `replay` reads it."""
    return f"sealed {b32encode(turn.encode()).decode().lower()}"


def unsealed(text: str) -> str:
    if found := SEALED.fullmatch(text):
        with suppress(ValueError):
            return b32decode(found[1], casefold=True).decode()
    return text


def result_of(state: State) -> str:
    if state.players == 1:
        return f"score {state.scores[0]}"
    return f"{listed(map(seat_name, state.winners))} won" if state.winners else "draw"


def replay(text: str | bytes) -> State:
    """The state at the end of a record. Raises RecordError with the line and the cause."""
    lines = lines_in(text)
    game = game_of(lines)
    lines = without_title(lines, game)
    header_length = next((n for n, line in enumerate(lines) if line.key is None), len(lines))
    state = start_of(game, lines[:header_length])
    for line in lines[header_length:]:
        play_line(state, line)
    return state


def names_in(text: str | bytes, players: int) -> list[str]:
    """Each seat's name as the record gives it, on one line, or else "Seat 1" and so on."""
    whole = (Line(0, line) for line in lines_of(text))  # a "#" in a name starts no comment
    given = {line.key.replace("_", ""): line.value for line in whole if line.key}
    return [one_line(given.get(f"seat{s + 1}", "")) or seat_name(s) for s in range(players)]


def lines_in(text: str | bytes) -> list[Line]:
    numbered = (Line(n, line.partition("#")[0]) for n, line in enumerate(lines_of(text), start=1))
    return [line for line in numbered if normalized(line.text)]


def game_of(lines: list[Line]) -> Game[Any]:
    named = [line for line in lines if line.key == "game"]
    if not named:
        slips = (line for line in lines if line.key and nearest(line.key, ["game"], 0.7))
        if slip := next(slips, None):
            raise RecordError(f"unknown key {quoted(slip.key)}: did you mean 'game'?", slip.number)
        raise RecordError("no game is named: start the record with a line like 'game: icedice'", 1)
    if len(named) > 1:
        raise RecordError("a second game begins here: keep one game in a file", named[1].number)
    try:
        return load_game(named[0].value)
    except Error as error:
        raise RecordError(str(error), named[0].number) from None


def keys_of(game: Game[Any]) -> list[str]:
    return ["game", *(option.key for option in game.options), "format", *DESCRIPTIONS]


def describes(key: str) -> bool:
    return key in DESCRIPTIONS or SEAT_KEY.fullmatch(key) is not None


def without_title(lines: list[Line], game: Game[Any]) -> list[Line]:
    """Drop the words above `game:`, but nothing that was meant as a key or a step."""
    options = [option.key for option in game.options]
    above = next(index for index, line in enumerate(lines) if line.key == "game")
    keys = []
    for line in lines[:above]:
        if line.key and (line.key in keys_of(game) or nearest(line.key, options, MISSPELT)):
            keys.append(line)
        elif any(step in game.notation for step in line.steps):
            raise RecordError("steps come after the header, not above it", line.number)
        elif (lacking := NO_COLON.fullmatch(line.text)) and key_of(lacking[1]) in options:
            raise RecordError(f"write this as '{lacking[1]}: {lacking[2]}'", line.number)
    return keys + lines[above:]


def start_of(game: Game[Any], header: list[Line]) -> State:
    entries: dict[str, Line] = {}
    for line in header:
        key = line.key or ""
        if describes(key):
            continue
        if key not in keys_of(game):
            raise RecordError(unknown("key", key, [*keys_of(game), "seat 1"]), line.number)
        if key in entries:
            raise RecordError(f"{key} is given twice: keep one of them", line.number)
        entries[key] = line
    del entries["game"]
    if version := entries.pop("format", None):
        check_format(version)
    try:
        return State(game, {key: line.value for key, line in entries.items()})
    except OptionError as error:
        raise RecordError(str(error), entries[error.key].number) from None


def check_format(line: Line) -> None:
    if normalized(line.value) != str(FORMAT):
        cause = f"this version reads format {FORMAT}, not {quoted(line.value)}: upgrade icetable"
        raise RecordError(cause, line.number)


def play_line(state: State, line: Line) -> None:
    if line.key is not None and describes(line.key):
        return
    if line.key in keys_of(state.game):
        cause = f"{line.key} belongs in the header, and a line above it has no 'key: value'"
        raise RecordError(cause, line.number)
    for step in line.steps:
        try:
            state.play(step)
        except Error as error:
            raise RecordError(str(error), line.number) from None
