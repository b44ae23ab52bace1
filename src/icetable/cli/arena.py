"""`icetable arena`."""

from typing import Annotated

import typer

from icetable.cli import runs


def arena(
    game: runs.GameName,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...",
            help="random, easy, medium, hard, level1 to level8, mcts:N, model:FILE, "
            "or an agent of your own: module:factory or exec:COMMAND.",
        ),
    ],
    option: runs.Options = None,
    games: Annotated[
        int, typer.Option(metavar="N", help="In all, rounded up to give each bot every seat.")
    ] = 200,
    seed: runs.Seed = 0,
    move_seconds: runs.MoveSeconds = 10,
    as_json: runs.AsJson = False,
    records: runs.Records = False,
    out: runs.Out = None,
    workers: runs.Workers = None,
    cluster: runs.Cluster = None,
) -> None:
    """Run a tournament between bots."""
    from icetable import lab
    from icetable.cli.options import read_options

    result = lab.arena(
        game,
        bots,
        options=read_options(option or []),
        games=games,
        seed=seed,
        move_seconds=move_seconds,
        records=records,
        out=out,
        workers=workers,
        cluster=cluster,
    )
    runs.show(result, as_json)
