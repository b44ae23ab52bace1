"""Learn a game's weights by self-play: `python -m scripts.train GAME [PLAYERS ...]`.

It starts from nothing, and is seeded. Each round plays games with the weights so far, and then
fits the network to what came of the positions in the latest third of the rounds.
"""

import time
from argparse import ArgumentParser
from typing import Final

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from icetable.bots.desk import HIDDEN, Numbers, Reals, Weights
from icetable.bots.network import HEAD_START_UNIT, READOUT
from icetable.core.seeds import new_rng
from scripts.self_play import COURSES, Course, Lesson

ROUNDS: Final = 20
BATCH: Final = 256  # positions
PASSES: Final = 8  # over the positions, in a round
MOST_UPDATES: Final = 800  # of the weights, in a round
RATE: Final = 0.01  # Adam's, falling to 0 in each round
MEMORIES: Final = (0.9, 0.999)  # Adam's, of the slope and of its square
SHRINKAGE: Final = 0.25  # of the weights, relative to the rate
FIRST_SPREAD: Final = 0.05  # of the weights


def judged(weights: Reals, features: Numbers) -> tuple[csr_array, Reals, Reals]:
    """`bots/network.py` for many positions at once: the rows used, hidden units and chances."""
    rows = features[..., 1:]
    starts = np.arange(0, rows.size + 1, rows.shape[-1])
    used = csr_array((np.ones(rows.size), rows.ravel(), starts), (len(starts) - 1, len(weights)))
    hidden = np.maximum(used @ weights, 0)
    strengths = (hidden @ weights[READOUT]).reshape(rows.shape[:2])
    return used, hidden, softmax(strengths + HEAD_START_UNIT * features[..., 0], axis=1)


def slope_of(weights: Reals, features: Numbers, targets: Reals) -> Reals:
    """Of the cross-entropy."""
    used, hidden, chances = judged(weights, features)
    errors = (chances - targets).ravel() / len(features)
    slope: Reals = used.T @ (np.outer(errors, weights[READOUT]) * (hidden > 0))
    slope[READOUT] = errors @ hidden
    return slope


def fit(weights: Reals, features: Numbers, targets: Reals, source: np.random.Generator) -> None:
    moments = np.zeros((2, *weights.shape))
    updates = min(PASSES * len(features) // BATCH, MOST_UPDATES)
    for update in range(1, updates + 1):
        batch = source.integers(len(features), size=BATCH)
        slope = slope_of(weights, features[batch], targets[batch])
        for moment, memory, latest in zip(moments, MEMORIES, (slope, slope**2), strict=True):
            moment += (1 - memory) * (latest - moment)
        mean, square = (
            m / (1 - memory**update) for m, memory in zip(moments, MEMORIES, strict=True)
        )
        rate = RATE * (1 - update / updates)
        weights -= rate * (mean / (np.sqrt(square) + 1e-4) + SHRINKAGE * weights)


def stacked(lessons: list[Lesson]) -> tuple[Numbers, Reals]:
    features, targets = zip(*lessons, strict=True)
    return np.array(features), np.array(targets)


def learn(game: str, course: Course, players: int) -> Weights:
    source, rng = np.random.default_rng(players), new_rng(players, f"learning {game}")
    weights = source.normal(0, FIRST_SPREAD, (course.study.rows, HIDDEN))
    rounds: list[list[Lesson]] = []
    for number in range(1, ROUNDS + 1):
        course.study.adopt(players, weights.astype(np.float32))
        lessons: list[Lesson] = []
        games = 0
        # Early rounds are short, since what they teach is soon out of date.
        while len(lessons) < course.positions[players] * number / sum(range(ROUNDS + 1)):
            lessons += course.play(players, rng)
            games += 1
        features, targets = stacked(lessons)
        error = np.sqrt(np.mean((judged(weights, features)[2] - targets) ** 2))
        print(
            f"{players} players, round {number}: {games} games, {len(lessons)} positions, "
            f"off by {error:.4f} before fitting, {time.process_time():.0f} CPU s so far",
            flush=True,
        )
        rounds.append(lessons)
        latest = [lesson for lessons in rounds[2 * number // 3 :] for lesson in lessons]
        fit(weights, *stacked(latest), source)
    return weights.astype(np.float32)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("players", nargs="*", type=int, help="every number, if left out")
    asked = parser.parse_args()
    course = COURSES[asked.game]
    if not set(asked.players) <= set(course.positions):
        parser.error(f"the numbers of players are {list(course.positions)}")
    file = course.study.weights_file
    for players in asked.players or course.positions:
        learned = {str(players): learn(asked.game, course, players).astype(np.float16)}
        kept = dict(np.load(file)) if file.exists() else {}
        np.savez_compressed(file, allow_pickle=False, **kept | learned)


if __name__ == "__main__":
    main()
