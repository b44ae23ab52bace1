"""Many tables: what is kept in memory and on disk, and how they share the bots' threads."""

import asyncio
import threading
from contextlib import closing

import pytest

from icetable.server import limits
from icetable.server.hall import Hall, NoSuchTable
from icetable.server.scheduler import THINKING_THREADS, LoopScheduler
from tests.support import run_async
from tests.support.rooms import DECIDING, OPEN, Page, save_table, setup_for

TWO = setup_for("icedice", None, None)


@pytest.fixture
def hall(store, scheduler):
    save_table(store, "t", TWO, DECIDING)
    with closing(Hall(store, scheduler)) as hall:
        yield hall


def test_an_idle_table_leaves_memory_and_comes_back_whole(hall, scheduler):
    page = Page(run_async(hall.room("t")))
    scheduler.wait(2 * limits.IDLE_SECONDS)
    assert run_async(hall.room("t")) is page.room
    page.leave()
    scheduler.wait(2 * limits.IDLE_SECONDS)
    again = run_async(hall.room("t"))
    assert (again is page.room, again.state.history) == (False, DECIDING)


def test_only_a_table_that_never_began_is_deleted_and_only_after_a_week(hall, store, scheduler):
    old = hall.create(setup_for("icedice", None, OPEN)).table
    store._database.execute("UPDATE tables SET seated_on = date('now', '-8 days')")
    new = hall.create(setup_for("icedice", None, OPEN)).table
    scheduler.wait(60)
    assert [store.load(table) is not None for table in ("t", new, old)] == [True, True, False]
    with pytest.raises(NoSuchTable):
        run_async(hall.room(old))


def test_tables_are_limited_on_disk_and_in_memory(hall, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES", 2)
    monkeypatch.setattr(limits, "MOST_OPEN_TABLES", 1)
    second = hall.create(TWO).table
    with pytest.raises(limits.LimitReached, match="at most 2 games"):
        hall.create(TWO)
    Page(run_async(hall.room("t")))
    with pytest.raises(limits.LimitReached, match="tables are in use"):
        run_async(hall.room(second))


def test_an_allowance_refills_at_its_rate_up_to_its_size(scheduler):
    allowance = limits.Allowance(3, 2, scheduler.now)
    for seconds, spent in ((0, 3), (1, 2), (100, 3)):
        scheduler.wait(seconds)
        for _ in range(spent):
            allowance.spend("no")
        with pytest.raises(limits.LimitReached):
            allowance.spend("no")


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
