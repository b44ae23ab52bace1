"""A run's folder: which one it is, and whether the games in it belong to this job."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from icetable.core.atomic_files import write_whole
from icetable.core.errors import Error
from icetable.core.text.words import quoted
from icetable.core.views import Json
from icetable.lab.job import Job
from icetable.lab.report.results import Result
from icetable.lab.run import versions
from icetable.lab.run.checkpoint import Checkpoint
from icetable.lab.run.program_files import changed_since
from icetable.lab.run.versions import CodeVersion, Digests

R = TypeVar("R", bound=Result)

DEFAULT_PARENT = Path("icetable-runs")
SETTINGS, CHECKPOINT = "settings.json", ".checkpoint.sqlite"
GAMES, RESULT, REPORT = "games.csv", "result.json", "report.html"


class CannotResume(Error):
    def __init__(self, path: Path, reason: str, remedy: str = "") -> None:
        advice = f"{remedy}, or give --out a new folder" if remedy else "give --out a new folder"
        super().__init__(f"cannot resume {path}: {reason}: {advice}")
        self.reason = reason


class OtherSettings(CannotResume):
    """The folder is another job's."""


class RunDirectory:
    def __init__(self, path: Path, job: Job) -> None:
        self.path, self._job = path, job

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def open(self, version: CodeVersion, changed: Callable[[Digests], list[str]]) -> Checkpoint:
        """For this run alone, and only if it is empty or holds the same job on the same code."""
        if self.has(SETTINGS):
            parts = versions.differences(version, self._check_settings())
            if not self.has(CHECKPOINT):
                reason = f"it has no {CHECKPOINT}, as when an earlier release of icetable began it"
                raise CannotResume(self.path, reason, "finish it with that release")
            if parts:
                raise self._other_version(parts)
            for path in changed_since(self._job, (self.path / SETTINGS).stat().st_mtime_ns):
                raise self._other_version(str(path))
        elif any(self.path.glob("[!.]*")):
            raise Error(f"{self.path} holds other files: give --out a new or an empty folder")
        self.path.mkdir(parents=True, exist_ok=True)
        with ExitStack() as on_failure:
            checkpoint = on_failure.enter_context(closing(Checkpoint(self.path / CHECKPOINT)))
            if not self.has(SETTINGS):
                checkpoint.clear()
                self.write(SETTINGS, json.dumps(self._settings() | {"version": version}, indent=2))
            elif files := changed(checkpoint.files()):
                raise self._other_version(files[0])
            on_failure.pop_all()
        return checkpoint

    def note_stop(self) -> None:
        """Once no agent runs. From then on, a change to a program's files is someone else's."""
        with suppress(OSError):
            os.utime(self.path / SETTINGS)

    def stored_result(self, kind: type[R]) -> R:
        """Of a finished run with no checkpoint. The first release kept a digest of each agent."""
        from pydantic import TypeAdapter

        stored, modules = self._check_settings(), versions.module_paths(self._job)
        for agent in self._job.agents:
            if (file := modules.get(agent.partition(":")[0])) and file.is_file():
                digest = versions.combine([versions.digest_of(file)])
                if stored.get(f"the agent {agent}", digest) != digest:
                    raise self._other_version(f"the agent {agent}")
        try:
            fields = json.loads((self.path / RESULT).read_bytes())
            return TypeAdapter(kind).validate_python(fields | {"folder": self.path})
        except (ValueError, TypeError):
            raise Error(f"{self.path / RESULT} is damaged: give --out a new folder") from None

    def write_records(self, records: dict[str, str]) -> None:
        for name, text in records.items():
            self.write(name, text)

    def write(self, name: str, text: str) -> None:
        target = self.path / name
        target.parent.mkdir(exist_ok=True)
        write_whole(target, (text.removesuffix("\n") + "\n").encode(errors="replace"))

    def _other_version(self, of: str) -> CannotResume:
        return CannotResume(self.path, f"it was begun with another version of {of}")

    def _check_settings(self) -> CodeVersion:
        """Returns the version that is stored with them."""
        try:
            stored = json.loads((self.path / SETTINGS).read_bytes())
            version = dict(stored["version"])
        except (OSError, ValueError, TypeError, KeyError):
            raise OtherSettings(self.path, f"its {SETTINGS} is damaged", "put it back") from None
        for key, ours in self._settings().items():
            if stored.get(key) != ours:
                name, was, now = first_difference(key, stored.get(key), ours)
                reason = f"it was begun with {name} {quoted(was)}, not {quoted(now)}"
                raise OtherSettings(self.path, reason, "use the same settings")
        return version

    def _settings(self) -> dict[str, Json]:
        job = self._job
        return {
            "command": job.command,
            "game": job.game_name,
            "bots": " ".join(job.bots),
            "variants": " / ".join(variant.name for variant in job.variants),
            "options": [variant.options for variant in job.variants],
            "seed": job.seed,
            "games": job.requested_games,
            "move_seconds": job.move_seconds,
            "records": job.keeps_records,
        }


def default_directories(job: Job) -> Iterator[RunDirectory]:
    """The unfinished ones, newest first, and then new ones."""
    stem = f"{job.command}-{job.game_name}-"
    endings = (path.name.removeprefix(stem) for path in DEFAULT_PARENT.glob(f"{stem}*"))
    numbers = sorted((int(ending) for ending in endings if ending.isdecimal()), reverse=True)
    for number in chain(numbers, count(max(numbers, default=0) + 1)):
        directory = RunDirectory(DEFAULT_PARENT / f"{stem}{number}", job)
        if number not in numbers or (directory.has(SETTINGS) and not directory.has(RESULT)):
            yield directory


def first_difference(name: str, was: object, now: object) -> tuple[str, object, object]:
    """The innermost one, so that a message can name the option."""
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return first_difference(name, *next(p for p in zip(was, now, strict=True) if p[0] != p[1]))
    if isinstance(was, dict) and isinstance(now, dict):
        key = next(key for key in [*now, *was] if was.get(key) != now.get(key))
        return key, was.get(key, ""), now.get(key, "")
    return name, was, now
