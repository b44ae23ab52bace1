"""A table, as a value."""

from dataclasses import dataclass, field, replace
from typing import Self

from icetable.compiled.position import CHANCE
from icetable.core.state import State
from icetable.core.views import Event
from icetable.table.clock import Clock
from icetable.table.config import Config
from icetable.table.results import Result
from icetable.table.seat import Seat


@dataclass(frozen=True)
class Wait:
    """Whose turn it is, and since when. It outlasts the server, so its time is Unix time."""

    seats: frozenset[int] = frozenset()
    since: float | None = None
    """None until every seat is taken, and once the game is over."""

    def due_at(self, config: Config) -> float | None:
        limit = config.turn_seconds
        return None if limit is None or self.since is None else self.since + limit

    def forfeit_at(self, config: Config) -> float | None:
        return self.due_at(config) if config.is_rated and not config.is_closed else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    id: str
    series: str
    """The id of the first table at which these people played."""
    config: Config
    state: State
    """It is copied before each step, and so never changes."""
    clock: Clock = field(default_factory=Clock)
    version: int = 0
    """Every change raises it. The store takes a change only from the version that it has."""
    revision: int = 0
    """Each step and each undo raises it. A move names the one that it answers."""
    result: Result | None = None
    next_table: str | None = None
    wait: Wait = field(default_factory=Wait)
    changed_at: float = 0
    """The driver's time at which `clock` was read. The last three fields are not stored."""
    stepped_at: float = 0
    last_event: Event | None = None
    """The last step as everyone saw it."""

    @property
    def is_over(self) -> bool:
        return self.state.to_move is None

    @property
    def awaited(self) -> frozenset[int]:
        """The people who have yet to press Ready."""
        return self.config.people - self.clock.ready if self.config.time_limits else frozenset()

    @property
    def is_halted(self) -> bool:
        return self.config.has_open_seat or self.clock.paused or bool(self.awaited)

    @property
    def waits_for(self) -> frozenset[int]:
        """The people who must act before the game can go on. A roll belongs to its turn."""
        people, seat = self.config.people, self.state.to_move
        if seat is None or self.config.has_open_seat:
            return frozenset()
        movers = people & {self.state.position().player if seat == CHANCE else seat}
        return self.awaited or movers or (people if self.clock.paused else movers)

    @property
    def due_at(self) -> float | None:
        return self.wait.due_at(self.config)

    @property
    def thrower(self) -> int | None:
        """The person whom the dice wait for. At the instant pace they wait for nobody."""
        state = self.state
        if state.to_move != CHANCE or self.config.pace == "instant":
            return None
        player = state.position().player
        is_awaited = player in self.config.people and state.game.is_thrown(state.position())
        return player if is_awaited else None

    @property
    def clock_runs(self) -> bool:
        """Only while a person has a choice to make."""
        if self.config.time_limits is None or self.is_halted:
            return False
        return self.state.to_move in self.config.people and not self.state.is_forced

    @property
    def hides_board(self) -> bool:
        return self.clock.paused and not self.is_over

    @property
    def may_pause(self) -> bool:
        return self.config.time_limits is not None and self.state.players == 1 and not self.is_over

    @property
    def is_overdue(self) -> bool:
        limits = self.config.time_limits
        return limits is not None and self.clock_runs and self.clock.until_overdue(limits) == 0

    def at(self, now: float) -> Self:
        """With the clock read at that time."""
        limits, clock = self.config.time_limits, self.clock
        if limits and self.clock_runs:
            clock = clock.after(now - self.changed_at, limits)
        return replace(self, clock=clock, changed_at=now)

    def resumed(self, now: float) -> Self:
        """After a time that the clock does not count."""
        return replace(self, changed_at=now, stepped_at=now)

    def differs_only_in_time(self, other: "Table") -> bool:
        """Pages count the seconds themselves, so such a change is no news to them."""
        return (
            (self.revision, self.next_table) == (other.revision, other.next_table)
            and (self.clock.ready, self.clock.paused) == (other.clock.ready, other.clock.paused)
            and self.config is other.config
            and self.result is other.result
        )

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, config=self.config.with_seat(number, seat))

    def with_state(self, state: State) -> Self:
        """After a step or an undo."""
        clock = self.clock.in_turn(state.position().turn) if self.config.time_limits else self.clock
        return replace(
            self,
            state=state,
            clock=clock,
            revision=self.revision + 1,
            stepped_at=self.changed_at,
            last_event=last_event_of(state),
        )


def last_event_of(state: State) -> Event | None:
    return state.described_steps(None, state.steps - 1)[0] if state.steps else None
