"""What a game tells the trainer: how to play itself, and what to learn from that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icetable.bots.arrays import Inputs, Values
from icetable.bots.ladder import MEDIUM
from icetable.bots.model import Design, Model
from icetable.bots.strategies.registry import learner_for
from icetable.core.game import AnyGame
from icetable.core.state import State

ILLEGAL = -1  # as an action's probability
OUTPUT_SCALE = 0.1  # of the last layer's first weights, so that a new network claims little


class Loss(Enum):
    """What a sample's targets are."""

    POLICY_AND_VALUE = auto()  # each action's probability, then values from -1 to 1
    STRENGTHS = auto()  # two rows by seat: a bias to add to the output, and the share of the win
    CHANCES = auto()  # two rows by output: a chance, and how much it counts
    POINTS = auto()  # the outputs themselves


class Samples(NamedTuple):
    inputs: NDArray[np.float16] | NDArray[np.int16]
    """A row for each sample. Whole numbers name, for each seat, the inputs that are 1."""
    targets: Inputs
    notes: Inputs = np.zeros((0, 0), np.float32)
    """Rows for `Recipe.constants`."""


@dataclass(frozen=True)
class Recipe(ABC):
    """Workers get a copy of it, so it holds nothing but the game and its options as text."""

    game: AnyGame
    options: dict[str, str]

    rounds: ClassVar[int]  # the default budget
    parts: ClassVar[int] = 8  # calls of `play` in a round
    window: ClassVar[int] = 12  # rounds whose samples are kept
    passes: ClassVar[float] = 3  # how often a sample is used, on average
    batch: ClassVar[int] = 512  # samples
    rate: ClassVar[float] = 3e-3  # Adam's, at first
    trial_level: ClassVar[int] = MEDIUM  # at which the model meets the fixed opponents
    trial_seeds: ClassVar[int] = 16

    @property
    @abstractmethod
    def loss(self) -> Loss: ...

    @abstractmethod
    def play(self, model: Model, seed: int, progress: float) -> Samples:
        """Some games of self-play. `progress` goes from 0 to 1 over the whole training."""

    def constants(self, model: Model, notes: Values) -> dict[str, Values]:
        """What the design's constants should be, going by recent notes."""
        return model.constants

    def start(self, **changed: object) -> State:
        return State(self.game, self.options | changed)

    @property
    def players(self) -> int:
        return int(self.options["players"])

    @property
    def design(self) -> Design:
        return learner_for(self.game).design(self.start().options)

    def first_model(self, generator: np.random.Generator) -> Model:
        design = self.design
        layers = [
            generator.normal(0, rows**-0.5, (rows + 1, units)).astype(np.float32)
            for rows, units in pairwise(design.sizes)
        ]
        layers[-1] *= OUTPUT_SCALE
        constants = {name: np.array(numbers, float) for name, numbers in design.constants.items()}
        return Model(self.game.name, self.options, design.encoding, layers, constants)


def chance_targets(chances: Values, weights: Values | float = 1.0) -> Inputs:
    """For `Loss.CHANCES`, from a row for each sample."""
    return np.stack(np.broadcast_arrays(chances.clip(0, 1), weights), axis=1).astype(np.float32)
