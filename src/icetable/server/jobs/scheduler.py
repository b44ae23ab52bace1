"""Time and background work. Rooms are handed these, so that their tests never sleep."""

import asyncio
import sys
import time
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

THINKING_THREADS = 2


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, on the quickest loop that this system has."""
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)


class Pending(Protocol):
    def cancel(self) -> object: ...


class Scheduler(Protocol):
    def now(self) -> float:
        """Seconds, on a clock that never goes back."""

    def soon(self, action: Callable[[], None]) -> None:
        """Once whatever else has arrived is dealt with."""

    def later(self, seconds: float, action: Callable[[], None]) -> Pending: ...

    def on_disk(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        """Wait for the disk elsewhere, and never behind a bot."""

    def in_background(
        self, lane: Hashable, work: Callable[[], T], then: Callable[[Future[T]], None]
    ) -> Pending:
        """Do slow work elsewhere, and hand over its outcome unless this was cancelled."""


class LoopScheduler:
    """The running event loop, and a few threads for work that lets go of the GIL.

    A lane has one job with the threads at a time, and they take jobs in order of arrival. With a
    lane for each table, busy tables take turns.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THINKING_THREADS, thread_name_prefix="icetable")
        self._disk = ThreadPoolExecutor(1, thread_name_prefix="disk")
        self._lanes: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def now(self) -> float:
        return time.monotonic()

    def soon(self, action: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_soon(action)

    def later(self, seconds: float, action: Callable[[], None]) -> Pending:
        return asyncio.get_running_loop().call_later(seconds, action)

    def on_disk(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        loop = asyncio.get_running_loop()
        self._disk.submit(work).add_done_callback(partial(call_on, loop, then))

    def in_background(
        self, lane: Hashable, work: Callable[[], T], then: Callable[[Future[T]], None]
    ) -> Pending:
        async def run() -> None:
            then(await self.finished(lane, work))

        return asyncio.create_task(run())

    async def finished(self, lane: Hashable, work: Callable[[], T]) -> Future[T]:
        loop, done = asyncio.get_running_loop(), asyncio.Event()
        turn = self._lanes.setdefault(lane, asyncio.Lock())

        def free_the_lane(_: object) -> None:
            # Here and not on cancelling: a thread that has begun cannot be stopped.
            call_on(loop, turn.release)
            call_on(loop, done.set)

        await turn.acquire()
        job = self._threads.submit(work)
        job.add_done_callback(free_the_lane)
        try:
            await done.wait()
        finally:
            job.cancel()
        return job

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._disk.shutdown()


def call_on(loop: asyncio.AbstractEventLoop, action: Callable[..., object], *given: object) -> None:
    """From another thread, unless the server has stopped."""
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(action, *given)
