"""The schema of a game's options. It drives validation, records, the command line and the form."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from typing import Any, ClassVar, Generic, TypeAlias

from typing_extensions import TypeVar

from icetable.core.errors import SetupError
from icetable.core.text.words import as_text, counted, listed, normalized, quoted, unknown

# Its type depends on its key, in a schema that only the game knows. `resolve` checks it.
OptionValue: TypeAlias = Any
T = TypeVar("T", default=OptionValue)
Values: TypeAlias = Mapping[str, OptionValue]

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")


@dataclass(frozen=True)
class Option(ABC, Generic[T]):
    """One option. Its default and its checks may depend on the options listed before it."""

    longest: ClassVar[int] = 200
    """The most characters that its text may have."""

    key: str
    label: str
    _: KW_ONLY
    default: T | Callable[[Values], T]
    help: str = ""
    least_players: int = 1
    """With fewer it changes nothing, and the form leaves it out."""
    needs_a_page: bool = False
    """The terminal has no way to honour it."""
    is_house_rule: bool = False
    """Its default is the rulebook's. The form folds it away, and a table announces any other."""

    @abstractmethod
    def read(self, text: str, earlier: Values) -> T:
        """The value that normalized text stands for."""

    def normalize(self, text: str) -> str:
        return normalized(text)

    def write(self, value: T) -> str:
        return str(value).lower()

    def default_for(self, earlier: Values) -> T:
        return self.default(earlier) if callable(self.default) else self.default

    def refusal(self, wanted: str, text: str) -> SetupError:
        return SetupError(f"{self.key} must be {wanted}, not {quoted(text)}")


@dataclass(frozen=True, kw_only=True)
class Number(Option[int]):
    least: int
    most: int
    cap: bool = False
    """It exists to make bots' games finite. With a person at the table it is at its largest."""

    def read(self, text: str, earlier: Values) -> int:
        digits = re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text)
        if re.fullmatch(r"[0-9]{1,18}", digits) and self.least <= int(digits) <= self.most:
            return int(digits)
        if self.least == self.most:
            raise self.refusal(str(self.least), text)
        raise self.refusal(f"a whole number from {self.least:,} to {self.most:,}", text)


@dataclass(frozen=True, kw_only=True)
class Flag(Option[bool]):
    def read(self, text: str, earlier: Values) -> bool:
        if text not in YES + NO:
            raise self.refusal("true or false", text)
        return text in YES


@dataclass(frozen=True, kw_only=True)
class PerSeat(Option[tuple[str, ...]]):
    """One word for each seat, separated by commas. It moves with its player in a shuffle."""

    def words(self, text: str, earlier: Values) -> tuple[str, ...]:
        words = tuple(re.findall(r"[^,\s]+", text))
        if len(words) != earlier["players"]:
            raise SetupError(
                f"{self.key} must list exactly one for each seat: the game has "
                f"{counted(earlier['players'], 'player')}, and {quoted(text)} lists {len(words)}"
            )
        return words

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True, kw_only=True)
class Sides(PerSeat):
    """Each seat takes a different one of the choices, which are given with their labels."""

    choices: Mapping[str, str]

    def read(self, text: str, earlier: Values) -> tuple[str, ...]:
        words = self.words(text, earlier)
        for word in words:
            if word not in self.choices:
                raise self.refusal(f"among {listed(self.choices)}", word)
        if len(set(words)) < len(words):
            raise self.refusal("all different", text)
        return words


@dataclass(frozen=True, kw_only=True)
class Tallies(PerSeat):
    """Nothing, or for each seat a few counts, as in "2-1-0". Parts have a label and a limit."""

    parts: Mapping[str, int]

    def read(self, text: str, earlier: Values) -> tuple[str, ...]:
        if text in ("", "none"):
            return ()
        return tuple(map(self.tally, self.words(re.sub(" ?- ?", "-", text), earlier)))

    def tally(self, word: str) -> str:
        limits = list(self.parts.values())
        if not re.fullmatch("-".join(["[0-9]{1,9}"] * len(limits)), word):
            raise self.refusal(f"like {'-'.join('1' * len(limits))} for each seat", word)
        counts = list(map(int, word.split("-")))
        if not any(counts):
            parts, label = listed([part.lower() for part in self.parts], "or"), self.label.lower()
            raise SetupError(f"each player's {label} needs more than 0 {parts}")
        if any(map(int.__gt__, counts, limits)):
            raise self.refusal(f"at most {text_of(limits, '-')}", word)
        return text_of(counts, "-")


