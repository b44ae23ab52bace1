import asyncio
import threading
from contextlib import closing

from icetable.server.jobs.scheduler import THINKING_THREADS, LoopScheduler
from tests.support import run_async


def test_a_table_with_much_to_think_about_cannot_take_every_thread():
    released = threading.Event()

    async def crowd():
        with closing(LoopScheduler()) as scheduler:
            jobs = [scheduler.finished("busy", released.wait) for _ in range(2 * THINKING_THREADS)]
            jobs.append(scheduler.finished("quiet", released.set))
            try:
                return await asyncio.wait_for(asyncio.gather(*jobs), timeout=60)
            finally:
                released.set()

    assert [job.result() for job in run_async(crowd())] == [True] * 2 * THINKING_THREADS + [None]
