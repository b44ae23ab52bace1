"""Mistakes in a game's definition that would otherwise show late, or never."""

import re
from collections.abc import Sequence
from typing import get_origin

from icetable.compiled.position import P, Position, declared
from icetable.core.errors import SetupError
from icetable.core.mistakes import explained
from icetable.core.notation import LONGEST_STEP, Notation
from icetable.core.options import Number, Option, resolve
from icetable.core.rules.compiled_rules import Rules
from icetable.core.text.words import normalized, quoted

# What a record would take for its own punctuation, for a turn's number or for a resignation.
RESERVED = re.compile(r"[;:#]|^\d+ ?[.)]|^resign \d+$|^$")


def check_options(options: Sequence[Option]) -> None:
    if not (options and isinstance(options[0], Number) and options[0].key == "players"):
        raise SetupError("a game's first option must be players_option(least, most)")


def check_position(rules: Rules[P], options: Sequence[Option]) -> None:
    kind = rules.position
    if not issubclass(kind, Position):
        raise SetupError(f"{kind.__name__} must be a subclass of Position")
    for name, base, shape, _ in declared(kind):
        is_number = isinstance(base, type) and issubclass(base, int)
        if not (get_origin(base) is list if shape else is_number):
            raise SetupError(
                f"{kind.__name__}.{name} must be an int, a bool, an IntEnum, "
                "or a list with its size, as in Annotated[Ints, 4]"
            )
    position, values = rules.layout.blank(), resolve(options, {})
    fields, position.players = set(vars(position)), values.pop("players")
    explained(rules.set_up)(position, **values)
    for name in vars(position).keys() - fields:
        raise SetupError(f"set_up sets {name}, which is not a field of {kind.__name__}")


def check_notation(notation: Notation) -> None:
    for move in notation.moves():
        text = notation.write(move)
        if text != normalized(text) and (text.isascii() or text != text.lower()):
            raise SetupError(f"spell the step {quoted(text)} as {quoted(normalized(text))}")
        if RESERVED.search(normalized(text)) or len(text) > LONGEST_STEP:
            raise SetupError(f"a record cannot hold the step {quoted(text)}: spell it otherwise")
        if notation.read(text) != move:
            raise SetupError(f"two moves are both spelt {quoted(text)}")
