"""The lines of a record, as keys with values or as steps, whatever was typed round them."""

import re
from base64 import b32decode, b32encode
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from icetable.core.notation import LONGEST_STEP, Notation
from icetable.core.options import Option, key_of
from icetable.core.rules.referee import Move
from icetable.core.text.words import normalized, plain
from icetable.core.text_files import lines_of, without_markup

TURN_NUMBER = re.compile(r"^[0-9]++ ?(?:\.++(?: \.++)?|\))")
STEP = re.compile(r"[^;\uff1b\s][^;\uff1b]*")
SEALED = re.compile(r"sealed ([a-z2-7=]{8,})", re.IGNORECASE)
COLON = re.compile("[:\uff1a]")
# Round a step, a key or a value: quotes, Markdown's emphasis and a sentence's punctuation.
WRAPPING = " \t\"'`*_.;\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb\u2026"


class Line(NamedTuple):
    number: int
    typed: str
    key: str | None
    rest: str
    """What follows the key and its colon, or else the whole line. It has no markup."""
    is_outside_fences: bool
    """The record is in a code fence, and this line is not: it may be the rest of a message."""

    @property
    def value(self) -> str:
        text = self.rest.partition("#")[0].strip()
        return (text if len(text) > Option.longest else plain(text)).strip(WRAPPING)

    def steps(self, notation: Notation[Move]) -> Iterator[str]:
        """A game's own spelling comes first, since it may look like a bullet or a quote."""
        typed = self.typed.partition("#")[0]
        if typed.partition(";")[0].strip() not in notation:
            typed = without_markup(typed)[0]
        for index, found in enumerate(STEP.finditer(typed)):
            if (step := found[0].rstrip()) in notation:
                yield step
                continue
            if len(step) <= LONGEST_STEP:
                step = normalized(step)
                step = step if index else TURN_NUMBER.sub("", step.lstrip(WRAPPING))
                step = step.strip() if step.strip() in notation else step.strip(WRAPPING)
            if step:
                yield from unsealed(step).split("; ")


def lines_in(text: str | bytes) -> Iterator[Line]:
    """Blank lines and comments are left out."""
    fences, is_fenced = 0, False
    for number, typed in enumerate(lines_of(text), start=1):
        bare, own_fences = without_markup(typed)
        is_outside = is_fenced and fences % 2 == 0 and not own_fences
        fences += own_fences
        key, *rest = COLON.split(bare, maxsplit=1)
        if rest and "#" not in key and len(key) <= Option.longest:
            key = key_of(TURN_NUMBER.sub("", plain(key)).strip(WRAPPING))
            is_fenced |= key == "game" and fences % 2 == 1
            yield Line(number, typed, key, rest[0], is_outside)
        elif (bare if own_fences else typed).partition("#")[0].strip():
            yield Line(number, typed, None, bare, is_outside)


def sealed(turn: str) -> str:
    """So that a glance at the file shows no secret. It is no lock: `replay` reads it."""
    return f"sealed {b32encode(turn.encode()).decode().lower()}"


def unsealed(text: str) -> str:
    if found := SEALED.fullmatch(text):
        with suppress(ValueError):
            return b32decode(found[1], casefold=True).decode()
    return text
