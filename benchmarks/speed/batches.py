"""`Batch.step` under random play. Choosing the actions is never timed."""

import time
from collections.abc import Callable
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


def thread_races() -> list[Race]:
    def on(threads: int, game: str) -> Runner:
        return stepper(game, LARGE_SIZE, threads, time.perf_counter)

    return [
        Race(f"{title(game)}, 102,400 on two threads", on(2, game), "one thread", on(1, game))
        for game in ("icedice", "snowman")
    ]


def report_sizes(rounds: int) -> None:
    sizes = SIZE, 10 * SIZE, LARGE_SIZE
    print(f"| ns for a game's step | {' | '.join(f'{size:,}' for size in sizes)} |\n{'|---' * 4}|")
    for game in ("connect_four", *GAMES):
        rates = rates_in_turns([stepper(game, size) for size in sizes], rounds)
        print(f"| {title(game)} | {' | '.join(f'{1e9 / median(each):.0f}' for each in rates)} |")
    print(flush=True)
