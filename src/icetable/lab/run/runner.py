"""A job from start to finish: resumed, played in chunks, and stored in order."""

import os
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from icetable.core.errors import Error
from icetable.core.extras import require
from icetable.core.text.words import counted
from icetable.lab.job import Job
from icetable.lab.report.page import page
from icetable.lab.report.results import Result, Versions
from icetable.lab.run import progress, versions
from icetable.lab.run.checkpoint import Checkpoint, InUse
from icetable.lab.run.play import LOADING_SECONDS
from icetable.lab.run.pools import Pool, Workers
from icetable.lab.run.results_csv import Games, ResultsCsv
from icetable.lab.run.run_directory import (
    CHECKPOINT,
    GAMES,
    REPORT,
    RESULT,
    SETTINGS,
    CannotResume,
    OtherSettings,
    RunDirectory,
    default_directories,
)
from icetable.lab.run.worker import Setup
from icetable.lab.run.worker_pool import Chunk
from icetable.lab.statistics.base import RunStatistics

R = TypeVar("R", bound=Result)
S = TypeVar("S", bound=RunStatistics[Job])

CHUNK_SECONDS = 0.5  # long beside a cluster's overhead, and little to lose to Ctrl-C
LARGEST_CHUNK = 500  # games
CHUNKS_AHEAD = 8  # for each slot, so that one slow game does not leave the others idle
SPARE_GAMES = "games-complete.csv"


class Runner:
    """Its settings say where and how a job is run. None of them can change the result."""

    def __init__(
        self,
        job: Job,
        out: str | os.PathLike[str] | None,
        workers: int | None,
        cluster: str | None,
        shows_progress: bool,
    ) -> None:
        self.job, self._workers = job, Workers(workers, cluster)
        self._workers.check()
        for module in ("scipy", "choix", "matplotlib", "psutil"):
            require(module, "lab")
        self._out = None if out is None else RunDirectory(Path(out).expanduser(), job)
        self._shows_progress, self._version = shows_progress, versions.code_version(job)

    def stored_result(self, kind: type[R]) -> R | None:
        """A finished run with no checkpoint, as the first release left them, is only read."""
        out = self._out
        if not out or not out.has(SETTINGS) or not out.has(RESULT) or out.has(CHECKPOINT):
            return None
        result = out.stored_result(kind)
        self._say(f"{out.path} was finished by an earlier icetable: this is its stored result.")
        return result

    def run(self, statistics: S, conclude: Callable[[S, Versions, Path], R]) -> R:
        try:
            with closing(self.start_pool()) as pool:
                # An agent that cannot be imported is refused before anything is written.
                for wait in [pool.submit(range(0)) for _ in range(pool.slots) if self.job.agents]:
                    wait()
                directory, checkpoint = self._open_directory(pool)
                with closing(checkpoint):
                    try:
                        self._play(statistics, pool, directory, checkpoint)
                    finally:
                        pool.close()
                        directory.note_stop()
                    result = conclude(statistics, self._versions(checkpoint), directory.path)
                    directory.write(REPORT, page(result))
                    directory.write(RESULT, result.to_json())
                    return result
        except OSError as error:
            place = error.filename2 or error.filename or "the run's folder"
            raise Error(f"cannot write {place}: {error.strerror or error}") from error
        except sqlite3.Error as error:
            raise Error(f"cannot use the {CHECKPOINT} in the run's folder: {error}") from error

    def start_pool(self) -> Pool:
        setup = Setup(self.job, self._version, max(self.job.move_seconds, LOADING_SECONDS))
        return self._workers.start(setup, self.job.games)

    def _open_directory(self, pool: Pool) -> tuple[RunDirectory, Checkpoint]:
        if self._out:
            return self._out, self._out.open(self._version, pool.changed_files)
        directories = default_directories(self.job)
        while True:
            directory = next(directories)
            try:
                with suppress(InUse, OtherSettings):
                    return directory, directory.open(self._version, pool.changed_files)
            except CannotResume as error:
                self._say(f"{directory.path} is left as it is: {error.reason}.")

    def _play(
        self,
        statistics: RunStatistics[Job],
        pool: Pool,
        directory: RunDirectory,
        checkpoint: Checkpoint,
    ) -> None:
        job, files = self.job, checkpoint.files()

        def stored_games() -> Games:
            return zip(job.schedule(range(job.games)), checkpoint.results(), strict=False)

        for game in stored_games():
            statistics.add(*game)
        csv = ResultsCsv(directory.path / GAMES, job, stored_games)
        csv.update()
        self._say(opening(job, done := statistics.endings.total(), directory.path))
        try:
            with progress.progress_bar(done, job.games, self._shows_progress) as show:
                for numbers, chunk in chunks(job, pool, done):
                    new_files = versions.merge(files, chunk.files)
                    results = [played.result for played in chunk.games]
                    games = list(zip(job.schedule(numbers), results, strict=True))
                    for (scheduled, result), played in zip(games, chunk.games, strict=True):
                        if result.forfeits and not statistics.first_forfeits:
                            self._say(f"The first forfeit: {result.forfeits[0].cause}")
                        examples = dict.fromkeys(statistics.add(scheduled, result), played.example)
                        directory.write_records(played.records | examples)
                    checkpoint.add(numbers.start, results, new_files)  # once they have records
                    csv.update(games)
                    show(done := numbers.stop)
        except (KeyboardInterrupt, Error):
            if done:
                self._say(f"Stopped after {done:,} of {job.games:,} games. Run it again to go on.")
            raise
        if not csv.update():
            csv.write_all(directory.path / SPARE_GAMES)
            progress.say(f"Another program holds {csv.path}, so all games are in {SPARE_GAMES}.")

    def _versions(self, checkpoint: Checkpoint) -> Versions:
        job, files = self.job, checkpoint.files()
        of_agents = versions.combine(files[file] for file in files if file.base != versions.OURS)
        bots = {
            bot: of_agents if bot in job.agents else self._version[versions.THE_BOTS]
            for bot in job.bots
        }
        return Versions(metadata.version("icetable"), job.game.version, bots)

    def _say(self, text: str) -> None:
        if self._shows_progress:
            progress.say(text)


def opening(job: Job, done: int, path: Path) -> str:
    if done == job.games:
        return f"{path} has all of this run's games already."
    if done:
        return f"Resuming {path}, which has {done:,} of {counted(job.games, 'game')}."
    return f"Playing {counted(job.games, 'game')} into {path}."


def chunks(job: Job, pool: Pool, start: int) -> Iterator[tuple[range, Chunk]]:
    """In order, whichever ends first. Their size follows the pace, and changes no result."""
    waiting: deque[tuple[range, Callable[[], Chunk]]] = deque()
    games, seconds = 0, 0.0
    while start < job.games or waiting:
        while start < job.games and len(waiting) < CHUNKS_AHEAD * (slots := pool.slots):
            fitting = int(CHUNK_SECONDS * games / seconds) if seconds else 1
            # They grow gently, and shrink at the end so that all slots finish together.
            size = max(1, min(fitting, games, LARGEST_CHUNK, (job.games - start) // (2 * slots)))
            numbers = range(start, start := start + size)
            waiting.append((numbers, pool.submit(numbers)))
        numbers, wait = waiting.popleft()
        chunk = wait()
        games, seconds = games + len(numbers), seconds + chunk.seconds
        yield numbers, chunk
