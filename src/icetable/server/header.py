"""All that a table knows besides its steps: the game, its options, and who sits where."""

import json
from datetime import date
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel

from icetable.core.game import TimeLimits
from icetable.core.registry import load_game
from icetable.server.forms import Pace, Player


class Seat(BaseModel, frozen=True):
    player: Player
    holder: str | None = None  # the hash of the token that plays it, for a person
    key: str | None = None  # the hash of the key in its private link
    stand_in: str | None = None  # the level of the bot that plays for its person
    resigned: bool = False
    hints_taken: int = 0
    wins: int = 0  # in the evening's earlier games

    @property
    def bot(self) -> str | None:
        return self.player.bot or self.stand_in

    @property
    def is_open(self) -> bool:
        return self.player.open


class Header(BaseModel, frozen=True):
    game: str
    options: dict[str, str]
    settings: dict[str, str]
    seats: list[Seat]
    pace: Pace = "normal"  # that it starts at
    day: date
    host: str | None = None  # the hash of a token
    games_before: int = 0  # in this evening
    head_start: int = 0  # steps that were taken over from a reviewed game

    @cached_property
    def people(self) -> frozenset[int]:
        """The seats that no bot plays."""
        return frozenset(number for number, seat in enumerate(self.seats) if seat.bot is None)

    @cached_property
    def members(self) -> frozenset[str | None]:
        """The hashes of the players' tokens, and the host's."""
        return frozenset([self.host, *(seat.holder for seat in self.seats)])

    @cached_property
    def is_gathering(self) -> bool:
        return any(seat.is_open for seat in self.seats)

    @cached_property
    def company(self) -> int:
        """How many people the table is for, counting those whom a bot has replaced."""
        return sum(seat.player.bot is None for seat in self.seats)

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def league(self) -> str:
        """Solo games are compared with those that have the same options and settings."""
        return json.dumps([self.game, self.options, self.settings], sort_keys=True)

    def seats_of(self, holder: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.holder == holder]

    def may_hint(self, seat: int) -> bool:
        return seat in self.people and (self.company == 1 or self.seats[seat].player.hints)

    def time_limits(self) -> TimeLimits | None:
        game, bots = load_game(self.game), len(self.seats) - self.company
        return game.time_limits(game.resolve_table(self.options | self.settings, bots))

    def but(self, **changes: Any) -> Self:
        # Not model_copy, which would carry the cached properties over.
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**fields | changes)

    def with_seat(self, number: int, **changes: Any) -> Self:
        seats = self.seats.copy()
        seats[number] = seats[number].model_copy(update=changes)
        return self.but(seats=seats)
