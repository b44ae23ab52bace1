"""Records: a header, then the steps. `docs/records.md` describes the format."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, islice, takewhile

from icetable.core.errors import Error, RecordError
from icetable.core.game import AnyGame
from icetable.core.notation import Notation
from icetable.core.options import Option, OptionError, key_of, written
from icetable.core.record_lines import Line, lines_in, sealed
from icetable.core.registry import load_game
from icetable.core.rules.referee import Move
from icetable.core.state import State, other_rules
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
FIRST_VERSION = 1  # of a game's rules, which a record then leaves out
VERSION_KEY = "rules_version"
DESCRIPTIONS = ("title", "date", "clock", "result")
MOST_HEADER_LINES = 200  # with any title above it
SEAT_KEY = re.compile(r"seat_?[0-9]+")
NO_COLON = re.compile(r"(\w{1,20})[\s=]++([\w,-]{1,30})")
SECOND_GAME = "a second game begins here: keep one game in a file"
MISSPELT = 0.8  # the least similarity, from 0 to 1, of a typo to the word that was meant


def write_record(
    state: State,
    names: Sequence[str] = (),
    descriptions: Mapping[str, str] | None = None,
    is_sealed: bool = False,
) -> str:
    """The record of a game, with the players' names and any of DESCRIPTIONS."""
    header = {
        "game": state.game.name,
        **({VERSION_KEY: str(state.game.version)} if state.game.version != FIRST_VERSION else {}),
        **written(state.game.options, state.options),
        **{f"seat {seat + 1}": name for seat, name in enumerate(names)},
        **(descriptions or {}),
        **({"result": result_of(state)} if state.to_move is None else {}),
    }
    lines = [f"{key}: {one_line(value)}" for key, value in header.items()]
    turns = ["; ".join(steps) for steps in state.lines()]
    return "\n".join([*lines, "", *(map(sealed, turns) if is_sealed else turns)]) + "\n"


def result_of(state: State) -> str:
    if state.players == 1:
        return f"score {state.scores[0]}"
    return f"{listed(map(seat_name, state.winners))} won" if state.winners else "draw"


def replay(text: str | bytes) -> State:
    """The state at the end of a record. Raises RecordError with the line and the cause."""
    lines = lines_in(text)
    top = list(islice(lines, MOST_HEADER_LINES))
    game = game_of(top)
    top = without_title(top, game)
    header = list(takewhile(lambda line: is_in_header(line, game), top))
    state = start_of(game, header)
    for line in chain(top[len(header) :], lines):
        play_line(state, line)
    return state


def names_in(text: str | bytes, players: int) -> list[str]:
    """Each seat's name as the record gives it, on one line, or else "Seat 1" and so on."""
    given = {line.key.replace("_", ""): line.rest for line in lines_in(text) if line.key}
    names = (given.get(f"seat{seat + 1}", "").strip().rstrip(";") for seat in range(players))
    return [one_line(name) or seat_name(seat) for seat, name in enumerate(names)]


def game_of(lines: list[Line]) -> AnyGame:
    named = next((line for line in lines if line.key == "game"), None)
    if named is None:
        typos = (line for line in lines if line.key and nearest(line.key, ["game"], 0.7))
        if typo := next(typos, None):
            raise RecordError(f"unknown key {quoted(typo.key)}: did you mean 'game'?", typo.number)
        raise RecordError("no game is named: start the record with a line like 'game: icedice'", 1)
    try:
        return load_game(named.value)
    except Error as error:
        raise RecordError(str(error), named.number) from None


def keys_of(game: AnyGame) -> list[str]:
    return ["game", *(option.key for option in game.options), "format", VERSION_KEY, *DESCRIPTIONS]


def describes(key: str) -> bool:
    return key in DESCRIPTIONS or SEAT_KEY.fullmatch(key) is not None


def is_in_header(line: Line, game: AnyGame) -> bool:
    if line.key is None:
        return not any(line.steps(game.notation))
    return not line.is_outside_fences or line.key in keys_of(game)


def without_title(lines: list[Line], game: AnyGame) -> list[Line]:
    """Drop the words above `game:`, but nothing that was meant as a key or a step."""
    options = [option.key for option in game.options]
    above = next(index for index, line in enumerate(lines) if line.key == "game")
    keys = []
    for line in lines[:above]:
        if line.key and (line.key in keys_of(game) or nearest(line.key, options, MISSPELT)):
            keys.append(line)
        elif any(step in game.notation for step in line.steps(game.notation)):
            raise RecordError("steps come after the header, not above it", line.number)
        elif (lacking := NO_COLON.fullmatch(line.value)) and key_of(lacking[1]) in options:
            raise RecordError(f"write this as '{lacking[1]}: {lacking[2]}'", line.number)
    return keys + lines[above:]


def start_of(game: AnyGame, header: list[Line]) -> State:
    check_versions(game, header)
    entries: dict[str, Line] = {}
    for line in header:
        if line.key is None or describes(line.key):
            continue
        if line.key not in keys_of(game):
            raise RecordError(unknown("key", line.key, [*keys_of(game), "seat 1"]), line.number)
        if line.key in entries:
            cause = f"{line.key} is given twice: keep one of them"
            raise RecordError(SECOND_GAME if line.key == "game" else cause, line.number)
        entries[line.key] = line
    options = {o.key: entries[o.key].value for o in game.options if o.key in entries}
    try:
        return State(game, options)
    except OptionError as error:
        raise RecordError(str(error), entries.get(error.key, entries["game"]).number) from None


def check_versions(game: AnyGame, header: list[Line]) -> None:
    lines = {line.key: line for line in reversed(header)}
    values = {key: normalized(line.value[: Option.longest]) for key, line in lines.items()}
    if values.get("format", str(FORMAT)) != str(FORMAT):
        cause = f"this version reads format {FORMAT}, not {quoted(values['format'])}"
        raise RecordError(f"{cause}: upgrade icetable", lines["format"].number)
    if (version := values.get(VERSION_KEY, str(FIRST_VERSION))) != str(game.version):
        raise RecordError(other_rules(game, version), lines.get(VERSION_KEY, lines["game"]).number)


def play_line(state: State, line: Line) -> None:
    if line.key == "game":
        raise RecordError(SECOND_GAME, line.number)
    if line.key is not None and describes(line.key):
        return
    if line.key is not None and line.key in keys_of(state.game):
        cause = f"{line.key} belongs in the header, and a line above it has no 'key: value'"
        raise RecordError(cause, line.number)
    for index, step in enumerate(line.steps(notation := state.game.notation)):
        if line.is_outside_fences and index == 0 and not resembles_a_step(step, notation):
            return  # the rest of a chat message
        try:
            state.play(step)
        except Error as error:
            raise RecordError(str(error), line.number) from None


def resembles_a_step(text: str, notation: Notation[Move]) -> bool:
    return nearest(text.partition(" ")[0], ["resign", *notation.first_words], MISSPELT) is not None
