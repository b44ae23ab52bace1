"""`icetable compile`."""

import time
from typing import Annotated

import typer


def compile_games(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="GAME", help="By default, all of them.")
    ] = None,
) -> None:
    """Compile rules, bots and batches ahead of time, so that nothing waits on first use."""
    from icetable import envs
    from icetable.bots.precompile import precompile
    from icetable.compiled import cache
    from icetable.core.errors import Error
    from icetable.core.registry import game_names, load_game

    chosen = list(map(load_game, games or game_names()))
    if problem := cache.why_unwritable():
        raise Error(f"cannot write to {cache.root()} ({problem}): set ICETABLE_CACHE to a folder")
    for game in chosen:
        began = time.monotonic()
        print(f"{game.about.title}... ", end="", flush=True)
        precompile(game.name)
        if game.compiled_rules and game.rules.encoding:
            batch = envs.Batch(game.name, size=1)
            batch.step(batch.masks.argmax(axis=1))
        print(f"{time.monotonic() - began:.1f} s")
    print(f"The compiled code is in {cache.root()}.")
