"""Compiled code on disk: one file for each key. Any trouble here only costs a compile."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Final
from uuid import uuid4

from filelock import FileLock
from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS: Final = 30 * 24 * 60 * 60
LONGEST_WAIT_SECONDS: Final = 30  # for another process, which may have been suspended
CHECKSUM_BYTES: Final = sha256().digest_size

_may_compile = ContextVar("may_compile", default=True)


class NotCached(BaseException):
    """Under `reading_only`. It is no Exception, so that nothing takes it for a game's fault."""


@contextmanager
def reading_only() -> Iterator[None]:
    """On this thread, raise NotCached where there would be compiling."""
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


def before_compiling() -> None:
    if not _may_compile.get():
        raise NotCached


@cache
def root() -> Path:
    return Path(os.environ.get("ICETABLE_CACHE") or user_cache_path("icetable"), "compiled")


def read(key: str) -> bytes | None:
    """None if the file is missing or damaged."""
    try:
        content = (root() / key).read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(root() / key)
    checksum, data = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
    return data if checksum == sha256(key.encode() + data).digest() else None


def write(key: str, data: bytes) -> None:
    temporary = root() / f"{uuid4().hex}.tmp"
    try:
        root().mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(sha256(key.encode() + data).digest() + data)
        temporary.replace(root() / key)
    except OSError:
        remove(temporary)
    prune_once()


def why_unwritable() -> str | None:
    try:
        root().mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=root()).close()
    except OSError as error:
        return error.strerror
    return None


@contextmanager
def writer_lock(key: str) -> Iterator[None]:
    """Wait for a process that is compiling the same code. It saves work, and guards nothing."""
    with ExitStack() as stack:
        with suppress(Exception):
            if not (root() / key).exists():
                before_compiling()
                root().mkdir(parents=True, exist_ok=True)
                lock = FileLock(root() / f"{key}.lock", is_singleton=True)
                lock.acquire(LONGEST_WAIT_SECONDS)
                stack.callback(release, lock)
        yield


def release(lock: FileLock) -> None:
    with suppress(OSError):
        lock.release()
    remove(Path(lock.lock_file))


@cache
def prune_once() -> None:
    with suppress(OSError):
        prune(root(), unused_since=time.time() - KEEP_UNUSED_SECONDS)


def prune(folder: Path, unused_since: float) -> None:
    for entry in folder.iterdir():
        if entry.stat().st_mtime < unused_since:
            remove(entry)


def remove(entry: Path) -> None:
    with suppress(OSError):
        if entry.is_dir():
            shutil.rmtree(entry)
        else:
            entry.unlink()
