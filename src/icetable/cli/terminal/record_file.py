"""The file that `--save` keeps up to date."""

import os
from pathlib import Path

from icetable.core.errors import Error


class RecordFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_file() and path.stat().st_size > 0:
            raise Error(f"{path} exists already: give --save a new name, or remove that file")

    def write(self, record: str) -> None:
        """Whole or not at all, and through to the disk, so that no way of ending loses a move."""
        target = self.path.resolve()
        try:
            if target.exists() and not target.is_file():  # replacing would destroy a pipe
                target.write_text(record, encoding="utf-8")
                return
            draft = target.with_name(f".{target.name}.part")
            with draft.open("w", encoding="utf-8") as file:
                file.write(record)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise Error(f"cannot write {self.path}: {error.strerror}") from None
