"""`icetable balance`."""

from typing import Annotated

import typer

from icetable.cli import runs


def balance(
    game: Annotated[
        list[str],
        typer.Argument(metavar="GAME...", help="Such as icedice. Several are set side by side."),
    ],
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OPTION=A,B",
            help="Set variants side by side. Values for each seat are separated by a slash, as in "
            "suits=suns,arms/arms,suns. Repeatable.",
        ),
    ] = None,
    bot: Annotated[
        str, typer.Option(metavar="WHO", help="The bot in every seat, named as for arena.")
    ] = "medium",
    against: Annotated[
        str | None,
        typer.Option(
            metavar="WHO",
            help="Its rival in the games that measure skill: by default, the next level down. "
            "With none, they are left out.",
        ),
    ] = None,
    option: runs.Options = None,
    depth: Annotated[
        int,
        typer.Option(
            metavar="N", help="Double a search so many times, and play each size against the last."
        ),
    ] = 0,
    games: Annotated[
        int, typer.Option(metavar="N", help="Of each variant, and as many against the rival.")
    ] = 200,
    seed: runs.Seed = 0,
    move_seconds: runs.MoveSeconds = 10,
    as_json: runs.AsJson = False,
    records: runs.Records = False,
    out: runs.Out = None,
    workers: runs.Workers = None,
    cluster: runs.Cluster = None,
) -> None:
    """Report on a game's fairness, length and luck."""
    from icetable import lab
    from icetable.cli.options import read_options

    result = lab.balance(
        game,
        bot=bot,
        against=against,
        vary=read_options(vary or [], flag="--vary", example="players=2,3"),
        options=read_options(option or []),
        depth=depth,
        games=games,
        seed=seed,
        move_seconds=move_seconds,
        records=records,
        out=out,
        workers=workers,
        cluster=cluster,
    )
    runs.show(result, as_json)
