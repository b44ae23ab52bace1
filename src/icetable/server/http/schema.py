"""What crosses the wire outside a table's socket: the lobby, its forms, and their answers."""

from typing import Literal, TypeAlias

from pydantic import Field

from icetable.server.events.event import LONGEST_TITLE
from icetable.server.events.view import EventSummary
from icetable.server.limits import LONGEST_CHAT_LINE, LONGEST_PASSWORD, MOST_OLD_TOKENS
from icetable.server.views.profile import Finished, UnderWay
from icetable.table.config import RATED_TURN_SECONDS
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
    is_house_rule: bool
    control: Control


class FormMode(Form):
    name: str
    help: str
    fixed: dict[str, str]  # the form leaves these out
    suggested: dict[str, str]
    least: dict[str, int]


class GameCard(Form):
    name: str
    art: str  # the game whose pictures and sounds it has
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
    has_rated_bots: bool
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
    longest_title: int = LONGEST_TITLE
    longest_chat_line: int = LONGEST_CHAT_LINE
    rated_turn_seconds: int = RATED_TURN_SECONDS


class Attempt(Form):
    """A learner's move, after so many steps of a lesson."""

    steps: int
    move: str


class Preparation(Form):
    game: str | None  # that is likely to be reviewed


class Links(Form):
    """Where other devices find this server."""

    public: list[str]
    lan: list[str]
    problem: str  # why the tunnel is not among them


class Compiling(Form):
    share: float | None  # of the work that is done. None if there is none to do


class Made(Form):
    """A table or a club night."""

    id: str


class Key(Form):
    """The owner's, or that of a player's private link."""

    key: str


class OldTokens(Form):
    """Those by which a browser held its seats in the release."""

    tokens: list[str] = Field(max_length=MOST_OLD_TOKENS)


class Choices(Form):
    name: str
    is_public: bool


class Password(Form):
    password: str = Field(max_length=LONGEST_PASSWORD)


class Hiding(Form):
    is_hidden: bool


class Home(Form):
    games: list[UnderWay]
    events: list[EventSummary]


class History(Form):
    games: list[Finished]


class Search(Key):
    name: str = Field(default="", max_length=LONGEST_NAME)


class Target(Key):
    id: str = Field(pattern=r"^[\w-]{1,64}$")  # a table's, or a player's handle


class NewPassword(Key, Password):
    pass
