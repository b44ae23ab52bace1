"""The shapes of what a seat is shown. A game fills in `board` and `cue`."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict


class View(TypedDict):
    game: str
    seat: int | None  # whose view this is
    to_move: int | None
    player: int  # whose turn it is, also during a chance step
    winners: list[int]
    prompt: str  # what the seat to move must decide
    ending: str  # why the game ended
    board: Mapping[str, Any]


class GameEvent(TypedDict):
    """One step. `text`, `secret`, `seconds` and `cue` are those of a `Telling`."""

    step: int
    turn: int
    by: int  # a seat, or CHANCE
    text: str
    secret: str
    seconds: float
    cue: Mapping[str, Any] | None
