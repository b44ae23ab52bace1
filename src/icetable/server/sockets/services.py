"""What all of a server's rooms share."""

import asyncio
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from icetable.core.errors import Error
from icetable.core.pacing import giving_way
from icetable.server.jobs.bots import Bots
from icetable.server.jobs.scheduler import Lane, Scheduler, run_in_background
from icetable.server.limits import Usage, work_of_cpu
from icetable.server.refusals import Forbidden
from icetable.server.storage import settings
from icetable.server.storage.database import Database
from icetable.server.storage.store import Store
from icetable.server.storage.writer import Done

T = TypeVar("T")
A = ParamSpec("A")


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

    async def write(
        self, change: Callable[Concatenate[Database, A], None], *given: A.args, **named: A.kwargs
    ) -> None:
        await finished(partial(self.store.write, lambda each: change(each, *given, **named)))

    def admit_new_table(self, player: str, visitor: str, steps: int = 0) -> None:
        if not self.store.read(settings.may_make_tables, player):
            raise Forbidden("only members make tables here: give the club password in Settings")
        self.usage.count_new_table(visitor, steps)


async def finished(start: Callable[[Done], None]) -> None:
    """Wait for something that reports by a callback, and raise its failure."""
    outcome: asyncio.Future[Error | None] = asyncio.get_running_loop().create_future()
    start(outcome.set_result)
    if failure := await asyncio.shield(outcome):
        raise failure
