"""Fits a `Perceptron` to the lessons of self-play, with Adam."""

from collections import deque
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

import numpy as np
from scipy.special import expit

from icetable.bots.perceptron import Perceptron, Signals, Worths

BATCH: Final = 256  # lessons
PASSES: Final = 6  # how often a lesson is used, on average
REMEMBERED: Final = 16  # rounds
FIRST_RATE, LAST_RATE = 2e-3, 3e-5
MEMORIES: Final = (0.9, 0.995)  # of the slope and of its square


class Pupil(Perceptron):
    """It uses NumPy's products, which are quicker, and `learn` changes its layers in place."""

    def activities(self, signals: Signals) -> list[Signals]:
        found = [signals]
        for layer in self.layers:
            inputs = found[-1] if len(found) == 1 else np.maximum(found[-1], 0, out=found[-1])
            found.append(inputs @ layer[:-1] + layer[-1])
        return found

    def __call__(self, signals: Signals) -> Worths:
        return self.activities(signals)[-1][:, 0].astype(np.float64)


class Tutor:
    def __init__(self, sizes: list[int], source: np.random.Generator, gives_odds: bool) -> None:
        """With `gives_odds`, the output is log-odds and a target is a chance."""
        self.source, self.gives_odds = source, gives_odds
        shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise([*sizes, 1])]
        layers = [source.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
        layers[-1] /= 10
        self.pupil = Pupil(layers)
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
        self.rounds: deque[tuple[Signals, Signals]] = deque(maxlen=REMEMBERED)

    def teach(self, signals: Signals, targets: Worths, progress: float) -> None:
        """One round's lessons, mixed with earlier ones. The rate falls as progress nears 1."""
        self.rounds.append((signals, targets.astype(np.float32)))
        count = -(-PASSES * len(targets) // len(self.rounds))
        drawn = [
            (s[at], t[at])
            for s, t in self.rounds
            for at in [self.source.integers(len(t), size=count)]
        ]
        signals, wanted = map(np.concatenate, zip(*drawn, strict=True))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - progress)
        order = self.source.permutation(len(wanted))
        for batch in np.array_split(order, -(-len(order) // BATCH)):
            self.step(signals[batch], wanted[batch], rate)

    def step(self, signals: Signals, targets: Signals, rate: float) -> None:
        *inputs, outputs = self.pupil.activities(signals)
        errors = ((expit(outputs) if self.gives_odds else outputs) - targets[:, None]) / BATCH
        stages = zip(self.pupil.layers, self.moments, inputs, strict=True)
        for layer, (mean, square), fed in reversed(list(stages)):
            # The speck keeps an idle weight's moments from becoming slow, subnormal numbers.
            slope = np.vstack([fed.T @ errors, errors.sum(axis=0)]) + 1e-15
            if fed is not signals:
                errors = errors @ layer[:-1].T * (fed > 0)
            mean += (1 - MEMORIES[0]) * (slope - mean)
            square += (1 - MEMORIES[1]) * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)

    def save(self, file: Path, **more: Any) -> None:
        layers = {
            f"layer{n}": layer.astype(np.float16) for n, layer in enumerate(self.pupil.layers)
        }
        np.savez_compressed(file, allow_pickle=False, **layers, **more)
