"""What crosses the wire outside a table's socket: the lobby, its forms, and their answers."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from icetable.server.limits import LONGEST_LINK, LONGEST_NAME, MOST_STEPS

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
    has_lesson: bool
    phrases: list[str]


class Lobby(Wire):
    version: str  # of the page
    games: list[GameCard]
    bots: list[str]
    longest_name: int = LONGEST_NAME


class Player(Wire):
    """A bot, a seat that is left open, someone from the last game, or else a person here."""

    name: str = ""
    bot: str | None = None
    open: bool = False
    seat: int | None = None  # in the last game
    hints: bool = False  # even among other people


class Setup(Wire):
    """A filled-in form. Options with a value for each seat list them in the players' order."""

    game: str
    players: list[Player]
    first: int | None = None  # None draws lots for all the seats
    options: dict[str, str] = {}  # and settings
    pace: Pace = "normal"


class PlayOn(Wire):
    """A game to take up from the middle, in one seat, against bots."""

    game: str
    options: dict[str, str]
    steps: list[str] = Field(max_length=MOST_STEPS)
    seat: int
    pace: Pace


class Attempt(Wire):
    """A learner's move, after so many steps of a lesson."""

    steps: int
    move: str


class Ticket(Wire):
    table: str
    token: str  # whoever shows this is the host, and holds the seats of the people here


class Addresses(Wire):
    """Where other devices find this server."""

    public: str | None
    lan: list[str]


class OwnerKey(Wire):
    key: str


class Link(Wire):
    link: str = Field(max_length=LONGEST_LINK)
