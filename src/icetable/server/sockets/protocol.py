"""The messages on a table's socket, besides `table/requests.py` and `views/update.py`.

The page's TypeScript types are generated from all three.
"""

from typing import Annotated, Literal, TypeAlias

import orjson
from pydantic import ConfigDict, Field, TypeAdapter
from typing_extensions import TypedDict

from icetable.server.views.frames import VisibleEvent
from icetable.server.views.update import Line, Update
from icetable.table.requests import Form, TableRequest


class Hello(Form):
    """A socket's first message."""

    model_config = ConfigDict(extra="ignore")  # so that an older page is told to reload

    type: Literal["hello"]
    key: str | None = None  # from a seat's link: it brings that seat to this player


class AskHint(Form):
    type: Literal["hint"]
    revision: int


class AskKey(Form):
    """For a link that hands a seat to another player."""

    type: Literal["key"]
    seat: int


class AskEarlier(Form):
    """For the events before a step. A page that joins is sent only the recent ones."""

    type: Literal["earlier"]
    before: int = Field(ge=0)


class Say(Form):
    type: Literal["say"]
    text: str


class Ping(Form):
    """Asks for a Pong: a page cannot otherwise tell that its connection has died."""

    type: Literal["ping"]


Request: TypeAlias = TableRequest | AskHint | AskKey | AskEarlier | Say | Ping
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


class Welcome(TypedDict):
    """Answers a hello."""

    type: Literal["welcome"]
    version: str  # of the page


class Said(TypedDict):
    type: Literal["said"]
    line: Line


class Chat(TypedDict):
    """What was said before this page joined."""

    type: Literal["chat"]
    lines: list[Line]


class SeatKey(TypedDict):
    """Any earlier key to that seat is void."""

    type: Literal["key"]
    seat: int
    key: str


class Earlier(TypedDict):
    type: Literal["earlier"]
    events: list[VisibleEvent]


class Preparing(TypedDict):
    """While the game is being compiled."""

    type: Literal["preparing"]
    share: float


class Pong(TypedDict):
    type: Literal["pong"]


class Notice(TypedDict):
    """Sent in place of a table: why it cannot be shown.

    An archived one was finished under other rules. Its result and its record remain.
    If the server is busy, the page tries again.
    """

    type: Literal["busy", "failed", "missing", "archived"]
    text: str


Reply: TypeAlias = Update | Welcome | Said | Chat | SeatKey | Earlier | Preparing | Pong | Notice


def encoded(reply: Reply) -> bytes:
    return orjson.dumps(reply, option=orjson.OPT_NON_STR_KEYS)
