"""Time and background work. Rooms are handed these, so that their tests never sleep."""

import asyncio
import sys
import time
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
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

    def later(self, seconds: float, action: Callable[[], None]) -> Pending: ...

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
        self._lanes: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def now(self) -> float:
        return time.monotonic()

    def later(self, seconds: float, action: Callable[[], None]) -> Pending:
        return asyncio.get_running_loop().call_later(seconds, action)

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
            if not loop.is_closed():
                loop.call_soon_threadsafe(turn.release)
                loop.call_soon_threadsafe(done.set)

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
