"""The messages on a table's socket, besides `table/requests.py` and `views/update.py`.

The page's TypeScript types are generated from all three.
"""

from typing import Annotated, Literal, TypeAlias

import orjson
from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from icetable.server.views.frames import VisibleEvent
from icetable.server.views.update import Update
from icetable.table.requests import Form, TableRequest


class Hello(Form):
    """A socket's first message."""

    type: Literal["hello"]
    token: str | None = None
    key: str | None = None  # from a private link: it brings a seat to this token


class AskHint(Form):
    type: Literal["hint"]
    revision: int


class AskKey(Form):
    """For a private link to a seat."""

    type: Literal["key"]
    seat: int


class AskEarlier(Form):
    """For the events before a step. A page that joins is sent only the recent ones."""

    type: Literal["earlier"]
    before: int = Field(ge=0)


class Say(Form):
    type: Literal["say"]
    phrase: str


class Ping(Form):
    """Asks for a Pong: a page cannot otherwise tell that its connection has died."""

    type: Literal["ping"]


Request: TypeAlias = TableRequest | AskHint | AskKey | AskEarlier | Say | Ping
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


class Welcome(TypedDict):
    """Answers a hello."""

    type: Literal["welcome"]
    version: str  # of the page
    token: str | None  # a new one, for a browser that had none


class Said(TypedDict):
    type: Literal["said"]
    seat: int
    phrase: str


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


Reply: TypeAlias = Update | Welcome | Said | SeatKey | Earlier | Preparing | Pong | Notice


def encoded(reply: Reply) -> bytes:
    return orjson.dumps(reply, option=orjson.OPT_NON_STR_KEYS)
