"""One table's authority. It takes one step at a time, and knows no transport."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from icetable.bots.levels import new_bot
from icetable.core.errors import Error, IllegalMove
from icetable.core.position import CHANCE
from icetable.core.record import write_record
from icetable.core.state import State, restore
from icetable.core.stream import new_stream
from icetable.server.protocol import Move, Pace, Request, SetPace, Sighting, Update
from icetable.server.scheduler import Pending, Scheduler
from icetable.server.seating import hashed
from icetable.server.store import SavedTable, Store, StoreError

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
        self._pending: Pending | None = None
        self._last_step_at = scheduler.now()
        self._plan()

    @property
    def revision(self) -> int:
        return self.state.steps

    @property
    def record_ready(self) -> bool:
        """A record holds every secret, so it waits for the end of a game that has any."""
        return self.state.to_move is None or self.state.game.rules.redraw is None

    def record(self) -> str:
        if not self.record_ready:
            raise Error("the record holds this game's secrets, so it waits until the game is over")
        names = [seat.player.name for seat in self.header.seats]
        return write_record(self.state, names, {"date": self.header.day.isoformat()})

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
                view=self.state.view(viewpoint(self.state, visitor.seats)),
                events=sightings(self.state, visitor.seats, visitor.steps_sent),
                record_ready=self.record_ready,
                refusal=refusal,
            )
        )
        visitor.steps_sent = self.state.steps

    def _show_all(self, refusal: str = "") -> None:
        for visitor in self._visitors:
            self.show(visitor, refusal)

    def _move(self, visitor: Visitor, request: Move) -> None:
        if request.revision != self.revision:
            raise IllegalMove("the game had moved on before that arrived")
        if self.state.to_move not in visitor.seats:
            raise IllegalMove("it is not your move")
        self._play(self.state.read_choice(request.move))

    def _set_pace(self, visitor: Visitor, pace: Pace) -> None:
        if not visitor.seats and any(seat.holder for seat in self.header.seats):
            raise Error("only the players set the speed")
        self._store.set_pace(self.id, pace)
        self.pace = pace
        self._plan()
        self._show_all()

    def _play(self, move: int) -> None:
        """A step is on disk before it changes the room, and before anyone hears of it."""
        after = self.state.copy()
        after.apply(move)
        self._store.add_step(self.id, self.state.steps, after.write(move))
        self.state = after
        self._last_step_at = self._scheduler.now()
        self._plan()
        self._show_all()

    def _plan(self) -> None:
        """Arrange the next step, if it is not for a person to choose."""
        self._cancel_pending()
        state = self.state
        if state.to_move is None:
            return
        if state.to_move == CHANCE or state.is_forced:
            self._play_in_time(state.sample(new_stream()))
        elif level := self.header.seats[state.to_move].player.bot:
            self._pending = self._scheduler.in_background(
                lambda: state.read(new_bot(level).choose(state)), then=self._play_in_time
            )

    def _play_in_time(self, move: int) -> None:
        """Play once the last step has been seen."""
        last = self.state.events(None, since=max(self.state.steps - 1, 0))
        due = self._last_step_at + sum(event["seconds"] for event in last) * PACES[self.pace]
        self._play_after(max(due - self._scheduler.now(), 0), move)

    def _play_after(self, seconds: float, move: int) -> None:
        self._pending = self._scheduler.later(seconds, partial(self._play_or_retry, move))

    def _play_or_retry(self, move: int) -> None:
        try:
            self._play(move)
        except StoreError as error:
            self._show_all(refusal=str(error))
            self._play_after(RETRY_SECONDS, move)

    def _cancel_pending(self) -> None:
        if self._pending:
            self._pending.cancel()
        self._pending = None


def viewpoint(state: State, held: list[int]) -> int | None:
    """A shared screen shows the view of whoever is to move on it, and otherwise nobody's."""
    if len(held) == 1:
        return held[0]
    return state.to_move if state.to_move in held else None


def sightings(state: State, held: list[int], since: int) -> list[Sighting]:
    """The public events, each with the secret that one of these seats saw in it."""
    seen = [Sighting(**event, seen_by=None) for event in state.events(None, since)]
    for seat in held:
        for index, event in enumerate(state.events(seat, since)):
            if event["secret"]:
                seen[index] = Sighting(**event, seen_by=seat)
    return seen
