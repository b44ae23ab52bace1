"""What a player reads: a template and its arguments, rendered for one reader.

    Message("{who} paid {price} {price:coin|coins}.", who=Mention(0), price=2)

| Argument | Field | Reads |
|---|---|---|
| `Mention` | `{who}`, `{who:'s}` | "Ann" and "Ann's", or to Ann "you" and "your" |
| `Mention` | `{who:has|have}` | The second form for "you" |
| A number | `{price:coin|coins}` | The first form for 1 |
| A list | `{names}`, `{names:or}` | "a, b and c", or "a, b or c" |
| A list | `{names:is|are}` | As its only item would choose, and otherwise the second form |
| `Message` | `{piece}` | A noun phrase, or a whole sentence |

A template is a whole sentence, so that it can be translated.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Final, NamedTuple, Self, TypeAlias

from typing_extensions import TypedDict

from icetable.core.text.words import seat_name

SEAT_IN_TEXT: Final = re.compile(r"\bSeat ([1-9])\b('s)?")
SENTENCE_ENDS: Final = (". ", "! ", "? ")


@dataclass(frozen=True, slots=True)
class Mention:
    """A seat, as an argument of a message."""

    seat: int


class Reader(NamedTuple):
    names: Sequence[str] = ()
    """By seat. Without them, seats are "Seat 1" and so on."""
    seat: int | None = None
    """The seat that is "you"."""

    def name_of(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else seat_name(seat)


class TextPart(TypedDict):
    text: str
    seat: int | None  # that this part names


Text: TypeAlias = list[TextPart]
ANYONE: Final = Reader()


class Message:
    __slots__ = ("arguments", "template")

    def __init__(self, template: str = "", /, **arguments: object) -> None:
        self.template, self.arguments = template, arguments

    @classmethod
    def verbatim(cls, text: str) -> Self:
        """Text in which nothing is a field or a seat."""
        return cls("{text}", text=text) if text else cls()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The sentence of a `text_game`, whose author names seats with `seat_name`."""
        seats = {f"seat{n}": Mention(int(n) - 1) for n, _ in SEAT_IN_TEXT.findall(text)}
        literal = text.replace("{", "{{").replace("}", "}}")
        return cls(SEAT_IN_TEXT.sub(r"{seat\1:\2}", literal), **seats)

    @classmethod
    def joined(cls, *sentences: "Message") -> Self:
        """Whole sentences, one after another. Empty ones are left out."""
        named = {f"sentence{n}": each for n, each in enumerate(sentences) if each}
        return cls(" ".join(f"{{{name}}}" for name in named), **named)

    def parts(self, reader: Reader = ANYONE) -> Text:
        """With each name in a part of its own."""
        parts: Text = []
        for text, seat in self._pieces(reader):
            if seat is None and parts and parts[-1]["seat"] is None:
                parts[-1]["text"] += text
            elif text:
                starts = not parts or parts[-1]["text"].endswith(SENTENCE_ENDS)
                is_pronoun = seat is not None and seat == reader.seat
                text = text.capitalize() if is_pronoun and starts else text
                parts.append({"text": text, "seat": seat})
        return parts

    def render(self, reader: Reader = ANYONE) -> str:
        return "".join(part["text"] for part in self.parts(reader))

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Message {self.render()!r}>"

    def __bool__(self) -> bool:
        return bool(self.template)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.template, self.arguments) == (other.template, other.arguments)

    def __hash__(self) -> int:
        return hash(self.template)

    def _pieces(self, reader: Reader) -> Iterator[tuple[str, int | None]]:
        for literal, name, spec in _fields(self.template):
            yield literal, None
            if name is not None:
                yield from _formatted(self.arguments[name], spec, reader)


@lru_cache(maxsize=2_048)
def _fields(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(template)]


def _formatted(value: object, spec: str, reader: Reader) -> Iterator[tuple[str, int | None]]:
    if "|" in spec:
        singular, plural = spec.split("|")
        yield singular if _is_singular(value, reader) else plural, None
    elif isinstance(value, Mention) and value.seat == reader.seat:
        yield "your" if spec else "you", value.seat
    elif isinstance(value, Mention):
        yield reader.name_of(value.seat) + spec, value.seat
    elif isinstance(value, Message):
        yield from value._pieces(reader)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            if index:
                yield ", " if index < len(value) - 1 else f" {spec or 'and'} ", None
            yield from _formatted(item, "", reader)
    else:
        yield format(value, spec), None


def _is_singular(value: object, reader: Reader) -> bool:
    match value:
        case Mention(seat):
            return seat != reader.seat
        case [only]:
            return not isinstance(only, Mention) or only.seat != reader.seat
        case _:
            return value == 1
