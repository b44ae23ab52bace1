"""The shapes of what a seat is shown. A game fills in `board` and `cue`."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from icetable.core.text.messages import Message

# What `json.loads` gives. Its shape is known to whoever reads it, such as a user's program.
Json: TypeAlias = Any
JsonObject: TypeAlias = Mapping[str, Json]


class View(TypedDict):
    game: str
    seat: int | None  # whose view this is
    to_move: int | None
    player: int  # whose turn it is, also during a chance step
    winners: list[int]
    prompt: str  # what the seat to move must decide
    ending: str  # why the game ended
    board: JsonObject


class GameEvent(TypedDict):
    """An `Event`, ready for JSON."""

    step: int
    turn: int
    by: int  # a seat, or CHANCE
    text: str
    secret: str
    seconds: float
    cue: JsonObject | None


class Event(NamedTuple):
    """One step as a seat saw it. The last four fields are those of its `StepDescription`."""

    step: int
    turn: int
    by: int  # a seat, or CHANCE
    player: int  # whose turn it was
    text: Message
    secret: Message
    seconds: float
    cue: JsonObject | None

    def as_json(self) -> GameEvent:
        return {
            "step": self.step,
            "turn": self.turn,
            "by": self.by,
            "text": str(self.text),
            "secret": str(self.secret),
            "seconds": self.seconds,
            "cue": self.cue,
        }
