"""Compile a part of a game into the cache: `compile_process GAME PART`.

As each stage ends, it prints the share of them that is done.
"""

import os
import sys
from contextlib import suppress

from icetable.bots.precompile import stages_of
from icetable.core.errors import Error


def main(game: str, part: str) -> None:
    with suppress(Error, BrokenPipeError):  # the server meets the error itself, or has gone
        stages = stages_of(game, "bots" if part == "bots" else "rules")
        for done, stage in enumerate(stages, start=1):
            stage()
            os.write(sys.stdout.fileno(), f"\n{done / len(stages)}\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
