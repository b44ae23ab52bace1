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

from icetable.bots.search.value_network import BIAS_UNIT, READOUT
from icetable.bots.search.workspace import HIDDEN, Numbers, Reals, Weights
from icetable.core.seeds import new_rng
from scripts.self_play import CURRICULA, Curriculum, Sample

ROUNDS: Final = 20
BATCH: Final = 256  # positions
PASSES: Final = 8  # over the positions, in a round
MOST_UPDATES: Final = 800  # of the weights, in a round
LEARNING_RATE: Final = 0.01  # for Adam, falling to 0 in each round
ADAM_BETAS: Final = (0.9, 0.999)  # for the gradient and for its square
WEIGHT_DECAY: Final = 0.25  # of the weights, relative to the rate
INITIAL_DEVIATION: Final = 0.05  # of the weights


def forward(weights: Reals, features: Numbers) -> tuple[csr_array, Reals, Reals]:
    """The network of `value_network.py` on a batch: the rows used, hidden units and chances."""
    rows = features[..., 1:]
    starts = np.arange(0, rows.size + 1, rows.shape[-1])
    used = csr_array((np.ones(rows.size), rows.ravel(), starts), (len(starts) - 1, len(weights)))
    hidden = np.maximum(used @ weights, 0)
    strengths = (hidden @ weights[READOUT]).reshape(rows.shape[:2])
    return used, hidden, softmax(strengths + BIAS_UNIT * features[..., 0], axis=1)


def gradient_of(weights: Reals, features: Numbers, targets: Reals) -> Reals:
    """Of the cross-entropy."""
    used, hidden, chances = forward(weights, features)
    errors = (chances - targets).ravel() / len(features)
    gradient: Reals = used.T @ (np.outer(errors, weights[READOUT]) * (hidden > 0))
    gradient[READOUT] = errors @ hidden
    return gradient


def fit(weights: Reals, features: Numbers, targets: Reals, generator: np.random.Generator) -> None:
    moments = np.zeros((2, *weights.shape))
    updates = min(PASSES * len(features) // BATCH, MOST_UPDATES)
    for update in range(1, updates + 1):
        batch = generator.integers(len(features), size=BATCH)
        gradient = gradient_of(weights, features[batch], targets[batch])
        for moment, beta, latest in zip(moments, ADAM_BETAS, (gradient, gradient**2), strict=True):
            moment += (1 - beta) * (latest - moment)
        mean, square = (m / (1 - beta**update) for m, beta in zip(moments, ADAM_BETAS, strict=True))
        rate = LEARNING_RATE * (1 - update / updates)
        weights -= rate * (mean / (np.sqrt(square) + 1e-4) + WEIGHT_DECAY * weights)


def stacked(samples: list[Sample]) -> tuple[Numbers, Reals]:
    features, targets = zip(*samples, strict=True)
    return np.array(features), np.array(targets)


def learn(game: str, curriculum: Curriculum, players: int) -> Weights:
    generator, rng = np.random.default_rng(players), new_rng(players, f"learning {game}")
    weights = generator.normal(0, INITIAL_DEVIATION, (curriculum.spec.rows, HIDDEN))
    rounds: list[list[Sample]] = []
    for number in range(1, ROUNDS + 1):
        curriculum.spec.use_weights(players, weights.astype(np.float32))
        samples: list[Sample] = []
        games = 0
        # Early rounds are short, since what they teach is soon out of date.
        while len(samples) < curriculum.positions[players] * number / sum(range(ROUNDS + 1)):
            samples += curriculum.play(players, rng)
            games += 1
        features, targets = stacked(samples)
        error = np.sqrt(np.mean((forward(weights, features)[2] - targets) ** 2))
        print(
            f"{players} players, round {number}: {games} games, {len(samples)} positions, "
            f"off by {error:.4f} before fitting, {time.process_time():.0f} CPU s so far",
            flush=True,
        )
        rounds.append(samples)
        latest = [sample for samples in rounds[2 * number // 3 :] for sample in samples]
        fit(weights, *stacked(latest), generator)
    return weights.astype(np.float32)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CURRICULA)
    parser.add_argument("players", nargs="*", type=int, help="every number, if left out")
    asked = parser.parse_args()
    curriculum = CURRICULA[asked.game]
    if not set(asked.players) <= set(curriculum.positions):
        parser.error(f"the numbers of players are {list(curriculum.positions)}")
    file = curriculum.spec.weights_file
    for players in asked.players or curriculum.positions:
        learned = {str(players): learn(asked.game, curriculum, players).astype(np.float16)}
        kept = dict(np.load(file)) if file.exists() else {}
        np.savez_compressed(file, allow_pickle=False, **kept | learned)


if __name__ == "__main__":
    main()
