"""How much a server takes. All are well above real use, and `docs/hosting.md` lists them."""

from collections.abc import Callable

from icetable.core.errors import Error

LONGEST_LINK = 1_000  # characters, for a QR code
LARGEST_MESSAGE_BYTES = 65_536  # on a socket, or as a request's body
MESSAGES_A_SECOND = 30  # on one socket
MESSAGES_AT_ONCE = 100
PHRASES_A_SECOND = 0.3  # from one browser at one table
PHRASES_AT_ONCE = 4
HELLO_SECONDS = 10
MOST_WAITING_MESSAGES = 1_000  # for a page that does not read them
MOST_SPECTATORS = 100  # at one table
MOST_PAGES = 10  # of one player at one table
MOST_OPEN_TABLES = 5_000  # in memory
MOST_TABLES = 200_000  # on disk
NEW_TABLES_A_SECOND = 5
NEW_TABLES_AT_ONCE = 2_000
MOST_KNOWN_TABLES = 2_000  # that a browser names, to find its seat in a series
MOST_REVIEWS = 8  # running or waiting
ABSENT_SECONDS = 30  # away, before a stand-in may take the seat
IDLE_SECONDS = 600  # with no page open, before a table leaves memory
ABANDONED_DAYS = 7  # before a table that never began is deleted


class LimitReached(Error):
    pass


class RateLimit:
    """So many at once, and then so many a second. It is handed its source of time."""

    def __init__(self, at_once: int, a_second: float, now: Callable[[], float]) -> None:
        self._most, self._rate, self._now = at_once, a_second, now
        self._left, self._counted_at = float(at_once), now()

    def spend(self, refusal: str) -> None:
        before, self._counted_at = self._counted_at, self._now()
        self._left = min(self._left + (self._counted_at - before) * self._rate, self._most)
        if self._left < 1:
            raise LimitReached(refusal)
        self._left -= 1
