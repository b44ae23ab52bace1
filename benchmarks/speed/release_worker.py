"""Does a piece of work for each line that names one, and prints its units and seconds.

It runs as a script under any release, so it uses only the public API.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache

import numpy as np

import icetable
from icetable import envs

SIZE = 1_024
SETTLING_STEPS = 40  # so that the games are no longer all in their opening
FLICKS = 200  # from two positions at a time
FLICK_GAME_STEPS = 150


def batch(game: str, players: str) -> Callable[[], tuple[int, float]]:
    games, random = envs.Batch(game, SIZE, 0, threads=1, players=players), np.random.default_rng(0)

    def step() -> tuple[int, float]:
        legal, ids = np.flatnonzero(games.masks), games.masks.shape[1]
        starts = np.searchsorted(legal, np.arange(SIZE + 1) * ids)
        actions = legal[starts[:-1] + random.integers(np.diff(starts))] % ids
        began = time.process_time()
        games.step(actions)
        return SIZE, time.process_time() - began

    for _ in range(SETTLING_STEPS):
        step()
    return step


def flicks() -> Callable[[], tuple[int, float]]:
    """Random ones, half of them slides and half with side, from a random game for four."""
    match, bot = icetable.Match("icecool", 0, players=4), icetable.new_bot("random", 0)
    random, states = np.random.default_rng(0), []
    for _ in range(FLICK_GAME_STEPS):
        if (move := bot.choose(match.state)).startswith("flick"):
            states.append(match.state.copy())
        match.play(move)

    def shoot() -> tuple[int, float]:
        controls = random.integers([0, 1, -100, -100], [3600, 101, 101, 101], (FLICKS, 4))
        controls[::2, 2], controls[:, 3] = 0, controls[:, 3].clip(0)
        starts = [states[index] for index in random.integers(len(states), size=2)]
        began = time.process_time()
        for state, some in zip(starts, np.split(controls, len(starts)), strict=True):
            envs.simulate_flicks(state, some, seed=0, threads=1)
        return FLICKS, time.process_time() - began

    return shoot


def review(file: str) -> Callable[[], tuple[int, float]]:
    """The whole command, by the wall clock."""

    def run() -> tuple[int, float]:
        began, command = time.perf_counter(), ["-P", "-m", "icetable", "review", file, "--json"]
        subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
        return 1, time.perf_counter() - began

    return run


@cache
def work_for(line: str) -> Callable[[], tuple[int, float]]:
    name, *arguments = line.rstrip("\n").split("\t")
    works: dict[str, Callable[..., Callable[[], tuple[int, float]]]] = {
        "batch": batch,
        "flicks": flicks,
        "review": review,
    }
    return works[name](*arguments)


if __name__ == "__main__":
    for line in sys.stdin:
        print(*work_for(line)(), flush=True)
