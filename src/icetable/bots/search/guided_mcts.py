"""Tree search that a network guides, for any game with an encoding and moves that can be listed.

The network reads the game's observation. It gives a logit for each action id, and then a value for
each seat, counted from the observer.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import exp, inf, sqrt
from typing import Final, Self, cast

import numpy as np
from numpy.typing import NDArray

from icetable.bots.ladder import by_level
from icetable.bots.model import Design, Model
from icetable.bots.search.tree_search import (
    Floats,
    Roots,
    Simulations,
    scaled_settings,
    with_evaluator,
)
from icetable.compiled.encoding import Observation
from icetable.compiled.jit import compiled
from icetable.compiled.position import Position
from icetable.compiled.rng import Stream
from icetable.core.game import AnyGame
from icetable.core.options import Values
from icetable.core.rules.compiled_rules import Rules
from icetable.core.rules.referee import Move
from icetable.core.state import CompiledState, State

OBSERVATIONS: Final = "observations"
HIDDEN: Final = (128, 128)
MOST_PIECES: Final = 16  # inputs for one number of an observation
SIMULATIONS: Final = by_level(2, 4, 8, 16, 32, 80, 200, 400)
EXPLORATION: Final = 1.25
TRUST: Final = 1.5  # in the values beside the visits, times the square root of the simulations
DOUBT: Final = 10  # visits
ALMOST_ONE: Final = 0.995


@dataclass(frozen=True, eq=False)
class GuidedMcts:
    game: AnyGame
    model: Model | None = None

    def design(self, options: Values) -> Design:
        encoder = self.rules.encoder
        outputs = len(encoder.actions) + options["players"]
        sizes = len(self._pieces[0]), *HIDDEN, outputs
        return Design(f"{OBSERVATIONS} {encoder.version}", sizes)

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def choose(self, state: State, level: int, rng: Stream) -> Move:
        packed = cast(CompiledState[Position], state).stored
        seat = self.rules.to_move_in(packed)
        roots = Roots(packed[None], np.asarray(rng)[None], seat)
        settings = scaled_settings(state, EXPLORATION, has_evaluator=True)
        done = with_evaluator(self.rules, self.evaluate, roots, SIMULATIONS[level], settings)
        return cast(Move, best_move(done, seat))

    def evaluate(
        self, observations: Observation, masks: NDArray[np.bool_]
    ) -> tuple[Floats, Floats]:
        assert self.model
        outputs = self.model.network(self.inputs_of(observations))
        priors = np.empty(masks.shape, np.float32)
        fill_priors(outputs, masks, priors)
        return priors, np.tanh(outputs[:, masks.shape[1] :])

    def inputs_of(self, observations: Observation) -> Floats:
        inputs = np.empty((len(observations), len(self._pieces[0])), np.float32)
        fill_inputs(observations.reshape(len(observations), -1), *self._pieces, inputs)
        return inputs

    @property
    def rules(self) -> Rules[Position]:
        return cast(Rules[Position], self.game.rules)

    @cached_property
    def _pieces(self) -> tuple[NDArray[np.intp], Floats, Floats]:
        """For each input: the number that it reads, that number's scale, and where it starts."""
        highest = self.rules.encoder.high.ravel().clip(min=1).astype(int)
        counts = highest.clip(max=MOST_PIECES)
        places = np.repeat(np.arange(len(counts)), counts)
        floors = np.concatenate([np.arange(count, dtype=np.float32) for count in counts])
        return places, (counts / highest).astype(np.float32)[places], floors


def best_move(one_tree: Simulations, seat: int) -> int:
    """By its visits and its value in log-odds, so that a game that is nearly won gets finished."""
    [openings], [payoffs] = one_tree
    moves, places, visits = np.unique(openings, return_inverse=True, return_counts=True)
    # A move with few visits is taken to be much like the others.
    means = (np.bincount(places, payoffs[:, seat]) + DOUBT * payoffs[:, seat].mean()) / (
        visits + DOUBT
    )
    leads = np.arctanh(ALMOST_ONE * means.clip(-1, 1))
    return int(moves[np.argmax(np.log(visits) + TRUST * sqrt(len(openings)) * leads)])


@compiled
def fill_inputs(
    numbers: Observation, places: NDArray[np.intp], scales: Floats, floors: Floats, inputs: Floats
) -> None:
    """In thermometer code: a count fills its inputs one after another, each up to 1."""
    for row in range(len(inputs)):
        for piece in range(len(places)):
            level = numbers[row, places[piece]] * scales[piece] - floors[piece]
            inputs[row, piece] = min(max(level, 0), 1)


@compiled
def fill_priors(logits: Floats, masks: NDArray[np.bool_], priors: Floats) -> None:
    """The search scales them to add up to 1."""
    for row in range(len(priors)):
        most = -inf
        for action in range(masks.shape[1]):
            most = max(most, logits[row, action] if masks[row, action] else -inf)
        for action in range(masks.shape[1]):
            priors[row, action] = exp(logits[row, action] - most) if masks[row, action] else 0
