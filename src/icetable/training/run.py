"""One run of `icetable train`: its checks, its files, what it shows, and Ctrl-C."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from importlib.metadata import entry_points
from math import inf
from numbers import Real
from pathlib import Path
from threading import Event
from typing import Final

import numpy as np
from filelock import FileLock, Timeout

from icetable.core.atomic_files import write_whole
from icetable.core.errors import Error, SetupError
from icetable.core.extras import require
from icetable.core.options import Values, whole_number, with_files_read, written
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.core.text.words import counted, listed, quoted
from icetable.lab.job import BOT_SEED_BITS, Workload, derive_seed
from icetable.lab.planning import source_of
from icetable.lab.run.pools import Pool, Workers
from icetable.lab.run.progress import progress_bar, say
from icetable.lab.run.versions import code_version, digest_of
from icetable.lab.run.worker import Setup
from icetable.training.checkpoint import Checkpoint
from icetable.training.recipe import Recipe
from icetable.training.recipes.guided_mcts import GuidedMctsRecipe

require("torch", "train")
require("scipy", "train")

from icetable.training.trainer import Budget, Trainer  # noqa: E402

ENTRY_POINT_GROUP: Final = "icetable.recipes"
MOST_ROUNDS: Final = 10**7
MOST_MINUTES: Final = 10**6
SAVE_SECONDS: Final = 120  # at most between two checkpoints
PERCENT: Final = 100


def recipe_for(name: str, options: Values) -> Recipe:
    game = load_game(name)
    start = State(game, with_files_read(game.options, options))
    kinds = [entry.load() for entry in entry_points(group=ENTRY_POINT_GROUP, name=game.name)]
    recipe: Recipe = [*kinds, GuidedMctsRecipe][0](game, written(game.options, start.options))
    return recipe


def budget_for(recipe: Recipe, rounds: int | None, minutes: float | None) -> Budget:
    if minutes is not None and not (isinstance(minutes, Real) and 0 < minutes <= MOST_MINUTES):
        raise SetupError(f"minutes must be above 0 and at most {MOST_MINUTES:,}, not {minutes:g}")
    if rounds is not None:
        return Budget(whole_number("rounds", rounds, MOST_ROUNDS), 60 * (minutes or inf))
    return Budget(seconds=60 * minutes) if minutes else Budget(recipe.rounds)


def train(recipe: Recipe, out: Path, seed: int, budget: Budget, workers: Workers) -> None:
    """Write a model, or go on with one that was stopped. It must run on the main thread."""
    workers.check()
    workload = Workload(recipe.game.name, source_of(recipe.game))
    setup = Setup(workload, code_version(workload), import_seconds=inf)
    try:
        with sole_use_of(out) as saved:
            trainer = Trainer(recipe, seed, budget, starting_point(recipe, seed, out, saved))
            with closing(workers.start(setup, recipe.parts)) as pool:
                follow(trainer, pool, out, saved)
            save(trainer, out, saved)
            say(f"A larger budget can go on from {saved}. Playing does not need that file.")
    except OSError as error:
        raise Error(f"cannot write {quoted(str(out))}: {error.strerror or error}") from error


@contextmanager
def sole_use_of(out: Path) -> Iterator[Path]:
    """Gives the checkpoint's path."""
    if out.is_dir() or not out.parent.is_dir():
        raise SetupError(f"--out needs a file in a folder that exists, not {quoted(str(out))}")
    lock = out.with_name(f".{out.name}.lock")
    try:
        with FileLock(lock, blocking=False):
            try:
                yield out.with_name(f"{out.name}.checkpoint")
            finally:
                lock.unlink(missing_ok=True)
    except Timeout:
        raise SetupError(f"another training is writing {out}") from None


def starting_point(recipe: Recipe, seed: int, out: Path, saved: Path) -> Checkpoint:
    model = recipe.first_model(np.random.default_rng(derive_seed(BOT_SEED_BITS, seed)))
    sizes = "-".join(map(str, recipe.design.sizes))
    learning = {"seed": str(seed), "encoding": model.encoding, "network": sizes}
    done = Checkpoint(
        {"game": model.game} | recipe.options | learning, 0, 0.0, model, model, [], []
    )
    if saved.exists():
        done = done.resumed_from(saved)
    if out.exists() and not is_its_own(done, out):
        raise SetupError(f"{out} exists already: give --out another file, or delete it")
    if done.rounds:
        say(f"Resuming after {counted(done.rounds, 'round')}.")
    else:
        options = " ".join(f"{key}={value}" for key, value in recipe.options.items())
        say(f"Training a {sizes} network for {model.game}, with {options}.")
    return done


def is_its_own(done: Checkpoint, out: Path) -> bool:
    return done.rounds > 0 and (
        digest_of(out) == done.replaced or out.read_bytes() == done.model.to_bytes()
    )


def save(trainer: Trainer, out: Path, saved: Path) -> None:
    replace(trainer.checkpoint, replaced=digest_of(out)).save(saved)
    write_whole(out, trainer.model.to_bytes())


def follow(trainer: Trainer, pool: Pool, out: Path, saved: Path) -> None:
    """Run the rounds, and report and save them."""
    samples, saved_at = 0, time.monotonic()
    with interruption() as is_interrupted, progress_bar(0, PERCENT, True, "% done") as show:
        for done in trainer.rounds(pool):
            samples += done.samples
            if done.ends_a_stage or is_interrupted() or time.monotonic() > saved_at + SAVE_SECONDS:
                save(trainer, out, saved)
                saved_at = time.monotonic()
                if is_interrupted() and done.progress < 1:
                    say(f"Stopped. {out} can play already, and the same command goes on from here.")
                    raise KeyboardInterrupt
            if done.ends_a_stage:
                results = listed([wait() for wait in trainer.start_trials(pool)])
                spent = timedelta(seconds=round(trainer.checkpoint.seconds))
                say(
                    f"Round {trainer.checkpoint.rounds:,}, {spent}: {samples:,} new samples, "
                    f"loss {done.loss:.4f}, {results}"
                )
                samples = 0
            show(int(PERCENT * done.progress))


@contextmanager
def interruption() -> Iterator[Callable[[], bool]]:
    """The first Ctrl-C is only noted. A second one interrupts as usual."""
    noted = Event()

    def note(*_: object) -> None:
        noted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        say("Stopping after this round. Ctrl-C again stops at once, back at the last save.")

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield noted.is_set
    finally:
        signal.signal(signal.SIGINT, usual)
