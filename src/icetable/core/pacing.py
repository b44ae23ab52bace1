"""Long loops in a server's threads give way to its event loop, with which they share the GIL."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Final, TypeVar

T = TypeVar("T")

SLICE_SECONDS: Final = 0.002
PAUSE_SECONDS: Final = 0.008
CONTENDED_SHARE: Final = 0.2  # of a slice, that was spent waiting and not working

_gives_way: ContextVar[bool] = ContextVar("gives_way", default=False)


@contextmanager
def giving_way() -> Iterator[None]:
    token = _gives_way.set(True)
    try:
        yield
    finally:
        _gives_way.reset(token)


def paced(items: Iterable[T]) -> Iterable[T]:
    """Within `giving_way`, it pauses between them whenever another thread wants to run."""
    return _with_pauses(items) if _gives_way.get() else items


def _with_pauses(items: Iterable[T]) -> Iterator[T]:
    began, worked = time.monotonic(), time.thread_time()
    for item in items:
        yield item
        if (elapsed := time.monotonic() - began) >= SLICE_SECONDS:
            if time.thread_time() - worked < (1 - CONTENDED_SHARE) * elapsed:
                time.sleep(PAUSE_SECONDS)
            began, worked = time.monotonic(), time.thread_time()
