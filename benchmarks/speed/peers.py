"""Speed beside C and other research kits: `python -m benchmarks.speed.peers [PART...]`.

It needs the extra `benchmark`. `docs/performance.md` has the method and the figures.
"""

import argparse
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from random import Random
from typing import Any

import pyspiel
from threadpoolctl import threadpool_limits

from benchmarks.speed import batches
from benchmarks.speed.c_peer import c_race
from benchmarks.speed.timing import Race, Runner, report, timed
from examples import connect_four
from icetable import envs
from icetable.authoring import register
from icetable.bots.search.mcts import Mcts
from icetable.bots.search.tree_search import UCT_EXPLORATION
from icetable.core.seeds import new_rng
from icetable.core.state import State

PARTS = ("batch", "search", "network", "python", "sizes", "threads")
PACKAGES = ("numba", "pgx", "mctx", "jax", "open_spiel", "pettingzoo")
SCRIPTED_GAMES = 100
TREE_MEGABYTES = 1_000  # more than OpenSpiel's tree ever needs here, so it never stops to prune


def scripted_games() -> list[list[int]]:
    """The columns of random games of Connect Four."""
    game, random, scripts = pyspiel.load_game("connect_four"), Random(0), []
    for _ in range(SCRIPTED_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        scripts.append(state.history())
    return scripts


def search_race(simulations: int) -> Race:
    """From the empty board, with UCB1, one random playout for each new node, and no solver."""
    state, search, rng = (
        State(connect_four.GAME, {}),
        Mcts(connect_four.RULES),
        new_rng(0),
    )
    game, playouts = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(
        game,
        playouts,
        UCT_EXPLORATION,
        simulations,
        TREE_MEGABYTES,
        solve=False,
        seed=0,
        verbose=False,
    )
    return Race(
        f"Connect Four, UCT, {simulations:,} simulations",
        lambda: timed(lambda: search.best(state, simulations, rng), simulations),
        "OpenSpiel's C++ `MCTSBot`",
        lambda: timed(lambda: bot.step(game.new_initial_state()), simulations),
    )


def through_pettingzoo(env: Any, scripts: list[list[int]]) -> Runner:
    def play() -> None:
        for script in scripts:
            env.reset()
            columns = iter(script)
            for _agent in env.agent_iter():
                _, _, terminated, truncated, _ = env.last()
                env.step(None if terminated or truncated else next(columns))

    return lambda: timed(play, sum(map(len, scripts)))


def through_openspiel(scripts: list[list[int]]) -> Runner:
    game = pyspiel.load_game("connect_four")

    def play() -> None:
        for script in scripts:
            state = game.new_initial_state()
            for column in script:
                state.observation_tensor()
                state.legal_actions()
                state.apply_action(column)

    return lambda: timed(play, sum(map(len, scripts)))


def report_batches(rounds: int) -> None:
    from benchmarks.speed.pgx_peer import pgx_races  # here, so that JAX starts on the one core

    report([c_race(), *pgx_races()], rounds)


def report_network(rounds: int) -> None:
    from benchmarks.speed.mctx_peer import Evaluator, mctx_race

    report([mctx_race(evaluate := Evaluator())], rounds)
    print(f"The network took {evaluate.seconds / evaluate.search_seconds:.0%} of our time.\n")


def races_from_python() -> Iterator[Race]:
    from pettingzoo.classic.connect_four import connect_four as theirs

    scripts = scripted_games()
    ours = through_pettingzoo(envs.pettingzoo_env("connect_four"), scripts)
    for name, env in (("env", theirs.env()), ("raw_env", theirs.raw_env())):
        peer = through_pettingzoo(env, scripts)
        yield Race("Connect Four through PettingZoo", ours, f"PettingZoo's `{name}()`", peer)
    for game in batches.GAMES:
        yield Race(
            f"{batches.title(game)}, batch of 1,024",
            batches.stepper(game, batches.SIZE),
            "OpenSpiel's Connect Four from Python",
            through_openspiel(scripts),
        )


@contextmanager
def on_one_core() -> Iterator[None]:
    """Else JAX's idle threads spin on other cores, and that would count against it."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def processor() -> str:
    with suppress(OSError, IndexError):
        return Path("/proc/cpuinfo").read_text().split("model name")[1].split("\n")[0].strip("\t: ")
    return platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}: all")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if not (parts := set(options.parts or PARTS)) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    register(connect_four.GAME)
    print(f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES), end="\n\n")
    with on_one_core(), threadpool_limits(1):
        if "batch" in parts:
            report_batches(options.rounds)
        if "search" in parts:
            report(list(map(search_race, (1_000, 10_000))), options.rounds)
        if "network" in parts:
            report_network(options.rounds)
        if "python" in parts:
            report(list(races_from_python()), options.rounds)
        if "sizes" in parts:
            batches.report_sizes(options.rounds)
    if "threads" in parts:
        report(list(batches.thread_races()), options.rounds)


if __name__ == "__main__":
    main()
