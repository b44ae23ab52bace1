"""What all of a server's rooms share."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

from icetable.core.pacing import giving_way
from icetable.server.jobs.bots import Bots
from icetable.server.jobs.scheduler import Lane, Scheduler, run_in_background
from icetable.server.limits import Usage, work_of_cpu
from icetable.server.storage.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    store: Store
    scheduler: Scheduler
    usage: Usage
    bots: Bots

    async def run_for(self, visitor: str, kind: Hashable, work: Callable[[], T]) -> T:
        """Slow work for a request, away from the loop. Its time counts against the visitor."""

        def timed() -> T:
            began = time.thread_time()
            try:
                with giving_way():
                    return work()
            finally:
                spent.append(time.thread_time() - began)

        spent: list[float] = []
        try:
            return await run_in_background(self.scheduler, Lane(kind, visitor), timed)
        finally:
            self.usage.charge(visitor, work_of_cpu(sum(spent)))
