"""Small helpers for the sentences that people read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

LONGEST_QUOTE = 60  # characters
UNPRINTABLE = ("Cc", "Cs")  # control characters, and halves of a surrogate pair
ALIKE = 0.6  # how like a word another must be, to be offered in its place


def seat_name(seat: int) -> str:
    """A seat's name where its player's is not known."""
    return f"Seat {seat + 1}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """As in "red, green and blue"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """As in "1 coin" and "2 coins"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def quoted(value: object) -> str:
    """A user's input inside a message: short, on one line, and with no control characters."""
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")


def one_line(text: str) -> str:
    """The text with each run of spaces, line breaks and control characters as one space."""
    shown = (" " if unicodedata.category(c) in UNPRINTABLE else c for c in text)
    return " ".join("".join(shown).split())


def normalized(text: str) -> str:
    """Typed text in the form that the notation uses: lower case and single spaces."""
    if not text.isascii():
        shown = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
        text = "".join(shown)
    return re.sub(r" ?/ ?", "/", " ".join(text.lower().split()))


def alphanumeric(name: str) -> str:
    return "".join(filter(str.isalnum, normalized(name)))


def nearest(text: str, candidates: Iterable[str], likeness: float = 0.0) -> str | None:
    """The first of the candidates that are most like the text, if at least so alike (0 to 1)."""
    matcher = SequenceMatcher(b=text[:LONGEST_QUOTE])

    def alike(candidate: str) -> float:
        matcher.set_seq1(candidate)
        return matcher.ratio()

    best = max(candidates, key=alike, default=None)
    return best if best is not None and alike(best) >= likeness else None


def unknown(noun: str, typed: str, known: Sequence[str]) -> str:
    """Refuse a name, with the one that was probably meant and all that there are."""
    meant = nearest(normalized(typed), known, ALIKE)
    guess = f"did you mean {meant!r}? The" if meant else "the"
    return f"unknown {noun} {quoted(typed)}: {guess} {noun}s are {listed(known)}"
