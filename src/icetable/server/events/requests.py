"""What can be asked of a club night. `changes.py` has a case for each."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from icetable.server.events.event import System
from icetable.table.requests import MOST_PLAYERS, Form


class NewEvent(Form):
    title: str
    game: str
    mode: str | None = None  # by its name. None is the game's first
    system: System = "swiss"
    table_size: int = Field(default=2, ge=2, le=4)


class Join(Form):
    type: Literal["join"] = "join"
    name: str


class Recover(Form):
    """Take over an entrant, by the link that the organiser made."""

    type: Literal["recover"] = "recover"
    key: str


class SetPlaying(Form):
    """Leave, which resigns a running game, or come back. The organiser may ask it for anyone."""

    type: Literal["playing"] = "playing"
    entrant: int
    is_playing: bool


class RenameEntrant(Form):
    type: Literal["rename"] = "rename"
    entrant: int
    name: str


class RemoveEntrant(Form):
    """One who has not been paired yet."""

    type: Literal["remove"] = "remove"
    entrant: int


class MakeRecoveryKey(Form):
    type: Literal["key"] = "key"
    entrant: int


class StartRound(Form):
    type: Literal["start"] = "start"
    number: int  # from 1, so that it counts at most once


class Correct(Form):
    type: Literal["correct"] = "correct"
    table: str
    # For each seat, with the lowest the best. None goes back to the table's own result.
    places: list[int] | None = Field(max_length=MOST_PLAYERS)


class Finish(Form):
    type: Literal["finish"] = "finish"
    is_finished: bool


OrganisersRequest: TypeAlias = (
    RenameEntrant | RemoveEntrant | MakeRecoveryKey | StartRound | Correct | Finish
)
EventRequest: TypeAlias = Join | Recover | SetPlaying | OrganisersRequest


class Asked(Form):
    request: Annotated[EventRequest, Field(discriminator="type")]
