"""What a run asks of the place where games are played, and this machine's cores as one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeAlias

from icetable.core.errors import Error
from icetable.lab.crew import Chunk, Crew
from icetable.lab.job import Job
from icetable.lab.version import Version
from icetable.lab.worker import WorkerError

Awaited: TypeAlias = Callable[[], Chunk]


class Pool(Protocol):
    @property
    def slots(self) -> int:
        """How many games it plays at once."""

    def submit(self, numbers: range) -> Awaited:
        """Start on these games. Calling the answer waits for them."""

    def close(self) -> None: ...


class LocalPool:
    def __init__(self, job: Job, version: Version, workers: int) -> None:
        self.slots = workers
        self._crew = Crew(job, version)
        self._threads = ThreadPoolExecutor(workers)

    def submit(self, numbers: range) -> Awaited:
        return self._threads.submit(self._play, numbers).result

    def close(self) -> None:
        self._crew.dismiss()
        self._threads.shutdown(cancel_futures=True)

    def _play(self, numbers: range) -> Chunk:
        try:
            return self._crew.play(numbers)
        except WorkerError as error:
            raise Error(f"a worker {error}") from None
