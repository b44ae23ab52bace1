"""`icetable train`."""

from pathlib import Path
from typing import Annotated

import typer

from icetable.cli import runs


def train(
    game: runs.GameName,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", help="For the model. The same command resumes a training that stopped."
        ),
    ],
    option: runs.Options = None,
    rounds: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Of self-play. The default takes some minutes on two cores."
        ),
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(metavar="M", help="A budget of time, in place of rounds or as well."),
    ] = None,
    seed: runs.Seed = 0,
    workers: runs.Workers = None,
    cluster: runs.Cluster = None,
) -> None:
    """Learn a game by self-play. The bot model:FILE then plays it."""
    from icetable.cli.options import read_options
    from icetable.lab.run.pools import Workers
    from icetable.training import run

    recipe = run.recipe_for(game, read_options(option or []))
    budget = run.budget_for(recipe, rounds, minutes)
    run.train(recipe, out.expanduser(), seed, budget, Workers(workers, cluster))
    print(f"Wrote {out}. It plays as the bot model:{out}")
