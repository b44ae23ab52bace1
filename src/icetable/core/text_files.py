"""Text as people save and paste it: in any usual encoding, with any line ends, out of a chat."""

import re
from pathlib import Path
from typing import Final

from icetable.core.errors import RecordError

LARGEST_BYTES: Final = 5_000_000
MOST_LINES: Final = 400_000
ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MOST_CHAOS: Final = 10.0  # charset-normalizer's measure, by which pasted text can look like noise
LINE_END: Final = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")

# A Markdown code fence at the start of a line, with the language that it may name, or at the end.
FENCE: Final = re.compile(r"^(?:```|~~~)[`~]*+(?:[\w-]*+\s*+$)?|```(?=\s*+$)")
# Bold type or inline code, round the start of a line.
EMPHASIS: Final = re.compile(r"^(\*\*|`)([^`*]++)\1")
# Before a line: the marks of a quotation, bullets, and spaces, seen or unseen.
MARGIN: Final = re.compile(
    r"(?:[\s>\u200b-\u200f\u202a-\u202e\u2060-\u2069\u00ad]"
    r"|[\u00b7\u2022\u2023\u2043\u2219\u25aa\u25a0\u25cb\u25cf\u25e6\uf0a7\uf0b7]"
    r"|[-*+\u2013\u2014](?!\S))*+"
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
    head = content[: LARGEST_BYTES + 1]
    if len(head.encode(errors="replace") if isinstance(head, str) else head) > LARGEST_BYTES:
        raise RecordError("it is over 5 MB, which is too large for a record")
    text = content if isinstance(content, str) else decoded(content)
    if text is None or "\0" in text:
        raise RecordError("it is not a text file: save the record as plain text")
    # Old editors end a file with Ctrl-Z, and joined files have a byte order mark inside.
    lines = LINE_END.split(text.removesuffix("\x1a").replace("\ufeff", ""), MOST_LINES)
    if len(lines) > MOST_LINES:
        raise RecordError(f"it has over {MOST_LINES:,} lines, which is too many for a record")
    return lines


def decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # slow to import, and most runs read no file

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=MOST_CHAOS)
    # By looks alone, valid UTF-8 with a few minus signs or a Cyrillic name can lose to cp1252.
    best = min(readings, key=lambda each: each.encoding != "utf_8" or b"\0" in data, default=None)
    return None if best is None else str(best)


def without_markup(line: str) -> tuple[str, int]:
    """The line without quotation marks, bullets and code fences, and how many fences it had."""
    margin = MARGIN.match(line)
    return FENCE.subn("", EMPHASIS.sub(r"\2", line[margin.end() if margin else 0 :]))
