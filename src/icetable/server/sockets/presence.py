"""The pages that are open at the tables of one series, and so who is there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.jobs.scheduler import Pending, Scheduler
from icetable.server.sockets.protocol import Reply
from icetable.server.views.table_view import Viewer
from icetable.table.caller import Attendance


@dataclass(eq=False, kw_only=True)
class Page(Viewer):
    table: str
    visitor: str
    send: Callable[[Reply], object]
    close: Callable[[Error], object]


class Presence:
    """It belongs to a series, since a friend at the last game's end screen has not gone."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._pages: dict[str, list[Page]] = {}  # by table
        self._listeners: dict[str, Callable[[], None]] = {}  # likewise
        self._away: dict[str, Pending] = {}  # by holder, until they count as absent

    def subscribe(self, table: str, changed: Callable[[], None]) -> None:
        self._pages[table], self._listeners[table] = [], changed

    def unsubscribe(self, table: str) -> None:
        del self._pages[table], self._listeners[table]
        while self._away and not self._pages:
            self._away.popitem()[1].cancel()

    def pages_at(self, table: str) -> list[Page]:
        return self._pages.get(table, [])

    def attendance(self, table: str, holder: str | None) -> Attendance:
        if any(page.holder == holder for page in self._pages[table]):
            return "here"
        if any(page.holder == holder for pages in self._pages.values() for page in pages):
            return "elsewhere"
        return "away" if holder in self._away else "absent"

    def add(self, page: Page) -> None:
        self._pages[page.table].append(page)
        self._tell(but=page.table)

    def remove(self, page: Page) -> None:
        self._pages[page.table].remove(page)
        self._tell(but=page.table)

    def expect_back(self, holder: str) -> None:
        """Give a player time to come back, before they count as absent."""
        if holder in self._away:
            self._away[holder].cancel()
        self._away[holder] = self._scheduler.later(
            limits.ABSENT_SECONDS, partial(self._give_up, holder)
        )

    def _give_up(self, holder: str) -> None:
        del self._away[holder]
        if all(page.holder != holder for pages in self._pages.values() for page in pages):
            self._tell()

    def _tell(self, but: str = "") -> None:
        for table, changed in self._listeners.items():
            if table != but:
                changed()
