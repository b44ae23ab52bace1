"""Text as people save it: in any usual encoding, with any line ends."""

import codecs
import re
from pathlib import Path

from icetable.core.errors import RecordError

LARGEST_BYTES = 5_000_000

MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_file(path: Path) -> bytes:
    """A file's bytes, but no more than it takes to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise RecordError(f"cannot be read: {error.strerror}") from None


def lines_of(content: str | bytes) -> list[str]:
    if not isinstance(content, str | bytes):
        raise RecordError(f"a record is text or bytes, not {type(content).__name__}")
    size = len(content.encode(errors="replace") if isinstance(content, str) else content)
    if size > LARGEST_BYTES:
        raise RecordError("it is over 5 MB, which is too large for a record")
    text = content if isinstance(content, str) else decoded(content)
    if "\0" in text:
        raise RecordError("it is not a text file: save the record as plain text")
    # Old editors end a file with Ctrl-Z, and joined files have a byte order mark inside.
    text = text.removesuffix("\x1a").replace("\ufeff", "")
    return re.split(r"\r*\n|[\r\x85\u2028\u2029]", text)


def decoded(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def encoding_of(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16: a record is mostly ASCII, so about every other byte is zero.
    if data.count(0) < len(data) / 4:
        return "utf-8"
    return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
