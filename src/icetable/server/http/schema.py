"""What crosses the wire outside a table's socket: the lobby, its forms, and their answers."""

from typing import Literal, TypeAlias

from pydantic import Field

from icetable.server.limits import MOST_KNOWN_TABLES
from icetable.table.requests import Form
from icetable.table.seat import LONGEST_NAME


class NumberControl(Form):
    kind: Literal["number"] = "number"
    least: int
    most: int
    bots_only: bool


class FlagControl(Form):
    kind: Literal["flag"] = "flag"


class SidesControl(Form):
    kind: Literal["sides"] = "sides"
    choices: dict[str, str]


class TalliesControl(Form):
    kind: Literal["tallies"] = "tallies"
    parts: dict[str, int]


class DocumentControl(Form):
    """The default's name, or the text of a file that the player picks."""

    kind: Literal["document"] = "document"


Control: TypeAlias = NumberControl | FlagControl | SidesControl | TalliesControl | DocumentControl


class FormField(Form):
    """One option in the set-up form. Values travel as the text that a record would hold."""

    key: str
    label: str
    help: str
    default: str  # for a full table, where there is a value for each seat
    default_without_bots: str
    least_players: int
    control: Control


class FormMode(Form):
    name: str
    help: str
    fixed: dict[str, str]  # the form leaves these out
    suggested: dict[str, str]
    least: dict[str, int]


class GameCard(Form):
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


class Level(Form):
    bot: str
    name: str
    alias: str | None  # such as "easy"


class Lobby(Form):
    version: str  # of the page
    games: list[GameCard]
    ladder: list[Level]  # from level 1 up
    other_bots: list[str]
    longest_name: int = LONGEST_NAME


class Attempt(Form):
    """A learner's move, after so many steps of a lesson."""

    steps: int
    move: str


class Ticket(Form):
    table: str
    token: str  # whoever shows this is the host, and holds the seats of the people here


class KnownTables(Form):
    tables: list[str] = Field(max_length=MOST_KNOWN_TABLES)


class Series(Form):
    """The games that the same people have played one after another."""

    latest: str
    known: list[str]  # those that the browser named, in the order of play


class Endings(Form):
    """Of the tables that a browser named, those that are over."""

    by_table: dict[str, str]


class Preparation(Form):
    game: str | None  # that is likely to be reviewed


class Links(Form):
    """Where other devices find this server."""

    public: list[str]
    lan: list[str]
    problem: str  # why the tunnel is not among them


class OwnerKey(Form):
    key: str


class Compiling(Form):
    share: float | None  # of the work that is done. None if there is none to do
