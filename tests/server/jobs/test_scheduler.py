import asyncio
import threading
from contextlib import closing

from icetable.server.jobs.fair_queue import FairQueue
from icetable.server.jobs.scheduler import Lane, LoopScheduler, run_in_background
from tests.support import run_async


def test_a_short_job_never_queues_behind_long_ones():
    released = threading.Event()

    async def crowd():
        with closing(LoopScheduler()) as scheduler:
            jobs = [(Lane("long", owner), released.wait) for owner in range(100)]
            jobs.append((Lane("short", 0), released.set))
            try:
                async with asyncio.timeout(60):
                    return await asyncio.gather(
                        *(run_in_background(scheduler, *job) for job in jobs)
                    )
            finally:
                released.set()

    assert run_async(crowd()) == [True] * 100 + [None]


def test_owners_take_turns_and_a_cancelled_job_loses_nobody_their_turn():
    async def crowd():
        queue, order = FairQueue(width=1), []

        async def job(owner):
            await queue.acquire(owner)
            order.append(owner)
            await asyncio.sleep(0)
            queue.release()

        jobs = [asyncio.create_task(job(owner)) for owner in "aaaaacbb"]
        await asyncio.sleep(0)
        jobs[5].cancel()
        await asyncio.wait(jobs)
        return "".join(order)

    assert run_async(crowd()) == "aababaa"
