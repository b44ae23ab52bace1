"""The files of a data folder, which one server at a time can use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from icetable.server.storage.database import StoreError
from icetable.server.tokens import new_token

HOST, USUAL_PORT = "127.0.0.1", 4230
OWNER_ONLY = 0o600


def local_address(port: int) -> str:
    return f"http://{HOST}:{port}/"


class FolderInUse(StoreError):
    """A server is running on it."""


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "tables.sqlite"

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock = FileLock(self.path / "server.lock", blocking=False, thread_local=False)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise FolderInUse(f"another icetable is serving from {self.path}") from None
        except OSError as error:
            cause = f"cannot use {self.path} ({error.strerror})"
            raise StoreError(f"{cause}: pass another --data DIR") from None
        try:
            yield
        finally:
            lock.release()

    def existing_database(self) -> Path:
        if not self.database.is_file():
            raise StoreError(f"there are no games in {self.path}: give their folder as --data DIR")
        return self.database

    def last_port(self) -> int | None:
        """At which a server last listened."""
        port = self._read("port")
        return int(port) if port.isdecimal() else None

    def set_port(self, port: int) -> None:
        if port != self.last_port():
            self._write("port", str(port))

    def last_backup(self) -> str:
        """Its time, or nothing."""
        return self._read("last-backup")

    def note_backup(self) -> None:
        self._write("last-backup", datetime.now(UTC).isoformat(timespec="seconds"))

    def owners_link(self, port: int) -> str:
        return f"{local_address(port)}#owner/{self.owner_key()}"

    def owner_key(self) -> str:
        """It is made at first need, and read each time, so that replacing it takes hold at once."""
        return self._read("owner-key") or self.replace_owner_key()

    def replace_owner_key(self) -> str:
        self._write("owner-key", key := new_token())
        return key

    def _read(self, name: str) -> str:
        try:
            return (self.path / name).read_text(encoding="ascii", errors="replace").strip()
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise StoreError(f"cannot read {self.path / name}: {error.strerror}") from None

    def _write(self, name: str, text: str) -> None:
        draft = self.path / f".{name}.part"
        try:
            draft.touch(OWNER_ONLY)
            draft.write_text(f"{text}\n", encoding="ascii")
            draft.replace(self.path / name)
        except OSError as error:
            cause = f"cannot write in {self.path} ({error.strerror})"
            raise StoreError(f"{cause}: the games are intact, so mend that and try again") from None
