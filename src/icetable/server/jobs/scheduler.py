"""Time and background work. Rooms are handed these, so that their tests never sleep."""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from icetable.core.threads import usable_cores
from icetable.server.jobs.fair_queue import FairQueue

T = TypeVar("T")

MOST_THREADS = 64
THREADS_FOR_A_KIND = min(max(usable_cores() // 2, 1), 4)


class Lane(NamedTuple):
    kind: Hashable
    """Jobs of a kind take about as long as each other. They never wait for another kind's."""
    owner: Hashable
    """Within a kind, owners take turns."""


def run_loop(main: Coroutine[object, None, T]) -> T:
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

    def unix_time(self) -> float:
        """For what outlasts the server."""

    def soon(self, action: Callable[[], None]) -> None: ...

    def later(self, seconds: float, action: Callable[[], None]) -> Pending: ...

    def on_disk(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        """Commit, on the one thread that does."""

    def in_background(
        self, lane: Lane, work: Callable[[], T], then: Callable[[Future[T]], None]
    ) -> Pending:
        """Do slow work elsewhere, and hand over its outcome unless this was cancelled."""


async def run_in_background(scheduler: Scheduler, lane: Lane, work: Callable[[], T]) -> T:
    done: asyncio.Future[Future[T]] = asyncio.get_running_loop().create_future()
    pending = scheduler.in_background(lane, work, done.set_result)
    try:
        return (await asyncio.shield(done)).result()
    finally:
        pending.cancel()


class LoopScheduler:
    """The running event loop, and threads for slow work."""

    now, unix_time = staticmethod(time.monotonic), staticmethod(time.time)

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_THREADS, thread_name_prefix="job")
        self._disk = ThreadPoolExecutor(1, thread_name_prefix="disk")
        self._queues = defaultdict[Hashable, FairQueue](partial(FairQueue, THREADS_FOR_A_KIND))

    def soon(self, action: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_soon(action)

    def later(self, seconds: float, action: Callable[[], None]) -> Pending:
        return asyncio.get_running_loop().call_later(seconds, action)

    def on_disk(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        loop = asyncio.get_running_loop()
        self._disk.submit(work).add_done_callback(partial(call_on, loop, then))

    def in_background(
        self, lane: Lane, work: Callable[[], T], then: Callable[[Future[T]], None]
    ) -> Pending:
        async def run() -> None:
            loop, queue, done = asyncio.get_running_loop(), self._queues[lane.kind], asyncio.Event()

            def finished(_: object) -> None:
                # Here and not on cancelling: a thread that has begun cannot be stopped.
                queue.release()
                done.set()

            await queue.acquire(lane.owner)
            job = self._threads.submit(work)
            job.add_done_callback(partial(call_on, loop, finished))
            await done.wait()
            then(job)

        return asyncio.create_task(run())

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._disk.shutdown()


def call_on(loop: asyncio.AbstractEventLoop, action: Callable[..., object], *given: object) -> None:
    """From another thread, unless the server has stopped."""
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(action, *given)
