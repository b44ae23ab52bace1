"""One run of `icetable puzzles`: games go to the workers, and their finds are taken in order."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from typing import Final

import numpy as np

from icetable.analysis.puzzles.kind import Found
from icetable.analysis.puzzles.puzzle import Puzzle, as_file
from icetable.analysis.puzzles.registry import kind_for
from icetable.bots.strategies.registry import strategy_for
from icetable.core.atomic_files import write_whole
from icetable.core.errors import Error, SetupError
from icetable.core.game import AnyGame
from icetable.core.options import whole_number
from icetable.core.registry import load_game
from icetable.core.text.words import counted, quoted
from icetable.lab.job import BOT_SEED_BITS, Workload, derive_seed
from icetable.lab.planning import source_of
from icetable.lab.run.pools import Pool, Workers
from icetable.lab.run.progress import progress_bar, say
from icetable.lab.run.versions import code_version
from icetable.lab.run.worker import Setup

MOST_PUZZLES: Final = 10_000
MOST_BARREN_GAMES: Final = 300  # in a row, before it gives up
NEAR: Final = 2  # numbers of a position, besides its turn, in which a near copy differs


def is_near_copy(one: Found, other: Found) -> bool:
    is_near = len(one.position) and np.count_nonzero(one.position != other.position) <= NEAR + 1
    return one.worth == other.worth or bool(
        is_near and one.puzzle.solution == other.puzzle.solution
    )


def find_in_game(game: AnyGame, seed: int) -> Found | None:
    return kind_for(game.name).find(game, seed)


def finds(pool: Pool, game: AnyGame, seed: int) -> Iterator[Found | None]:
    """One for each game, so that the number of workers changes nothing."""
    calls = (
        pool.submit_call(partial(find_in_game, game, derive_seed(BOT_SEED_BITS, seed, number)))
        for number in count()
    )
    waiting = deque(next(calls) for _ in range(2 * pool.slots))
    for call in calls:
        waiting.append(call)
        yield waiting.popleft()()


def mine(name: str, out: Path, wanted: int, seed: int, workers: Workers) -> list[Puzzle]:
    """The file is written after each find, so Ctrl-C loses none."""
    game, wanted = load_game(name), whole_number("count", wanted, MOST_PUZZLES)
    workers.check()
    strategy_for(game.name)  # which says so, if the game has no bot
    if not out.parent.is_dir() or out.is_dir():
        raise SetupError(f"--out needs a file in a folder that exists, not {quoted(str(out))}")
    if out.exists() and out.stat().st_size:
        raise SetupError(f"{out} exists: give another name, or remove it")
    workload = Workload(game.name, source_of(game))
    setup = Setup(workload, code_version(workload), import_seconds=inf)
    kept, barren = list[Found](), 0
    with (
        closing(workers.start(setup, wanted)) as pool,
        progress_bar(0, wanted, True, f" of {wanted:,} puzzles") as show,
    ):
        for found in finds(pool, game, seed):
            barren += 1
            if found and not any(is_near_copy(found, each) for each in kept):
                kept, barren = [*kept, found], 0
                save(out, kept)
            show(len(kept))
            if len(kept) == wanted or barren == MOST_BARREN_GAMES:
                break
    if barren:
        cause = f"{MOST_BARREN_GAMES} games in a row had no new puzzle"
        if not kept:
            raise Error(f"{cause}: in {game.name}, no move was both clearly best and easy to miss")
        say(f"Stopped at {counted(len(kept), 'puzzle')}, as {cause}.")
    return [found.puzzle for found in kept]


def save(out: Path, kept: list[Found]) -> None:
    try:
        write_whole(out, as_file(found.puzzle for found in kept))
    except OSError as error:
        raise Error(f"cannot write {quoted(str(out))}: {error.strerror}") from None
