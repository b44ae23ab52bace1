"""`Batch.step` under random play. Choosing the actions is never timed."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import numpy as np

from benchmarks.speed.timing import Race, Runner, rates_in_turns
from icetable.core.registry import load_game
from icetable.envs import Batch
from icetable.envs.rl.vector_env import random_actions

GAMES = ("icedice", "snowman", "blackice", "icepack")
SIZE = 1_024
LARGE_SIZE = 102_400
SETTLING_STEPS = 40  # so that the games are no longer all in their opening


def stepper(
    game: str, size: int, threads: int = 1, clock: Callable[[], float] = time.process_time
) -> Runner:
    """At the game's fullest table."""
    batch = Batch(game, size, seed=0, threads=threads, players=load_game(game).seats[-1])
    random = np.random.default_rng(0)

    def step() -> tuple[int, float]:
        actions = random_actions(batch.masks, random)
        began = clock()
        batch.step(actions)
        return size, clock() - began

    for _ in range(SETTLING_STEPS):
        step()
    return step


def title(game: str) -> str:
    return load_game(game).about.title


def side_by_side(game: str) -> Runner:
    """Two batches that share nothing, each on a thread: all that the machine's two cores give."""
    players, random = load_game(game).seats[-1], np.random.default_rng(0)
    pair = [Batch(game, LARGE_SIZE, seed, threads=1, players=players) for seed in range(2)]
    pool = ThreadPoolExecutor(2)

    def step() -> tuple[int, float]:
        actions = [random_actions(batch.masks, random) for batch in pair]
        began = time.perf_counter()
        list(pool.map(Batch.step, pair, actions))
        return 2 * LARGE_SIZE, time.perf_counter() - began

    for _ in range(SETTLING_STEPS):
        step()
    return step


def thread_races() -> Iterator[Race]:
    for game in ("icedice", "snowman"):
        one, two = (stepper(game, LARGE_SIZE, threads, time.perf_counter) for threads in (1, 2))
        yield Race(f"{title(game)}, 102,400 on two threads", two, "one thread", one)
        yield Race(f"{title(game)}, two separate batches", side_by_side(game), "one thread", one)


def report_sizes(rounds: int) -> None:
    sizes = SIZE, 10 * SIZE, LARGE_SIZE
    print(f"| ns for a game's step | {' | '.join(f'{size:,}' for size in sizes)} |\n{'|---' * 4}|")
    for game in ("connect_four", *GAMES):
        rates = rates_in_turns([stepper(game, size) for size in sizes], rounds)
        print(f"| {title(game)} | {' | '.join(f'{1e9 / median(each):.0f}' for each in rates)} |")
    print(flush=True)
