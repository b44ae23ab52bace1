"""The queue of reviews. One runs at a time, and stops if its page is closed."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import aclosing

from icetable.server import limits
from icetable.server.jobs.fair_queue import FairQueue
from icetable.server.jobs.processes import Program
from icetable.server.jobs.review_process import Failure, Waiting, line_of
from icetable.server.views.frames import as_sentence

KEPT_BYTES = 32 * limits.MB  # of finished reviews, for a reload or the other player
NICENESS = 19
WAITING_SECONDS = 5  # between signs of life, so that no proxy hangs up
SPARE_SECONDS = 120  # that a program waits for a record, once it has been started ahead of one
OPENED, PROGRESS = b'{"type":"opened"', b'{"type":"progress"'
TOO_LONG = "This review takes too long for the table: use 'icetable review FILE'."


class ReviewQueue:
    def __init__(self, quota: limits.Quota) -> None:
        self._queue, self._quota = FairQueue(width=1), quota
        self._kept: OrderedDict[bytes, list[bytes]] = OrderedDict()
        self._spare: tuple[Program, asyncio.TimerHandle] | None = None

    def prepare(self, *games: str) -> None:
        """Start a program now, since its imports take longer than a review's first results."""
        if self._spare is None:
            expiry = asyncio.get_running_loop().call_later(SPARE_SECONDS, self.close)
            self._spare = new_program(*games), expiry

    def close(self) -> None:
        if self._spare:
            self._take_program().close()

    async def lines(
        self, record: bytes, visitor: str, you: int | None = None
    ) -> AsyncGenerator[bytes, None]:
        seat = b"\n" if you is None else b"%d\n" % you
        key = (await asyncio.to_thread(hashlib.sha256, record)).digest() + seat
        if key in self._kept:
            for line in self._kept[key]:
                yield line
            return
        turn = asyncio.create_task(self._queue.acquire(visitor))
        try:
            with self._quota.holding(visitor):
                while not (await asyncio.wait([turn], timeout=WAITING_SECONDS))[0]:
                    yield line_of(Waiting())
                async with aclosing(self._run(key, seat, record)) as lines:
                    async for line in lines:
                        yield line
        except limits.LimitReached as error:
            yield line_of(Failure(error=as_sentence(error.message)))
        finally:
            if not turn.cancel():
                self._queue.release()

    async def _run(self, key: bytes, *given: bytes) -> AsyncGenerator[bytes, None]:
        deadline, opening = asyncio.get_running_loop().time() + limits.REVIEW_SECONDS, []
        async with aclosing(self._take_program().lines(*given)) as lines:
            while True:
                try:
                    async with asyncio.timeout_at(deadline):
                        line = await anext(lines, None)
                except TimeoutError:
                    raise limits.LimitReached(TOO_LONG) from None
                if line is None:
                    return
                if line.startswith(OPENED):
                    opening = [line]
                elif not line.startswith(PROGRESS):
                    self._keep(key, [*opening, line])
                yield line

    def _take_program(self) -> Program:
        if self._spare is None:
            return new_program()
        (program, expiry), self._spare = self._spare, None
        expiry.cancel()
        return program

    def _keep(self, key: bytes, lines: list[bytes]) -> None:
        self._kept[key] = lines
        while (
            len(self._kept) > limits.REVIEWS.total
            or sum(len(line) for kept in self._kept.values() for line in kept) > KEPT_BYTES
        ):
            self._kept.popitem(last=False)


def new_program(*games: str) -> Program:
    return Program(f"{__package__}.review_process", *games, niceness=NICENESS)
