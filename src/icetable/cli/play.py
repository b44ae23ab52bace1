"""`icetable play`."""

from pathlib import Path
from typing import Annotated

import typer

from icetable.core.errors import SetupError
from icetable.core.words import quoted


def play(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Such as icedice or snowman.")],
    seat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO",
            help="Once for each seat in turn: person, random, easy, medium or hard. "
            "By default, you and then medium bots.",
        ),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A game option, such as players=3. Repeatable."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Makes the dice and the bots repeat.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record in this new file.")
    ] = None,
) -> None:
    """Play a game in the terminal."""
    from icetable.cli.sitting import Sitting

    Sitting(game, seat or [], read_options(option or []), seed, save).run()


def read_options(pairs: list[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise SetupError(f"--option takes KEY=VALUE, such as players=3, not {quoted(pair)}")
        if key in options:
            raise SetupError(f"--option {quoted(key)} is given twice: keep one of them")
        options[key] = value
    return options
