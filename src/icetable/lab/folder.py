"""A run's folder: its settings, its sheet and its records."""

import csv
import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from icetable.core.errors import Error
from icetable.core.text.files import decoded
from icetable.core.text.words import quoted
from icetable.lab.job import Fixture, Job
from icetable.lab.rows import Ending, Outcome, Row
from icetable.lab.sheet import Sheet
from icetable.lab.version import Version, differences

USUAL_PARENT = Path("icetable-runs")
SETTINGS, SHEET, RESULT, LOCK = "settings.json", "games.csv", "result.json", ".lock"
RECORDS, FORFEITS = "records", "forfeits"
COMPARED_BYTES = 1 << 20


class Folder:
    def __init__(self, path: Path, job: Job, version: Version) -> None:
        self.path = path
        self._job, self._version = job, version
        self._sheet = Sheet(job)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """For this run alone, and only if it is empty or holds the same run."""
        self.path.mkdir(parents=True, exist_ok=True)
        if not (self.path / SETTINGS).exists() and not self.is_empty:
            raise Error(f"{self.path} holds other files: give --out a new or an empty folder")
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self.path / LOCK, blocking=False))
            except Timeout:
                raise InUse(f"another run is writing to {self.path}") from None
            if not (self.path / SETTINGS).exists():
                settings = {**settings_of(self._job), "version": self._version}
                self.write(SETTINGS, json.dumps(settings, indent=2) + "\n")
            elif objection := self.objection():
                raise Error(f"cannot resume {self.path}: {objection}")
            yield

    @property
    def is_empty(self) -> bool:
        """Hidden files, such as our lock and our drafts, do not count."""
        return not any(self.path.glob("[!.]*"))

    def objection(self) -> str:
        """Why this is not the job's own folder. Empty if it is."""
        try:
            theirs = json.loads(decoded((self.path / SETTINGS).read_bytes()).lstrip("\ufeff"))
            version = dict(theirs["version"])
        except (OSError, ValueError, TypeError, KeyError):
            return f"its {SETTINGS} is damaged: put it back, or give --out a new folder"
        for key, ours in settings_of(self._job).items():
            if theirs.get(key) != ours:
                name, was, now = first_difference(key, theirs.get(key), ours)
                return (
                    f"it was begun with {name} {quoted(was)}, not {quoted(now)}: "
                    "use the same settings, or give --out a new folder"
                )
        if parts := differences(self._version, version):
            return f"it was begun with another version of {parts}: give --out a new folder"
        return ""

    def recover(self, tally: Callable[[Fixture, Row], None]) -> int:
        """Tally the games so far, and leave the sheet fit to add to. Returns their number."""
        sheet, draft, games = self.path / SHEET, self.path / f".{SHEET}.part", 0
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(self._sheet.headings)
                for fixture, row in self._sheet.rows_in(sheet) if sheet.exists() else ():
                    writer.writerow(self._sheet.cells(fixture, row))
                    tally(fixture, row)
                    games += 1
            if sheet.exists() and not is_ours(sheet, draft):
                spares = (self.path / f"games-as-found-{number}.csv" for number in count(1))
                sheet.replace(next(spare for spare in spares if not spare.exists()))
            draft.replace(sheet)
        finally:
            draft.unlink(missing_ok=True)
        return games

    def add(self, played: list[tuple[Fixture, Outcome]]) -> None:
        """Records first, so that no row lacks its record after a crash."""
        for fixture, (row, record) in played:
            if record is not None:
                is_forfeit = row.ending == Ending.FORFEIT
                for kind in [RECORDS] * self._job.keeps_records + [FORFEITS] * is_forfeit:
                    self.write(record_name(kind, self._job, fixture.number), record)
        with (self.path / SHEET).open("a", encoding="utf-8", errors="replace", newline="") as file:
            csv.writer(file).writerows(self._sheet.cells(each, row) for each, (row, _) in played)

    def write(self, name: str, text: str) -> None:
        """Whole or not at all."""
        target = self.path / name
        target.parent.mkdir(exist_ok=True)
        draft = target.with_name(f".{target.name}.part")
        draft.write_text(text, encoding="utf-8", errors="replace")
        draft.replace(target)


class InUse(Error):
    """Another run has the folder."""


@contextmanager
def folder_for(job: Job, version: Version, out: Path | None) -> Iterator[Folder]:
    """Without `out`, the folder of this same job if it was left unfinished, or else a new one."""
    with ExitStack() as stack:
        for path in [out] if out else usual_paths(job):
            folder = Folder(path, job, version)
            if out or folder.is_empty or not ((path / RESULT).exists() or folder.objection()):
                try:
                    stack.enter_context(folder.claimed())
                    break
                except InUse:
                    if out:
                        raise
        yield folder


def usual_paths(job: Job) -> Iterator[Path]:
    """Those that exist, the newest first, and then new ones."""
    stem = f"{job.command}-{job.game_name}-"
    endings = (path.name.removeprefix(stem) for path in USUAL_PARENT.glob(f"{stem}*/"))
    numbers = sorted((int(ending) for ending in endings if ending.isdecimal()), reverse=True)
    yield from (USUAL_PARENT / f"{stem}{number}" for number in numbers)
    yield from (USUAL_PARENT / f"{stem}{number}" for number in count(max(numbers, default=0) + 1))


def record_name(kind: str, job: Job, number: int) -> str:
    return f"{kind}/{number + 1:0{len(str(job.games))}}.txt"


def settings_of(job: Job) -> dict[str, Any]:
    return {
        "command": job.command,
        "game": job.game_name,
        "bots": " ".join(job.bots),
        "variants": " / ".join(variant.name for variant in job.variants),
        "options": [variant.options for variant in job.variants],
        "seed": job.seed,
        "games": job.wanted,
        "move_seconds": job.move_seconds,
        "records": job.keeps_records,
    }


def first_difference(name: str, was: object, now: object) -> tuple[str, object, object]:
    """The innermost one, so that a message can name the option."""
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return first_difference(name, *next(p for p in zip(was, now, strict=True) if p[0] != p[1]))
    if isinstance(was, dict) and isinstance(now, dict):
        key = next(key for key in [*now, *was] if was.get(key) != now.get(key))
        return key, was.get(key, ""), now.get(key, "")
    return name, was, now


def is_ours(sheet: Path, clean: Path) -> bool:
    """Whether the sheet differs from its clean copy by no more than a torn last line."""
    with sheet.open("rb") as found, clean.open("rb") as expected:
        while block := expected.read(COMPARED_BYTES):
            if not block.startswith(found.read(len(block))):
                return False
        return b"\n" not in found.read(COMPARED_BYTES)
