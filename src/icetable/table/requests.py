"""What a person can ask of a table. `transitions.py` has a case for each."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from icetable.bots.ladder import HARD
from icetable.table.config import Pace

MOST_PLAYERS = MOST_OPTIONS = 64  # in a form. Each game allows far fewer
MOST_DAYS_A_TURN = 14


class Form(BaseModel):
    """Something that a page sends. The page's TypeScript types are generated from these."""

    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)


class Player(Form):
    """A bot, a seat that is left open, someone from the last game, or else a person here."""

    name: str = ""
    bot: str | None = None
    open: bool = False
    seat: int | None = None  # in the last game, counting on through its bench


class Setup(Form):
    """A new table. Options with a value for each seat list them in the players' order."""

    game: str
    players: list[Player] = Field(max_length=MOST_PLAYERS)
    first: int | None = None  # None draws lots for all the seats
    options: dict[str, str] = Field(default={}, max_length=MOST_OPTIONS)  # and settings
    pace: Pace = "normal"
    allows_stand_ins: bool = False
    is_rated: bool = False
    days_a_turn: int = Field(default=0, ge=0, le=MOST_DAYS_A_TURN)


class MakeMove(Form):
    type: Literal["move"] = "move"
    revision: int  # that it answers, so that it counts at most once
    move: str


class Throw(Form):
    type: Literal["throw"] = "throw"
    revision: int


class Undo(Form):
    type: Literal["undo"] = "undo"
    revision: int


class ResignSeat(Form):
    type: Literal["resign"] = "resign"
    seat: int


class Sit(Form):
    type: Literal["sit"] = "sit"
    name: str


class OpenSeat(Form):
    """Before the game begins: give up one's own seat, or as the host open any."""

    type: Literal["open"] = "open"
    seat: int


class Rename(Form):
    """Before the game begins."""

    type: Literal["rename"] = "rename"
    seat: int
    name: str


class SeatBot(Form):
    """Have a bot play an open seat, or an absent person's."""

    type: Literal["bot"] = "bot"
    seat: int


class AllowHints(Form):
    """Agree that a seat may ask for hints, or take that back."""

    type: Literal["allow_hints"] = "allow_hints"
    seat: int
    allowed: bool


class SecretSeen(Form):
    type: Literal["seen"] = "seen"
    seat: int
    step: int


class SetPace(Form):
    type: Literal["pace"] = "pace"
    pace: Pace


class Ready(Form):
    """Start the clock, or start it again after a pause."""

    type: Literal["ready"] = "ready"


class Pause(Form):
    type: Literal["pause"] = "pause"


class PlayAgain(Form):
    type: Literal["again"] = "again"
    setup: Setup | None = None  # None is a rematch
    level: int | None = Field(default=None, ge=1, le=HARD)  # for the bots of a rematch


SeatRequest: TypeAlias = Sit | OpenSeat | Rename | SeatBot
GameRequest: TypeAlias = (
    MakeMove | Throw | Undo | ResignSeat | AllowHints | SecretSeen | SetPace | Ready | Pause
) | SeatRequest
TableRequest: TypeAlias = GameRequest | PlayAgain