@dataclass(frozen=True, kw_only=True)
class Document(Option[T]):
    """A bundled document by its name, or the whole text of another, such as a board."""

    longest = 50_000

    parse: Callable[[str], T]
    """Never takes the text for a path: it may come from a record or a browser."""
    load: Callable[[str], T]
    """Also takes a path, for the Python calls and the command line."""
    text: Callable[[T], str]

    def normalize(self, text: str) -> str:
        return text

    def read(self, text: str, earlier: Values) -> T:
        return self.parse(text)

    def write(self, value: T) -> str:
        return self.text(value)


def players_option(least: int, most: int) -> Number:
    return Number("players", "Players", default=least, least=least, most=most)


def house_flag(key: str, label: str, help: str, *, default: bool) -> Flag:
    return Flag(key, label, help=help, default=default, is_house_rule=True)


def house_number(key: str, label: str, help: str, *, default: int, least: int, most: int) -> Number:
    return Number(
        key, label, help=help, default=default, least=least, most=most, is_house_rule=True
    )


def max_turns_option(default: int) -> Number:
    return Number(
        "max_turns",
        "Turns before a draw",
        help="The turns of all players together. It keeps games between bots finite.",
        default=default,
        least=1,
        most=10_000,
        cap=True,
    )


# A setting for games in which remembering is part of the skill. Without it, a secret is shown once.
MEMORY_AID = Flag(
    "memory_aid",
    "Memory aid",
    help="Keeps the secrets that you have seen on show, and who has looked where.",
    default=lambda table: table["bots"] > 0,
)


class OptionError(SetupError):
    """A refused option, with its key as it was given."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


def whole_number(name: str, value: object, most: int) -> int:
    """A count that a user gave, checked."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        given = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
        raise SetupError(f"{name} must be a whole number from 1 to {most:,}, not {given}")
    return int(value)


def key_of(typed: str) -> str:
    """A key as people type it: "Max turns" is `max_turns`, and "colours" is `colors`."""
    return re.sub(r"[ -]", "_", normalized(typed[: Option.longest])).replace("colour", "color")


def resolve(schema: Sequence[Option], given: Values, **facts: object) -> dict[str, OptionValue]:
    """Every option's value, checked. Those that are given may be values or their text."""
    keys = [option.key for option in schema]
    texts: dict[str, str] = {}
    for typed, value in given.items():
        key = key_of(typed)
        if key not in keys:
            raise OptionError(unknown("key", typed, keys), typed)
        if key in texts:
            raise OptionError(f"{key} is given twice", typed)
        if value is not None:
            texts[key] = checked_text(schema[keys.index(key)], value)
    values: dict[str, OptionValue] = {}
    for option in schema:
        text = texts.get(option.key)
        try:
            value = (
                option.default_for(facts | values) if text is None else option.read(text, values)
            )
        except SetupError as error:
            raise OptionError(str(error), option.key) from None
        values[option.key] = value
    return values


def checked_text(option: Option, value: object) -> str:
    if len(text := text_of(value)) > option.longest:
        raise OptionError(f"{option.key} has at most {option.longest:,} characters", option.key)
    return option.normalize(text)


def with_files_read(schema: Sequence[Option], given: Values) -> Values:
    """The given options, with each document's path replaced by the document."""
    documents = {option.key: option for option in schema if isinstance(option, Document)}
    return {
        key: document.write(document.load(checked_text(document, value)))
        if (document := documents.get(key_of(key))) and value is not None
        else value
        for key, value in given.items()
    }


def written(schema: Sequence[Option], values: Values) -> dict[str, str]:
    """The values as text that `resolve` reads back.

    Options with nothing in them are left out. So are house rules that are not in use, and so a
    new one changes no record.
    """
    texts = {
        option.key: option.write(values[option.key])
        for option in schema
        if not option.is_house_rule or values[option.key] != option.default_for(values)
    }
    return {key: text for key, text in texts.items() if text}


def uncapped(schema: Sequence[Option]) -> dict[str, int]:
    """The values for a game with a person in it."""
    return {o.key: o.most for o in schema if isinstance(o, Number) and o.cap}


def text_of(value: object, joiners: str = ",-") -> str:
    """Lists as they are typed: `[(1, 1, 1), (2, 1, 0)]` is "1-1-1,2-1-0"."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes) and joiners:
        return joiners[0].join(text_of(item, joiners[1:]) for item in value)
    return as_text(value)
