"""One table's authority. It takes one step at a time, and knows no transport."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from icetable.bots.levels import new_bot
from icetable.core.clock import as_minutes
from icetable.core.errors import Error, IllegalMove
from icetable.core.position import CHANCE
from icetable.core.record import write_record
from icetable.core.referee import Move as Step
from icetable.core.state import State, restore
from icetable.core.stream import new_stream
from icetable.server.outlook import sightings, view_for
from icetable.server.protocol import Best, Move, Pace, Pause, Ready, Request, SetPace, Update
from icetable.server.scheduler import Pending, Scheduler
from icetable.server.seating import hashed
from icetable.server.store import SavedTable, Store, StoreError
from icetable.server.timekeeper import SavedClock, Timekeeper

# How long the table lets each step be seen, as a share of what the game asks for.
PACES: dict[Pace, float] = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
RETRY_SECONDS = 3.0


@dataclass(eq=False)
class Visitor:
    """One open page."""

    seats: list[int]  # none for a spectator
    send: Callable[[Update], None]
    steps_sent: int = 0


class Room:
    def __init__(self, saved: SavedTable, store: Store, scheduler: Scheduler) -> None:
        self.id, self.header, self.pace = saved.id, saved.header, saved.pace
        self.state = restore(saved.header.game, saved.header.options, saved.steps)
        self._store, self._scheduler = store, scheduler
        self._visitors: list[Visitor] = []
        self._pending: list[Pending] = []
        limits, people = self.header.time_limits(), self.header.people
        self._time = Timekeeper(limits, people, saved.clock, scheduler.now) if limits else None
        self._bests = self._load_bests()
        self._remark = ""  # shown until a person next moves
        self._last_step_at = scheduler.now()
        self._plan()

    @property
    def revision(self) -> int:
        return self.state.steps

    @property
    def hides_board(self) -> bool:
        return self._time is not None and self._time.hides_board

    @property
    def record_ready(self) -> bool:
        """A record holds everything, so it waits for the end of a game that hides anything."""
        hides = self.hides_board or self.state.game.rules.has_secrets
        return self.state.to_move is None or not hides

    def record(self) -> str:
        if not self.record_ready:
            raise Error("the record would show what this game hides, so it is not ready yet")
        descriptions = {"date": self.header.day.isoformat()}
        if self._time:
            descriptions["clock"] = as_minutes(self._time.clock.limits.seconds)
        return write_record(self.state, [s.player.name for s in self.header.seats], descriptions)

    def join(self, token: str | None, send: Callable[[Update], None]) -> Visitor:
        holder = hashed(token or "")
        held = [number for number, seat in enumerate(self.header.seats) if seat.holder == holder]
        visitor = Visitor(held, send)
        self._visitors.append(visitor)
        self.show(visitor)
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self._visitors.remove(visitor)

    def close(self) -> None:
        self._cancel_pending()

    def handle(self, visitor: Visitor, request: Request) -> None:
        try:
            match request:
                case Move():
                    self._move(visitor, request)
                case SetPace():
                    self._set_pace(visitor, request.pace)
                case Ready():
                    self._set_clock(self._timekeeper(visitor).after_ready(visitor.seats))
                case Pause():
                    self._set_clock(self._timekeeper(visitor).after_pause(self.state))
        except Error as error:
            self.show(visitor, refusal=str(error))

    def show(self, visitor: Visitor, refusal: str = "") -> None:
        """The one place where anything about a game leaves the server."""
        visitor.send(
            Update(
                revision=self.revision,
                setup=self.header.setup,
                seats=[seat.player for seat in self.header.seats],
                held=visitor.seats,
                pace=self.pace,
                settings=self.header.settings,
                clock=self._time.face(self.state) if self._time else None,
                bests=self._bests,
                view=view_for(self.state, visitor.seats, self.hides_board),
                events=sightings(self.state, visitor.seats, visitor.steps_sent),
                record_ready=self.record_ready,
                refusal=refusal or self._remark,
            )
        )
        visitor.steps_sent = self.state.steps

    def _show_all(self, refusal: str = "") -> None:
        for visitor in self._visitors:
            self.show(visitor, refusal)

    def _move(self, visitor: Visitor, request: Move) -> None:
        if self._time and self._time.halts_play:
            raise IllegalMove("the clock is not running")
        if self._time and (overdue := self._time.clock.overdue_step(self.state)):
            self._play(self.state.read(overdue))
            raise IllegalMove("that move arrived after the time")
        if request.revision != self.revision:
            raise IllegalMove("the game had moved on before that arrived")
        if self.state.to_move not in visitor.seats:
            raise IllegalMove("it is not your move")
        move, self._remark = self.state.read_choice(request.move), ""
        self._play(move)

    def _set_pace(self, visitor: Visitor, pace: Pace) -> None:
        if not visitor.seats and self.header.people:
            raise Error("only the players set the speed")
        self._store.set_pace(self.id, pace)
        self.pace = pace
        self._plan()
        self._show_all()

    def _timekeeper(self, visitor: Visitor) -> Timekeeper:
        if self._time is None or not visitor.seats:
            raise Error("only a player in a timed game can start or stop the clock")
        return self._time

    def _set_clock(self, clock: SavedClock) -> None:
        assert self._time
        self._store.set_clock(self.id, clock)
        self._time.adopt(clock)
        self._plan()
        self._show_all()

    def _play(self, move: Step) -> None:
        """A step is on disk before it changes the room, and before anyone hears of it."""
        after = self.state.copy()
        after.apply(move)
        clock = self._time.saved() if self._time else None
        result = self._solo_result(after, clock)
        self._store.add_step(self.id, self.state.steps, after.write(move), clock, result)
        self.state = after
        if result:
            self._bests = self._load_bests()
        self._last_step_at = self._scheduler.now()
        self._plan()
        self._show_all()

    def _solo_result(self, state: State, clock: SavedClock | None) -> tuple[str, Best] | None:
        if state.to_move is not None or state.players > 1 or not self.header.people:
            return None
        return self.header.league, Best(
            name=self.header.seats[0].player.name,
            score=state.scores[0],
            turns=state.position().turn,
            seconds=clock.used if clock else None,
            day=self.header.day.isoformat(),
            is_this_game=True,
        )

    def _load_bests(self) -> list[Best]:
        return self._store.bests(self.header.league, self.id) if self.state.players == 1 else []

    def _plan(self) -> None:
        """Arrange the next step, if it is not for a person to choose."""
        self._cancel_pending()
        state = self.state
        if self._time:
            self._time.follow(state)
            self._set_alarm(self._time)
        if state.to_move is None or (self._time and self._time.halts_play):
            return
        if state.to_move == CHANCE or state.plays_itself(len(self.header.people)):
            self._play_in_time(state.sample(new_stream()))
        elif level := self.header.seats[state.to_move].player.bot:
            think = partial(self._think, level, state)
            self._pending.append(self._scheduler.in_background(think, then=self._play_in_time))

    def _think(self, level: str, state: State) -> Step:
        return state.read(new_bot(level).choose(state))

    def _set_alarm(self, time: Timekeeper) -> None:
        if time.clock.is_running:
            self._later(time.seconds_to_next_look(), partial(self._look_at_clock, time))

    def _look_at_clock(self, time: Timekeeper) -> None:
        if overdue := time.clock.overdue_step(self.state):
            self._remark = (
                "time ran out on the last turn, so the table played it" if time.clock.left else ""
            )
            self._play_or_retry(self.state.read(overdue))
            return
        self._set_alarm(time)
        with suppress(StoreError):  # the next step will say so
            self._store.set_clock(self.id, time.saved())

    def _play_in_time(self, move: Step) -> None:
        """Play once the last step has been seen."""
        last = self.state.events(None, since=max(self.state.steps - 1, 0))
        due = self._last_step_at + sum(event["seconds"] for event in last) * PACES[self.pace]
        self._later(max(due - self._scheduler.now(), 0), partial(self._play_or_retry, move))

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        """Unless the game moves on first."""
        self._pending.append(self._scheduler.later(seconds, action))

    def _play_or_retry(self, move: Step) -> None:
        try:
            self._play(move)
        except StoreError as error:
            self._show_all(refusal=str(error))
            self._later(RETRY_SECONDS, partial(self._play_or_retry, move))

    def _cancel_pending(self) -> None:
        while self._pending:
            self._pending.pop().cancel()
