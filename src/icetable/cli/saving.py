"""The file that `--save` keeps up to date."""

from pathlib import Path

from icetable.core.errors import Error
from icetable.core.record import write_record
from icetable.core.state import State


class RecordFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_file() and path.stat().st_size > 0:
            raise Error(f"{path} exists already: give --save a new name, or remove that file")

    def write(self, state: State, names: list[str]) -> None:
        """Whole or not at all, so that a crash loses nothing."""
        target = self.path.resolve()
        # Replacing would destroy a device or a pipe.
        is_special = target.exists() and not target.is_file()
        draft = target if is_special else target.with_name(f".{target.name}.part")
        try:
            draft.write_text(write_record(state, names), encoding="utf-8")
            if not is_special:
                draft.replace(target)
        except OSError as error:
            raise Error(f"cannot write {self.path}: {error.strerror}") from None
