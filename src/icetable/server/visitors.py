"""The pages that are open at one table, and so who is there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from icetable.server import limits
from icetable.server.header import Header, Seat
from icetable.server.protocol import Message, Presence, SeatFace
from icetable.server.scheduler import Pending, Scheduler


@dataclass(eq=False)
class Visitor:
    """One open page."""

    holder: str  # the hash of its token
    send: Callable[[Message], object]
    held: list[int] | None = None  # as it was last told
    steps_sent: int = 0


class Visitors:
    def __init__(self, scheduler: Scheduler, changed: Callable[[], None]) -> None:
        self._scheduler, self._changed = scheduler, changed
        self._pages: list[Visitor] = []
        self._grace: dict[str, Pending] = {}  # for holders who have only just gone
        self._faces: tuple[Header, list[SeatFace]] | None = None  # until anyone comes or goes
        self.empty_since: float | None = scheduler.now()

    def __iter__(self) -> Iterator[Visitor]:
        return iter(self._pages)

    def __contains__(self, holder: str | None) -> bool:
        return any(page.holder == holder for page in self._pages)

    def check_space(self, holder: str, header: Header) -> None:
        """Spectators cannot crowd a player out."""
        if sum(page.holder == holder for page in self._pages) >= limits.MOST_PAGES:
            raise limits.LimitReached(f"this table is open in {limits.MOST_PAGES} of your tabs")
        if holder not in header.members and self.watching(header) >= limits.MOST_SPECTATORS:
            raise limits.LimitReached(f"at most {limits.MOST_SPECTATORS} people can watch a table")

    def add(self, visitor: Visitor) -> None:
        self._pages.append(visitor)
        self.empty_since = self._faces = None

    def remove(self, visitor: Visitor) -> None:
        self._pages.remove(visitor)
        self._faces = None
        if not self._pages:
            self.empty_since = self._scheduler.now()

    def wait_for(self, holder: str) -> None:
        """Give a player time to come back, before they count as absent."""

        def give_up() -> None:
            del self._grace[holder]
            self._faces = None
            if holder not in self:
                self._changed()

        if holder in self._grace:
            self._grace[holder].cancel()
        self._faces = None
        self._grace[holder] = self._scheduler.later(limits.ABSENT_SECONDS, give_up)

    def close(self) -> None:
        while self._grace:
            self._grace.popitem()[1].cancel()

    def watching(self, header: Header) -> int:
        return sum(page.holder not in header.members for page in self._pages)

    def faces(self, header: Header) -> list[SeatFace]:
        if self._faces is None or self._faces[0] is not header:
            self._faces = header, self._draw_faces(header)
        return self._faces[1]

    def _draw_faces(self, header: Header) -> list[SeatFace]:
        return [
            SeatFace(
                name=seat.player.name,
                bot=seat.player.bot,
                presence=self.presence(seat),
                connected=seat.holder in self,
                may_hint=header.may_hint(number),
                hints_taken=seat.hints_taken,
            )
            for number, seat in enumerate(header.seats)
        ]

    def presence(self, seat: Seat) -> Presence:
        if seat.holder is None:
            return "open" if seat.is_open else "bot"
        if seat.stand_in:
            return "resigned" if seat.resigned else "replaced"
        if seat.holder in self:
            return "here"
        return "away" if seat.holder in self._grace else "absent"
