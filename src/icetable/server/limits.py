"""How much a server takes, in all and from each visitor. `docs/hosting.md` lists the numbers.

A visitor is a network address, so each one's share has room for a classroom.
"""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from icetable.core.errors import Error

MB = 1_000_000


class Shares(NamedTuple):
    total: int
    each_visitor: int


class Rate(NamedTuple):
    at_once: int
    a_second: float


LARGEST_MESSAGE_BYTES = 65_536  # on a socket, or as a request's body
LARGEST_PLAY_ON_BYTES = 1 * MB
MOST_OLD_TOKENS = 200  # that a browser brings from the release, in one request

HTTP_CONNECTIONS = Shares(4_000, 600)
SOCKETS = Shares(10_000, 2_500)
UPLOAD_BYTES = Shares(40 * MB, 12 * MB)  # of requests that are being read or answered
BUFFERED_BYTES = Shares(64 * MB, 16 * MB)  # that wait on sockets, either way
MOST_UNSENT_BYTES = 2 * MB  # on one socket
REVIEWS = Shares(100, 40)  # running or waiting

REQUEST_SECONDS = 10  # for a request's head, for a hello, or for a reader to take some bytes
UPLOAD_SECONDS = 30
SILENT_SECONDS = 30  # on a socket. A page says something every 10
REVIEW_SECONDS = 900
AGENT_SECONDS = 30  # for a move

MESSAGES = Rate(100, 30)  # on one socket
CHAT = Rate(6, 0.5)  # lines from one person at one table
PASSWORD_TRIES = Rate(60, 0.2)  # from one visitor
NEW_TABLES = Rate(2_000, 5)
VISITORS_NEW_TABLES = Rate(200, 1)
STEPS_A_TABLE = 100  # so many steps of a game that is played on count as one more table
# A unit of work is about one message in or out. A visitor who is over the rate has to wait.
VISITORS_WORK = Rate(1_000, 1_000)
REQUEST_WORK = 5  # of an HTTP request, or a new socket
BYTES_A_UNIT = 2_048  # of a large message, a body or an answer
CPU_SECONDS_A_UNIT = 0.000_1  # of a job that is done for a request
LONGEST_WAIT_SECONDS = 5
MOST_VISITORS = 20_000  # whose rates are remembered

MOST_SPECTATORS = 100  # at one table
MOST_PAGES = 10  # of one player at one table
MOST_OPEN_TABLES = 5_000  # in memory
MOST_OPEN_STEPS = 250_000  # of those together. Beyond it, only a short game opens
SHORT_GAME_STEPS = 100
MOST_TABLES = 200_000  # on disk
MOST_PLAYERS = 500_000  # on disk, and then only a table makes one
MOST_EVENTS = 10_000
MOST_MISTAKES = 100  # that wait for one player
MOST_MISTAKES_A_GAME = 3
LONGEST_CHAT_LINE = 300  # characters
MOST_CHAT_LINES = 200  # that a table keeps
LONGEST_PASSWORD = 100  # characters
ABSENT_SECONDS = 30  # away, before a stand-in may take the seat
IDLE_SECONDS = 60  # with no page open, before a table leaves memory
ABANDONED_DAYS = 7  # before a table that never began is deleted


def work_of_bytes(count: int) -> float:
    """No one thing, however large, keeps its visitor waiting for more than a second."""
    return min(count / BYTES_A_UNIT, VISITORS_WORK.a_second)


def work_of_cpu(seconds: float) -> float:
    return min(seconds / CPU_SECONDS_A_UNIT, VISITORS_WORK.a_second)


class LimitReached(Error):
    pass


class TokenBucket:
    """So many at once, and then so many a second. It is handed its source of time."""

    def __init__(self, rate: Rate, now: Callable[[], float]) -> None:
        self._rate, self._now = rate, now
        self._left, self._counted_at = float(rate.at_once), now()

    def spend(self, refusal: str, amount: float = 1) -> None:
        if self.borrow(amount):
            self._left += amount
            raise LimitReached(refusal)

    def borrow(self, amount: float) -> float:
        """Spend it in any case, and say in how many seconds the debt is paid off."""
        most, a_second = self._rate
        before, self._counted_at = self._counted_at, self._now()
        self._left = min(self._left + (self._counted_at - before) * a_second, most) - amount
        return max(-self._left / a_second, 0)


class Quota:
    """Something that visitors hold for a while."""

    def __init__(self, shares: Shares, refusal: str) -> None:
        self._shares, self._refusal = shares, refusal
        self._held, self.total = Counter[str | None](), 0

    def take(self, visitor: str | None, amount: int = 1) -> None:
        """None is a proxy, which speaks for many."""
        is_over_share = visitor and self._held[visitor] + amount > self._shares.each_visitor
        if is_over_share or self.total + amount > self._shares.total:
            raise LimitReached(self._refusal)
        self._held[visitor] += amount
        self.total += amount

    def give_back(self, visitor: str | None, amount: int = 1) -> None:
        self._held[visitor] -= amount
        self.total -= amount
        if not self._held[visitor]:
            del self._held[visitor]

    @contextmanager
    def holding(self, visitor: str, amount: int = 1) -> Iterator[None]:
        self.take(visitor, amount)
        try:
            yield
        finally:
            self.give_back(visitor, amount)


class Buckets(NamedTuple):
    work: TokenBucket
    new_tables: TokenBucket
    password_tries: TokenBucket


class Usage:
    """What each visitor holds and has done, against the limits above."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.http_connections = Quota(HTTP_CONNECTIONS, "too many connections are open")
        self.sockets = Quota(SOCKETS, "too many pages are open: close some, or try later")
        self.upload_bytes = Quota(UPLOAD_BYTES, "too much is being uploaded: try again in a moment")
        self.buffered_bytes = Quota(BUFFERED_BYTES, "too many messages are waiting")
        self.reviews = Quota(REVIEWS, "many reviews are waiting: try again in a minute")
        self._now, self._new_tables = now, TokenBucket(NEW_TABLES, now)
        self._buckets: OrderedDict[str, Buckets] = OrderedDict()

    def charge(self, visitor: str, work: float) -> float:
        """The seconds that the visitor must wait before any more is done for them."""
        return self._buckets_of(visitor).work.borrow(work)

    def count_new_table(self, visitor: str, steps: int = 0) -> None:
        refusal = "too many tables are being made: try again in a moment"
        self._buckets_of(visitor).new_tables.spend(refusal, 1 + steps / STEPS_A_TABLE)
        self._new_tables.spend(refusal)

    def count_password_try(self, visitor: str) -> None:
        self._buckets_of(visitor).password_tries.spend("too many tries: wait a minute")

    def _buckets_of(self, visitor: str) -> Buckets:
        if visitor in self._buckets:
            self._buckets.move_to_end(visitor)
        else:
            rates = VISITORS_WORK, VISITORS_NEW_TABLES, PASSWORD_TRIES
            self._buckets[visitor] = Buckets(*(TokenBucket(rate, self._now) for rate in rates))
            if len(self._buckets) > MOST_VISITORS:
                self._buckets.popitem(last=False)
        return self._buckets[visitor]
