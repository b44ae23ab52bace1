"""A whole copy of the games, and putting one back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkstemp

from icetable.server.storage import queries
from icetable.server.storage.data_folder import DataFolder, FolderInUse
from icetable.server.storage.database import (
    StoreError,
    checked_version,
    open_for_reading,
)

SIDE_FILES = ("-wal", "-shm", "-journal")  # that SQLite keeps beside a database


def back_up(folder: DataFolder, target: Path) -> int:
    """How many tables were copied. A server may be running. Only a backup is ever overwritten."""
    source = folder.existing_database()
    if target.exists() and target.stat().st_size > 0 and not is_backup(target, source):
        raise StoreError(f"{target} exists and is not a backup: give another name, or remove it")
    with draft_for(target) as draft:
        count = copy_checked(source, draft)
        draft.replace(target)
    with suppress(StoreError):  # the folder may be read-only, and the backup is made
        folder.note_backup()
    return count


def restore(folder: DataFolder, backup: Path) -> tuple[int, Path | None]:
    """How many tables there now are, and where the games that they replace were kept."""
    if not backup.is_file():
        raise StoreError(f"there is no file {backup}")
    try:
        with folder.locked(), draft_for(folder.database) as draft:
            count = copy_checked(backup, draft)
            kept = set_aside(folder.database)
            draft.replace(folder.database)
    except FolderInUse as error:
        raise StoreError(f"{error}: stop it first") from None
    return count, kept


def is_backup(path: Path, source: Path) -> bool:
    """Whether it is a database of ours that no server works on."""
    if path.samefile(source) or (
        path.name == source.name and path.with_name("server.lock").exists()
    ):
        return False
    try:
        with closing(open_for_reading(path)) as database:
            queries.table_count(database)
            return checked_version(database, path) > 0
    except sqlite3.Error:
        return False


@contextmanager
def draft_for(target: Path) -> Iterator[Path]:
    """A new file beside the target, for this user alone. It is removed unless it is renamed."""
    try:
        descriptor, name = mkstemp(prefix=f".{target.name}.", suffix=".part", dir=target.parent)
        os.close(descriptor)
        try:
            yield Path(name)
        finally:
            for ending in ("", *SIDE_FILES):
                Path(name + ending).unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}") from None


def copy_checked(source: Path, target: Path) -> int:
    """As one file, with the recent steps in it. A damaged copy is refused."""
    try:
        with (
            closing(open_for_reading(source)) as original,
            closing(sqlite3.connect(target)) as copy,
        ):
            version = checked_version(original, source)
            if not version or not original.execute("PRAGMA table_info(steps)").fetchall():
                raise StoreError(f"{source} is not a database of icetable's")
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise StoreError(f"{source} is damaged: 'icetable admin check' can save its games")
            return queries.table_count(copy)
    except sqlite3.Error as error:
        raise StoreError(f"cannot copy {source}: {error}") from None


def set_aside(database: Path) -> Path | None:
    """Under a new name, with the files that hold its recent steps."""
    found = [end for end in ("", *SIDE_FILES) if Path(f"{database}{end}").exists()]
    kept = database.with_suffix(f".replaced-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
    for ending in found:
        Path(f"{database}{ending}").rename(f"{kept}{ending}")
    return kept if found else None
