"""The queue of reviews. One runs at a time, and stops if its page is closed."""

import asyncio
import hashlib
import sys
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from subprocess import PIPE

from icetable.server import limits
from icetable.server.jobs.review_process import Failure, Progress
from icetable.table.requests import Form

KEPT_REVIEWS = 4
LONGEST_LINE_BYTES = 2**27
WAITING_SECONDS = 5  # between signs of life, so that no proxy hangs up
PROGRESS = b'{"type":"progress"'


class ReviewQueue:
    def __init__(self) -> None:
        self._turn, self._wanted = asyncio.Lock(), 0
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()

    async def lines(self, record: bytes) -> AsyncGenerator[bytes, None]:
        key = hashlib.sha256(record).digest()
        if key in self._kept:
            yield self._kept[key]
            return
        if self._wanted >= limits.MOST_REVIEWS:
            yield line_of(Failure(error="Many reviews are waiting: try again in a minute."))
            return
        self._wanted += 1
        try:
            while not await self._take_turn():
                yield line_of(Progress(share=None))
            try:
                async with aclosing(run_reviewer(record)) as lines:
                    async for line in lines:
                        self._keep(key, line)
                        yield line
            finally:
                self._turn.release()
        finally:
            self._wanted -= 1

    async def _take_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(WAITING_SECONDS):
                return await self._turn.acquire()
        return False

    def _keep(self, key: bytes, line: bytes) -> None:
        if not line.startswith(PROGRESS):
            self._kept[key] = line
        if len(self._kept) > KEPT_REVIEWS:
            self._kept.popitem(last=False)


def line_of(message: Form) -> bytes:
    return message.model_dump_json().encode() + b"\n"


async def run_reviewer(record: bytes) -> AsyncGenerator[bytes, None]:
    command = (sys.executable, "-P", "-m", "icetable.server.jobs.review_process")
    process = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, limit=LONGEST_LINE_BYTES, start_new_session=True
    )
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(record)
        process.stdin.close()
        async for line in process.stdout:
            yield line
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
