"""Fits a `Perceptron` to the samples of self-play, with Adam."""

from collections import deque
from itertools import pairwise
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from icetable.bots.perceptron import Inputs, Perceptron, Values

BATCH: Final = 256  # samples
PASSES: Final = 6  # how often a sample is used, on average
REPLAY_ROUNDS: Final = 16  # whose samples are kept
FIRST_RATE, LAST_RATE = 2e-3, 3e-5
ADAM_BETAS: Final = (0.9, 0.995)  # of the gradient and of its square


class TrainedPerceptron(Perceptron):
    """It uses NumPy's products, which are quicker, and `Trainer` changes its layers in place."""

    def activations(self, inputs: Inputs) -> list[Inputs]:
        found = [inputs]
        for layer in self.layers:
            fed_in = found[-1] if len(found) == 1 else np.maximum(found[-1], 0, out=found[-1])
            found.append(fed_in @ layer[:-1] + layer[-1])
        return found

    def __call__(self, inputs: Inputs) -> Values:
        return self.activations(inputs)[-1][:, 0].astype(np.float64)


class Trainer:
    def __init__(self, sizes: list[int], generator: np.random.Generator, gives_odds: bool) -> None:
        """With `gives_odds`, the output is log-odds and a target is a chance."""
        self.generator, self.gives_odds = generator, gives_odds
        shapes = [(fed_in + 1, outputs) for fed_in, outputs in pairwise([*sizes, 1])]
        layers = [
            generator.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes
        ]
        layers[-1] /= 10
        self.network = TrainedPerceptron(layers)
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
        self.rounds: deque[tuple[Inputs, Inputs]] = deque(maxlen=REPLAY_ROUNDS)

    def fit(self, inputs: Inputs, targets: Values, progress: float) -> None:
        """One round's samples, mixed with earlier ones. The rate falls as progress nears 1."""
        self.rounds.append((inputs, targets.astype(np.float32)))
        count = -(-PASSES * len(targets) // len(self.rounds))
        drawn = [
            (s[at], t[at])
            for s, t in self.rounds
            for at in [self.generator.integers(len(t), size=count)]
        ]
        inputs, wanted = map(np.concatenate, zip(*drawn, strict=True))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - progress)
        order = self.generator.permutation(len(wanted))
        for batch in np.array_split(order, -(-len(order) // BATCH)):
            self.step(inputs[batch], wanted[batch], rate)

    def step(self, inputs: Inputs, targets: Inputs, rate: float) -> None:
        *fed_in, outputs = self.network.activations(inputs)
        errors = ((expit(outputs) if self.gives_odds else outputs) - targets[:, None]) / BATCH
        stages = zip(self.network.layers, self.moments, fed_in, strict=True)
        for layer, (mean, square), fed in reversed(list(stages)):
            # The tiny term keeps an idle weight's moments from becoming slow, subnormal numbers.
            gradient = np.vstack([fed.T @ errors, errors.sum(axis=0)]) + 1e-15
            if fed is not inputs:
                errors = errors @ layer[:-1].T * (fed > 0)
            mean += (1 - ADAM_BETAS[0]) * (gradient - mean)
            square += (1 - ADAM_BETAS[1]) * (gradient * gradient - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)

    def save(self, file: Path, **more: ArrayLike) -> None:
        layers = {
            f"layer{n}": layer.astype(np.float16) for n, layer in enumerate(self.network.layers)
        }
        np.savez_compressed(file, allow_pickle=False, **layers, **more)
