"""Small helpers for the sentences that people read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

LONGEST_QUOTE = 60  # characters
UNPRINTABLE = ("Cc", "Cs")  # control characters, and halves of a surrogate pair
ALIKE = 0.6  # the least similarity, from 0 to 1, for a "did you mean"
LARGEST_INT_BITS = 1_000  # Python refuses to write out a huge number

# What chats and word processors put for a typed character, or add unseen.
PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u2039\u203a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2044\u2215", "/")
    | dict.fromkeys("\u1160\u2800", " ")
    | dict.fromkeys([*map(chr, range(0xFE00, 0xFE10)), "\u034f", "\ufffc"], "")
)
# A spreadsheet that expects another separator takes no notice of our quotes.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t]))(?=[\s"]*[-=+@＝＋－＠])""")  # noqa: RUF001
# In short runs, because Unicode normalization is quadratic in a run of accents.
NON_ASCII_RUN = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,30}")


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


def as_text(value: object) -> str:
    is_huge = isinstance(value, int) and value.bit_length() > LARGEST_INT_BITS
    return "a huge number" if is_huge else str(value)


def quoted(value: object) -> str:
    """A user's input inside a message: short, on one line, and with no control characters."""
    text = as_text(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")


def kind_of(value: object) -> str:
    """As in "an int"."""
    name = type(value).__name__
    return f"{'an' if name[0] in 'AEIOaeio' or name == 'ndarray' else 'a'} {name}"


def one_line(text: str) -> str:
    """The text with each run of spaces, line breaks and control characters as one space."""
    shown = (" " if unicodedata.category(c) in UNPRINTABLE else c for c in text)
    return " ".join("".join(shown).split())


def as_cell(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run."""
    return FORMULA_START.sub("'", unicodedata.normalize("NFC", text))


def visible(text: str) -> str:
    """Without zero-width spaces, soft hyphens, direction marks and the like."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf")


def plain(text: str) -> str:
    """The text as it was typed, before any typography."""

    def plain_run(run: re.Match[str]) -> str:
        return unicodedata.normalize("NFKC", visible(run[0])).translate(PLAIN_CHARACTERS)

    return text if text.isascii() else NON_ASCII_RUN.sub(plain_run, text)


def normalized(text: str) -> str:
    """Typed text in the form that the notation uses: plain, lower case, with single spaces."""
    return " ".join(plain(text).lower().split()).replace(" /", "/").replace("/ ", "/")


def alphanumeric(name: str) -> str:
    return "".join(filter(str.isalnum, normalized(name)))


def nearest(text: str, candidates: Iterable[str], likeness: float = 0.0) -> str | None:
    """The first of the candidates that are most like the text, if at least so alike (0 to 1)."""
    matcher = SequenceMatcher(b=text[:LONGEST_QUOTE])
    best = None
    for candidate in candidates:
        matcher.set_seq1(candidate)
        ratios = matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio  # cheapest first
        if all(ratio() > likeness if best else ratio() >= likeness for ratio in ratios):
            best, likeness = candidate, matcher.ratio()
    return best


def unknown(noun: str, typed: str, known: Sequence[str]) -> str:
    """Refuse a name, with the one that was probably meant and all that there are."""
    meant = nearest(normalized(typed[:LONGEST_QUOTE]), known, ALIKE)
    guess = f"did you mean {meant!r}? The" if meant else "the"
    return f"unknown {noun} {quoted(typed)}: {guess} {noun}s are {listed(known)}"
