"""Everything that crosses the wire. The page's TypeScript types are generated from these."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from icetable.core.views import GameEvent, View

LONGEST_NAME = 24  # characters
LARGEST_MESSAGE_BYTES = 16_384

Pace: TypeAlias = Literal["slow", "normal", "fast", "instant"]


class Wire(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)


class NumberControl(Wire):
    kind: Literal["number"] = "number"
    least: int
    most: int
    bots_only: bool


class FlagControl(Wire):
    kind: Literal["flag"] = "flag"


class SidesControl(Wire):
    kind: Literal["sides"] = "sides"
    choices: dict[str, str]


class TalliesControl(Wire):
    kind: Literal["tallies"] = "tallies"
    parts: dict[str, int]


class DocumentControl(Wire):
    """The default's name, or the text of a file that the player picks."""

    kind: Literal["document"] = "document"


Control: TypeAlias = NumberControl | FlagControl | SidesControl | TalliesControl | DocumentControl


class FormField(Wire):
    """One option in the set-up form. Values travel as the text that a record would hold."""

    key: str
    label: str
    help: str
    default: str  # for a full table, where there is a value for each seat
    default_without_bots: str
    least_players: int
    control: Control


class FormMode(Wire):
    name: str
    help: str
    fixed: dict[str, str]  # the form leaves these out
    suggested: dict[str, str]


class GameCard(Wire):
    name: str
    title: str
    pitch: str
    designers: str
    playing_time: str
    least_players: int
    most_players: int
    guide: str  # HTML
    fields: list[FormField]
    modes: list[FormMode]
    has_practice: bool


class Lobby(Wire):
    games: list[GameCard]
    bots: list[str]
    longest_name: int = LONGEST_NAME


class Player(Wire):
    name: str = ""
    bot: str | None = None  # a level, or None for a person


class Setup(Wire):
    """A filled-in form. Options with a value for each seat list them in the players' order."""

    game: str
    players: list[Player]
    first: int | None = None  # None draws lots for all the seats
    options: dict[str, str] = {}  # and settings
    pace: Pace = "normal"


class Ticket(Wire):
    table: str
    token: str  # whoever shows this holds the table's seats for people


class Hello(Wire):
    """A socket's first message. Without the table's token, one watches."""

    type: Literal["hello"]
    token: str | None = None


class Move(Wire):
    type: Literal["move"]
    revision: int  # of the update that it answers, so that it counts at most once
    move: str


class SetPace(Wire):
    type: Literal["pace"]
    pace: Pace


class Ready(Wire):
    """Start the clock, or start it again after a pause."""

    type: Literal["ready"]


class Pause(Wire):
    type: Literal["pause"]


Request: TypeAlias = Move | SetPace | Ready | Pause
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


class Sighting(GameEvent):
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
    is_this_game: bool


class Update(Wire):
    """The table as one browser may see it. `events` continue those that it was sent before."""

    type: Literal["update"] = "update"
    revision: int
    setup: Setup
    seats: list[Player]
    held: list[int]  # the seats that this browser plays
    pace: Pace
    settings: dict[str, str]
    clock: ClockFace | None
    bests: list[Best]
    view: View
    events: list[Sighting]
    record_ready: bool
    refusal: str  # why the last request changed nothing, or why the table played for someone


class Notice(Wire):
    """Sent in place of a table: while it is being prepared, or if it cannot be shown."""

    type: Literal["preparing", "failed"]
    text: str
