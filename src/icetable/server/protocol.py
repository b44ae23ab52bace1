"""The messages on a table's socket. The page's TypeScript types are generated from these."""

from typing import Annotated, Literal, TypeAlias

import orjson
from pydantic import Field, TypeAdapter

from icetable.core.views import GameEvent, View
from icetable.server.forms import Pace, Setup, Wire


class Hello(Wire):
    """A socket's first message."""

    type: Literal["hello"]
    token: str | None = None
    key: str | None = None  # from a private link: it brings a seat to this token


class Move(Wire):
    type: Literal["move"]
    revision: int  # of the update that it answers, so that it counts at most once
    move: str


class Undo(Wire):
    type: Literal["undo"]
    revision: int


class AskHint(Wire):
    type: Literal["hint"]
    revision: int


class Sit(Wire):
    type: Literal["sit"]
    name: str


class ForSeat(Wire):
    """Resign one's seat, ask for its private link, or have a bot play an open or absent one."""

    type: Literal["resign", "key", "bot"]
    seat: int


class AllowHints(Wire):
    type: Literal["allow_hints"]
    seat: int
    allowed: bool


class Say(Wire):
    type: Literal["say"]
    phrase: str


class PlayAgain(Wire):
    type: Literal["again"]
    setup: Setup | None = None  # None is a rematch


class SetPace(Wire):
    type: Literal["pace"]
    pace: Pace


class Ready(Wire):
    """Start the clock, or start it again after a pause."""

    type: Literal["ready"]


class Pause(Wire):
    type: Literal["pause"]


class Ping(Wire):
    """Asks for a Pong: a page cannot otherwise tell that its connection has died."""

    type: Literal["ping"]


Request: TypeAlias = (Move | Undo | AskHint | Sit | ForSeat | AllowHints | Say | PlayAgain) | (
    SetPace | Ready | Pause | Ping
)
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


class VisibleEvent(GameEvent):
    seen_by: int | None  # the seat whose secret this is


class ClockFace(Wire):
    left: float  # seconds, as this was sent
    turn_left: float | None
    running: bool
    awaited: list[int]  # the seats that have yet to press Ready
    paused: bool
    may_pause: bool


class Best(Wire):
    """One of the best solo games with this table's options and settings."""

    name: str
    score: int
    turns: int
    seconds: float | None
    day: str
    hinted: bool
    is_this_game: bool


# A person is away when their last page closes, and absent once a bot may replace them.
Presence: TypeAlias = Literal["bot", "open", "here", "away", "absent", "replaced", "resigned"]


class SeatFace(Wire):
    name: str
    bot: str | None
    presence: Presence
    connected: bool  # as someone who has resigned may still be
    may_hint: bool
    hints_taken: int


class Advice(Wire):
    move: str
    reason: str
    odds: str


class Frame(Wire):
    """What it takes to draw a position."""

    view: View
    text: str  # the board, for a game that the page has no picture of
    moves: list[str]  # the legal ones that can be listed, if this browser is to move


class Update(Frame):
    """The table as one browser may see it."""

    type: Literal["update"] = "update"
    revision: int
    seats: list[SeatFace]
    own: list[int]  # this browser's seats
    held: list[int]  # those of them that it has not resigned
    hosts: bool
    watching: int
    pace: Pace
    settings: dict[str, str]
    clock: ClockFace | None
    bests: list[Best]
    tally: dict[str, int]  # the games that each name has won this evening
    games: int  # that the tally counts
    next_table: str | None
    may_undo: bool
    hint: Advice | None
    since: int  # the steps before the first event. After an undo, it is fewer than were sent
    events: list[VisibleEvent]
    record_ready: bool
    refusal: str  # why the last request changed nothing, or why the table played for someone


class Welcome(Wire):
    """Answers a hello."""

    type: Literal["welcome"] = "welcome"
    version: str  # of the page
    token: str | None  # a new one, for a browser that had none


class Said(Wire):
    type: Literal["said"] = "said"
    seat: int
    phrase: str


class SeatKey(Wire):
    """For the private link to a seat. Any earlier key to that seat is void."""

    type: Literal["key"] = "key"
    seat: int
    key: str


class Pong(Wire):
    type: Literal["pong"] = "pong"


class Notice(Wire):
    """Sent in place of a table: while it is being prepared, or if it cannot be shown."""

    type: Literal["preparing", "failed", "missing"]
    text: str


Message: TypeAlias = Update | Welcome | Said | SeatKey | Pong | Notice


def encoded(message: Message) -> str:
    """As `model_dump_json` gives it, but faster."""
    return orjson.dumps(message, default=vars, option=orjson.OPT_NON_STR_KEYS).decode()
