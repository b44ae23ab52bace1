"""The shape of an update: a table as one page may see it."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from icetable.core.text.messages import Text
from icetable.server.views.frames import Frame, VisibleEvent
from icetable.table.caller import Attendance
from icetable.table.config import Pace

SeatStatus: TypeAlias = Attendance | Literal["bot", "open", "replaced", "resigned"]


class Standing(TypedDict):
    """A player of the series, in a seat or on the bench."""

    name: str
    bot: str | None
    wins: int
    shared_wins: int


class Line(TypedDict):
    """Of the chat."""

    seat: int | None  # None for a spectator
    name: str
    text: str


class SeatRating(TypedDict):
    rating: int
    is_provisional: bool
    change: int | None  # by this game, once it is over


class SeatView(Standing):
    rating: SeatRating | None  # at a rated table. A spectator sees only the bots'
    label: str  # the name as this page shows it: "You", or that of a stand-in
    level: int | None  # of a bot of the ladder
    status: SeatStatus
    connected: bool  # as someone who has resigned may still be
    may_hint: bool
    allowed_hints: bool  # by this page's seats
    hints_taken: int
    had_stand_in: bool


class ClockView(TypedDict):
    left: float  # seconds, as this was sent
    turn_left: float | None
    running: bool
    awaited: list[int]  # the seats that have yet to press Ready
    paused: bool
    may_pause: bool


class Best(TypedDict):
    """One of the best solo games with this table's options and settings."""

    name: str
    score: int
    turns: int
    seconds: float | None
    day: str
    hinted: bool
    has_goal: bool
    is_this_game: bool


class HintView(TypedDict):
    move: str
    words: Text
    reason: Text
    odds: Text
    is_private: bool  # it would tell others on this screen of the mover's secrets


class Seating(TypedDict):
    """The part of an update that an ordinary step leaves as it was."""

    seats: list[SeatView]
    bench: list[Standing]
    own: list[int]  # this page's seats
    held: list[int]  # those of them that no bot has taken over
    hosts: bool
    watching: int
    pace: Pace
    allows_stand_ins: bool
    is_rated: bool
    house_rules: dict[str, str]  # those in use
    days_a_turn: int
    turn_seconds: float | None  # if there is a limit
    event: str | None
    daily: str | None  # its day
    has_chat: bool
    has_secrets: bool
    settings: dict[str, str]
    bests: list[Best]
    headline: str  # once the game is over
    suggested_level: int | None  # for the next game
    games: int  # that the tally counts
    draws: int


class Update(Frame, Seating):
    type: Literal["update"]
    revision: int
    thrower: int | None  # the seat that the dice wait for
    clock: ClockView | None
    next_table: str | None
    may_chat: bool
    waits_for: list[int]  # people's seats
    seconds_left: float | None  # of their turn, as this was sent
    may_undo: bool
    hint: HintView | None
    since: int  # the steps before the first event: after an undo, fewer than were sent
    events: list[VisibleEvent]
    unseen_secret: VisibleEvent | None  # the oldest that waits for one of this page's seats
    why_no_record: str  # empty if it can be had
    refusal: str  # why this page's last request changed nothing
    notice: str  # what the table has done for someone, or why it is held up
