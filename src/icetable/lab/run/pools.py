"""Where work is done: on this machine's cores, or on a cluster."""

import os
from typing import NamedTuple, TypeAlias

from icetable.core.errors import Error, SetupError
from icetable.core.options import whole_number
from icetable.core.threads import usable_cores
from icetable.lab.run.cluster import DaskPool
from icetable.lab.run.worker import Setup
from icetable.lab.run.worker_pool import IN_A_WORKER, WorkerPool

Pool: TypeAlias = WorkerPool | DaskPool

MOST_WORKERS = 1024


class Workers(NamedTuple):
    local: int | None = None  # by default, one for each core
    cluster: str | None = None

    def check(self) -> None:
        if IN_A_WORKER in os.environ:
            advice = "put that call under if __name__ == '__main__'"
            raise Error(f"a worker imported a script that starts a run: {advice}")
        if self.local is not None:
            whole_number("workers", self.local, MOST_WORKERS)
            if self.cluster is not None:
                raise SetupError("a cluster has its own workers: give --workers or --cluster")
        if self.cluster is not None and not (isinstance(self.cluster, str) and self.cluster):
            raise SetupError("a cluster is its scheduler's address, as in tcp://127.0.0.1:8786")

    def start(self, setup: Setup, most_needed: int) -> Pool:
        if self.cluster is not None:
            return DaskPool(setup, self.cluster)
        return WorkerPool(setup, min(self.local or usable_cores(), most_needed))
