"""The queue of reviews. One runs at a time, and stops if its page is closed."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import aclosing

from icetable.server import limits
from icetable.server.jobs.fair_queue import FairQueue
from icetable.server.jobs.processes import lines_from
from icetable.server.jobs.review_process import Failure, Progress
from icetable.server.views.frames import as_sentence
from icetable.table.requests import Form

KEPT_BYTES = 16 * limits.MB  # of finished reviews, for a reload or the other player
NICENESS = 19
WAITING_SECONDS = 5  # between signs of life, so that no proxy hangs up
PROGRESS = b'{"type":"progress"'
TOO_LONG = "This review takes too long for the table: use 'icetable review FILE'."


class ReviewQueue:
    def __init__(self, quota: limits.Quota) -> None:
        self._queue, self._quota = FairQueue(width=1), quota
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()

    async def lines(
        self, record: bytes, visitor: str, you: int | None = None
    ) -> AsyncGenerator[bytes, None]:
        arguments = () if you is None else (str(you),)
        key = (await asyncio.to_thread(hashlib.sha256, record)).digest() + repr(arguments).encode()
        if key in self._kept:
            yield self._kept[key]
            return
        turn = asyncio.create_task(self._queue.acquire(visitor))
        try:
            with self._quota.holding(visitor):
                while not (await asyncio.wait([turn], timeout=WAITING_SECONDS))[0]:
                    yield line_of(Progress(share=None))
                async with aclosing(run_review(record, arguments)) as lines:
                    async for line in lines:
                        self._keep(key, line)
                        yield line
        except limits.LimitReached as error:
            yield line_of(Failure(error=as_sentence(error.message)))
        finally:
            if not turn.cancel():
                self._queue.release()

    def _keep(self, key: bytes, line: bytes) -> None:
        if not line.startswith(PROGRESS):
            self._kept[key] = line
        while (
            len(self._kept) > limits.REVIEWS.total
            or sum(map(len, self._kept.values())) > KEPT_BYTES
        ):
            self._kept.popitem(last=False)


def line_of(message: Form) -> bytes:
    return message.model_dump_json().encode() + b"\n"


async def run_review(record: bytes, arguments: tuple[str, ...]) -> AsyncGenerator[bytes, None]:
    deadline = asyncio.get_running_loop().time() + limits.REVIEW_SECONDS
    lines = lines_from(f"{__package__}.review_process", *arguments, niceness=NICENESS, given=record)
    async with aclosing(lines):
        while True:
            try:
                async with asyncio.timeout_at(deadline):
                    line = await anext(lines, None)
            except TimeoutError:
                raise limits.LimitReached(TOO_LONG) from None
            if line is None:
                return
            yield line
