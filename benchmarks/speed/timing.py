"""Timing two ways of doing the same work, in turns, so that a busy machine slows both alike."""

import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple, TypeAlias

# Does a piece of work, and says how many units that was and how many seconds they took.
Runner: TypeAlias = Callable[[], tuple[int, float]]

ROUND_SECONDS = 0.2


class Race(NamedTuple):
    work: str
    ours: Runner
    peer: str
    theirs: Runner


def timed(work: Callable[[], object], units: int) -> tuple[int, float]:
    began = time.process_time()
    work()
    return units, time.process_time() - began


def rate_of(runner: Runner) -> float:
    """Units a second, over one round."""
    units, seconds = 0, 0.0
    while seconds < ROUND_SECONDS:
        more_units, more_seconds = runner()
        units, seconds = units + more_units, seconds + more_seconds
    return units / seconds


def rates_in_turns(runners: list[Runner], rounds: int) -> list[list[float]]:
    """For each runner, its rate in each round. A first call, which may compile, is not counted."""
    for runner in runners:
        runner()
    rates: list[list[float]] = [[] for _ in runners]
    for number in range(rounds):
        for index in sorted(range(len(runners)), reverse=number % 2 == 1):
            rates[index].append(rate_of(runners[index]))
    return rates


def report(races: list[Race], rounds: int) -> None:
    rates = rates_in_turns([side for race in races for side in (race.ours, race.theirs)], rounds)
    print("| Work | Ours, a second | Peer | Theirs | Times as fast |\n" + "|---" * 5 + "|")
    for race, ours, theirs in zip(races, rates[::2], rates[1::2], strict=True):
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        ratio = f"{median(ratios):#.3g} ({min(ratios):#.3g}–{max(ratios):#.3g})"
        cells = race.work, short(median(ours)), race.peer, short(median(theirs)), ratio
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def short(rate: float) -> str:
    return f"{rate / 1e6:.3g} M" if rate >= 999_500 else f"{rate / 1e3:.3g} k"
