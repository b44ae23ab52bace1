"""A game is compiled in another process, and only if the cache lacks it."""

import pytest

from tests.support import python

pytestmark = pytest.mark.slow

PREPARE = """
import asyncio
from numba.core.event import install_recorder
from icetable.server.jobs.compiler import Compiler
from icetable.server.jobs.scheduler import LoopScheduler

async def main():
    compiler, shares = Compiler(LoopScheduler()), set()
    ready = asyncio.create_task(compiler.ready("pig", ["rules"]))
    while not (await asyncio.wait([ready], timeout=0.01))[0]:
        shares.add(compiler.progress("pig", ["rules"]))
    ready.result()
    print(len(shares - {None}) > 2, any(True for _ in compiled.buffer))

with install_recorder("numba:run_pass") as compiled:
    asyncio.run(main())
"""


def test_progress_is_shown_the_first_time_and_never_after_a_restart(tmp_path):
    settings = {"ICETABLE_CACHE": tmp_path, "ICETABLE_GAMES": "examples.pig"}
    runs = [python("-c", PREPARE, **settings) for _ in range(2)]
    assert [(run.stdout, run.stderr) for run in runs] == [
        ("True False\n", ""),
        ("False False\n", ""),
    ]
