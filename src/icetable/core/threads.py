"""Compiled work, shared among threads."""

import os
from _thread import start_new_thread
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from queue import SimpleQueue
from typing import Final

from icetable.core.options import whole_number

MOST_THREADS: Final = 1_024
SHORTEST_SPAN_DIVISOR: Final = 64  # of a thread's share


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


def share_out(work: Callable[[int, int], object], rows: int, threads: int) -> None:
    """Call `work(start, stop)` on spans that cover the rows, and wait for all of them.

    No thread outlives the call, so there is nothing to close, and a forked process is safe.
    """
    if threads == 1:
        work(0, rows)
        return
    spans, endings = shrinking_spans(rows, threads), SimpleQueue[BaseException | None]()

    def take_spans() -> None:
        try:
            for span in spans:
                work(*span)
        except BaseException as error:
            deque(spans, 0)  # after an error or Ctrl-C, the others take no more
            endings.put(error)
        else:
            endings.put(None)

    for _ in range(threads - 1):
        start_new_thread(take_spans, ())  # unlike a Thread, this does not wait for it to wake
    take_spans()
    for error in filter(None, [endings.get() for _ in range(threads)]):
        raise error


def shrinking_spans(rows: int, threads: int) -> Iterator[tuple[int, int]]:
    """Long ones first, as each costs a turn at the GIL. Short ones last, to end together."""
    edges, least = [0], -(-rows // (threads * SHORTEST_SPAN_DIVISOR))
    while (left := rows - edges[-1]) > 0:
        edges.append(edges[-1] + min(max(left // (2 * threads), least), left))
    return iter(list(pairwise(edges)))
