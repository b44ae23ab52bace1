"""Flicks per CPU-second, and a search for faults: `python -m benchmarks.speed.flicks`."""

import argparse
import time
from collections import Counter
from functools import partial
from math import dist
from statistics import median

import numpy as np

from benchmarks.speed.mujoco_peer import Peer
from benchmarks.speed.random_flicks import Trial, faults, play, played_trials
from icetable.core.seeds import new_rngs
from icetable.games.icecool.board import Board, load_board
from icetable.games.icecool.physics import PENGUINS, new_run, packed, world_of
from icetable.games.icecool.physics.batch import LANES, LOG_COLUMNS, Starts, blank_shots, shoot_all
from icetable.games.icecool.physics.body import GRAVITY
from icetable.games.icecool.physics.flick import impulse_of

TIMED_FLICKS = 10_000


def search_for_faults(board: Board, count: int, seed: int) -> tuple[list[Trial], int]:
    run, trials, rows = new_run(), [], []
    found: Counter[str] = Counter()
    for trial in played_trials(board, run, count, seed):
        trials.append(trial)
        totals, is_out = run.totals[0], run.rest[trial.flicked].outside
        rows.append((totals.time, totals.deepest, totals.energy_gain / GRAVITY, is_out))
        for fault in faults(board, run, trial):
            print(f"{fault}: {trial}")
            found[fault] += 1
    times, depths, gains, outs = zip(*rows, strict=True)
    print(f"{count:,} random flicks, faults: {dict(found) or 'none'}")
    print(f"  deepest overlap in passing: {max(depths):.2f} mm")
    print(f"  largest rise in energy: enough to lift a penguin {max(gains):.2f} mm")
    print(f"  decided after: median {median(times):.2f} s, longest {max(times):.2f} s")
    print(f"  left the boxes: {sum(outs) / count:.1%}")
    return trials, found.total()


def time_simulator(board: Board, trials: list[Trial]) -> None:
    count, rows = len(trials), [(*packed(trial.places), trial.flicked) for trial in trials]
    places, present, flicked = map(np.array, zip(*rows, strict=True))
    starts = Starts(places, present, flicked, new_rngs(1, 0))
    shots = blank_shots(np.array([trial.flick for trial in trials]), PENGUINS, len(board.doors))
    no_log = np.empty((0, LOG_COLUMNS), np.int32)
    shoot_span = partial(
        shoot_all, world_of(board), starts, shots, 0.0, new_run(lanes=LANES), no_log
    )
    shoot_span(0, 1)
    start = time.process_time()
    shoot_span(0, count)
    rate = count / (time.process_time() - start)
    print(f"icetable: {rate:,.0f} flicks a CPU-second, over {count:,}")


def time_mujoco(board: Board, trials: list[Trial]) -> None:
    peer, run, gaps = Peer(board.boxes, PENGUINS), new_run(), []
    start = time.process_time()
    outcomes = [
        peer.strike(trial.places, trial.flicked, impulse_of(trial.flick)) for trial in trials
    ]
    rate = len(trials) / (time.process_time() - start)
    print(f"MuJoCo: {rate:,.1f} flicks a CPU-second, over {len(trials):,}")
    for trial, outcome in zip(trials, outcomes, strict=True):
        play(board, run, trial)
        ours = run.rest[trial.flicked]
        gaps.append(dist((ours.x, ours.y), outcome.places[trial.flicked]))
    print(f"  median distance between the two rest places: {median(gaps):.0f} mm")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flicks", type=int, default=100_000)
    parser.add_argument("--mujoco-flicks", type=int, default=100)
    parser.add_argument("--board", default="school")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    board = load_board(options.board)
    trials, fault_count = search_for_faults(board, options.flicks, options.seed)
    time_simulator(board, trials[:TIMED_FLICKS])
    if options.mujoco_flicks:
        time_mujoco(board, trials[: options.mujoco_flicks])
    return 1 if fault_count else 0


if __name__ == "__main__":
    raise SystemExit(main())
