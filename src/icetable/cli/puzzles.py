"""`icetable puzzles`."""

from pathlib import Path
from typing import Annotated

import typer

from icetable.cli import runs
from icetable.core.text.words import counted


def puzzles(
    game: runs.GameName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new file, of JSON Lines.")],
    count: Annotated[int, typer.Option(metavar="N", help="How many to find.")] = 20,
    seed: runs.Seed = 0,
    workers: runs.Workers = None,
    cluster: runs.Cluster = None,
) -> None:
    """Find puzzles in games between bots. 'icetable serve --puzzles FILE' offers them."""
    from icetable.lab.puzzles import mine
    from icetable.lab.run.pools import Workers

    found = mine(game, out.expanduser(), count, seed, Workers(workers, cluster))
    print(f"Wrote {counted(len(found), 'puzzle')} to {out}.")
