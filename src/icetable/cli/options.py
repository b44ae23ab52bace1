"""Options as the command line gives them."""

from icetable.core.errors import SetupError
from icetable.core.options import key_of
from icetable.core.text.words import quoted


def read_options(
    pairs: list[str], flag: str = "--option", example: str = "players=3"
) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise SetupError(f"{flag} takes KEY=VALUE, such as {example}, not {quoted(pair)}")
        if key_of(key) in options:
            raise SetupError(f"{flag} {quoted(key)} is given twice: keep one of them")
        options[key_of(key)] = value
    return options
