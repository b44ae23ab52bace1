"""Writing a file whole or not at all."""

from pathlib import Path


def write_whole(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
