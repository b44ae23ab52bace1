"""Compiled work, shared among threads."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from typing import Final, TypeVar

from icetable.core.options import whole_number

T = TypeVar("T")

MOST_THREADS: Final = 1_024
SPANS_PER_THREAD: Final = 16  # so that one that is held up does not leave the others idle


def usable_cores() -> int:
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return found or 1


@contextmanager
def workers(most: int) -> Iterator[ThreadPoolExecutor]:
    """A pool that drops the work that it has not begun, if it is left early."""
    pool = ThreadPoolExecutor(min(most, usable_cores()))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def threads_for(rows: int, asked: int | None, rows_worth_a_thread: int) -> int:
    """As many as were asked for, or else as many as the work and this process's cores allow."""
    if asked is None:
        return max(1, min(usable_cores(), rows // rows_worth_a_thread))
    return max(1, min(whole_number("threads", asked, MOST_THREADS), rows))


def share_out(work: Callable[[int, int], T], rows: int, threads: int) -> list[T]:
    """Call `work(start, stop)` on spans that cover the rows, and give its answers in any order.

    No thread outlives the call, so there is nothing to close, and a forked process is safe.
    """
    if threads == 1:
        return [work(0, rows)]
    count = threads * SPANS_PER_THREAD
    spans = iter(list(pairwise(rows * index // count for index in range(count + 1))))

    def take_spans() -> list[T]:
        return [work(*span) for span in spans]

    with ThreadPoolExecutor(threads - 1) as pool:
        helpers = [pool.submit(take_spans) for _ in range(threads - 1)]
        try:
            own = take_spans()
        finally:
            deque(spans, 0)  # after Ctrl-C, the helpers take no more
        return own + [answer for helper in helpers for answer in helper.result()]
