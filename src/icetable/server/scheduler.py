"""Time and background work. Rooms are handed these, so that their tests never sleep."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

T = TypeVar("T")

THINKING_THREADS = 2


class Pending(Protocol):
    def cancel(self) -> object: ...


class Scheduler(Protocol):
    def now(self) -> float:
        """Seconds, on a clock that never goes back."""

    def later(self, seconds: float, action: Callable[[], None]) -> Pending: ...

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> Pending:
        """Do slow work elsewhere, and hand over its result unless this was cancelled."""


class LoopScheduler:
    """The running event loop, and threads for work that lets go of the GIL."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THINKING_THREADS, thread_name_prefix="icetable")

    def now(self) -> float:
        return time.monotonic()

    def later(self, seconds: float, action: Callable[[], None]) -> Pending:
        return asyncio.get_running_loop().call_later(seconds, action)

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> Pending:
        async def run() -> None:
            then(await asyncio.wrap_future(self._threads.submit(work)))

        return asyncio.create_task(run())

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
