"""A job from start to finish: resumed, played in chunks, and written down in order."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from icetable.core.errors import Error, SetupError
from icetable.core.extras import require
from icetable.core.text.words import counted
from icetable.core.threads import usable_cores
from icetable.lab import progress
from icetable.lab.cluster import DaskPool
from icetable.lab.crew import IN_A_WORKER
from icetable.lab.folder import RESULT, Folder, folder_for
from icetable.lab.job import Fixture, Job
from icetable.lab.ledger import Ledger, R
from icetable.lab.planning import whole_number
from icetable.lab.pools import Awaited, LocalPool, Pool
from icetable.lab.rows import Outcome
from icetable.lab.version import Version, version_of

CHUNK_SECONDS = 0.5  # long beside a cluster's overhead, and little to lose to Ctrl-C
LARGEST_CHUNK = 500  # games
CHUNKS_AHEAD = 8  # for each slot, so that one slow game does not leave the others idle
MOST_WORKERS = 1024


class Venue(NamedTuple):
    """Where and how a job is run. None of it can change the result."""

    workers: int | None = None
    cluster: str | None = None
    out: str | os.PathLike[str] | None = None
    progress: bool = True

    def check(self) -> None:
        if IN_A_WORKER in os.environ:
            raise Error(
                "a worker imported a script that starts a run: put that call under "
                "if __name__ == '__main__'"
            )
        if self.workers is not None:
            whole_number("workers", self.workers, MOST_WORKERS)
            if self.cluster is not None:
                raise SetupError("a cluster has its own workers: give --workers or --cluster")
        if self.cluster is not None and not (isinstance(self.cluster, str) and self.cluster):
            raise SetupError("a cluster is its scheduler's address, as in tcp://127.0.0.1:8786")
        for module in ("scipy", "choix", "matplotlib"):
            require(module, "lab")

    def pool(self, job: Job, version: Version) -> Pool:
        if self.cluster is not None:
            return DaskPool(job, version, self.cluster)
        return LocalPool(job, version, self.workers or usable_cores())

    def say(self, text: str) -> None:
        if self.progress:
            progress.say(text)


def run(ledger: Ledger[Any, R], venue: Venue) -> R:
    venue.check()
    job: Job = ledger.job
    version, out = version_of(job), None if venue.out is None else Path(venue.out).expanduser()
    with disk_errors(), folder_for(job, version, out) as folder:
        done = folder.recover(ledger.add)
        venue.say(opening(job, done, folder.path))
        if done < job.games:
            with closing(venue.pool(job, version)) as pool:
                play_on(ledger, folder, pool, done, venue)
        result = ledger.conclude(folder)
        folder.write(RESULT, result.to_json() + "\n")
        return result


def opening(job: Job, done: int, path: Path) -> str:
    if done == job.games:
        return f"{path} has all of this run's games already."
    if done:
        return f"Resuming {path}, which has {done:,} of {counted(job.games, 'game')}."
    return f"Playing {counted(job.games, 'game')} into {path}."


def play_on(ledger: Ledger[Any, R], folder: Folder, pool: Pool, done: int, venue: Venue) -> None:
    job: Job = ledger.job
    try:
        with progress.shown(done, job.games, venue.progress) as show:
            for played in chunks(job, pool, done):
                folder.add(played)
                for fixture, outcome in played:
                    if outcome.row.cause and not ledger.first_forfeits:
                        venue.say(f"The first forfeit: {outcome.row.cause}")
                    ledger.add(fixture, outcome.row)
                show(done := done + len(played))
    except (KeyboardInterrupt, Error):
        if done:
            venue.say(f"Stopped after {done:,} of {job.games:,} games. Run it again to go on.")
        raise


def chunks(job: Job, pool: Pool, start: int) -> Iterator[list[tuple[Fixture, Outcome]]]:
    """In order, whichever ends first. Their size follows the pace, and changes no result."""
    waiting: deque[tuple[range, Awaited]] = deque()
    games, seconds = 0, 0.0
    while start < job.games or waiting:
        while start < job.games and len(waiting) < CHUNKS_AHEAD * (slots := pool.slots):
            fitting = int(CHUNK_SECONDS * games / seconds) if seconds else 1
            # They grow gently, and shrink at the end so that all slots finish together.
            size = max(1, min(fitting, games, LARGEST_CHUNK, (job.games - start) // (2 * slots)))
            numbers = range(start, start := start + size)
            waiting.append((numbers, pool.submit(numbers)))
        numbers, awaited = waiting.popleft()
        chunk = awaited()
        games, seconds = games + len(numbers), seconds + chunk.seconds
        yield list(zip(job.fixtures(numbers), chunk.outcomes, strict=True))


@contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename or "the run's folder"
        raise Error(f"cannot write {place}: {error.strerror or error}") from error
