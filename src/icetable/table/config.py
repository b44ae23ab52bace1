"""All that a table knows besides its steps and its clock."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Final, Literal, Self, TypeAlias

from icetable.core.game import TimeLimits
from icetable.core.registry import load_game
from icetable.core.rules.referee import Move
from icetable.core.text.messages import Reader
from icetable.table.seat import Seat

Pace: TypeAlias = Literal["slow", "normal", "fast", "instant"]
Intervention: TypeAlias = Literal["late_turn", "failed_bot", "unrated"]

DAY_SECONDS: Final = 24 * 60 * 60
RATED_TURN_SECONDS: Final = 5 * 60


@dataclass(frozen=True, kw_only=True)
class Config:
    game: str
    rules_version: int
    options: dict[str, str]
    settings: dict[str, str]
    seats: tuple[Seat, ...]
    day: date
    host: str | None
    """A player's id."""
    pace: Pace = "normal"
    allows_stand_ins: bool = False
    """Whether the others may give an absent person's seat to a bot."""
    is_rated: bool = False
    days_a_turn: int = 0
    """More than 0 in a slow game."""
    event: str | None = None
    """The id of the club night that it is part of."""
    is_daily: bool = False
    """It has the dice of its `day`, which only its own player may see."""
    is_closed: bool = False
    """By the server's owner."""
    bench: tuple[Seat, ...] = ()
    """The players of the series who sit this game out."""
    games_before: int = 0
    """In the series: the games that the same people have played one after another."""
    draws_before: int = 0
    inherited_steps: int = 0
    """From a reviewed game."""
    intervention: Intervention | None = None
    """Why the table played for someone, until a player next moves."""

    @cached_property
    def people(self) -> frozenset[int]:
        """The seats that no bot plays now."""
        return frozenset(n for n, seat in enumerate(self.seats) if seat.acting_bot is None)

    @cached_property
    def person_count(self) -> int:
        """How many people the table is for, with those for whom a bot stands in."""
        return sum(seat.bot is None for seat in self.seats)

    @cached_property
    def members(self) -> frozenset[str | None]:
        """The holders of the seats, and the host."""
        return frozenset([self.host, *(seat.holder for seat in self.seats)])

    @cached_property
    def has_open_seat(self) -> bool:
        return any(seat.is_open for seat in self.seats)

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @cached_property
    def time_limits(self) -> TimeLimits[Move] | None:
        game, bots = load_game(self.game), len(self.seats) - self.person_count
        return game.time_limits(game.resolve_table(self.options | self.settings, bots))

    @property
    def is_competitive(self) -> bool:
        """It then has no hints, no undo and no record before the end."""
        return self.is_rated or self.is_daily or self.event is not None

    @property
    def turn_seconds(self) -> float | None:
        """How long the table waits for a person."""
        return self.days_a_turn * DAY_SECONDS or (RATED_TURN_SECONDS if self.is_rated else None)

    @cached_property
    def seating(self) -> list[object]:
        """All that decides whose games this is listed among."""
        seats = [(seat.holder, seat.name, seat.is_guest) for seat in self.seats]
        return [self.host, self.is_closed, *seats]

    @cached_property
    def seats_with_hints(self) -> frozenset[int]:
        """A person gets hints if every other person in the game allows it."""
        if self.is_competitive:
            return frozenset()
        rivals = {n for n, seat in enumerate(self.seats) if not (seat.bot or seat.resigned)}
        return frozenset(n for n in self.people if rivals - {n} <= self.seats[n].hints_allowed_by)

    def seats_of(self, holder: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.holder == holder]

    def own_seat(self, holder: str) -> int | None:
        """The one that counts for a player. The release did not say which of several that is."""
        own = [number for number in self.seats_of(holder) if not self.seats[number].is_guest]
        return own[0] if len(own) == 1 else None

    def held_by(self, holder: str) -> list[int]:
        """Those of the holder's seats that no bot has taken over."""
        return [number for number in self.seats_of(holder) if number in self.people]

    def reader(self, own: list[int], step: int) -> Reader:
        """The names as they were at that step. Nobody is "you" on a screen that is shared."""
        you = own[0] if len(own) == 1 else None
        if not any(seat.stints for seat in self.seats):
            return Reader(self.names, you)
        is_own_step = you is not None and self.seats[you].stint_at(step) is None
        return Reader([seat.name_at(step) for seat in self.seats], you if is_own_step else None)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
