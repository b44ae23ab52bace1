"""Self-play for any game with an encoding, as in AlphaZero.

The policy learns the search's visits. The value learns a blend of what the search found then, what
it found later, and the result, as in TD(lambda), which leaves out most of the luck of the dice.
"""

from contextlib import suppress
from typing import ClassVar, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icetable import envs
from icetable.bots.model import Design, Model
from icetable.bots.search.guided_mcts import EXPLORATION, GuidedMcts
from icetable.bots.search.tree_search import Floats, scaled_settings
from icetable.compiled.encoding import Observation
from icetable.core.errors import SetupError
from icetable.envs.encoders import encoding_of
from icetable.envs.vectorized.states import listed_rules
from icetable.training.recipe import ILLEGAL, Loss, Recipe, Samples

SIMULATIONS: Final = 40
ROOT_NOISE: Final = 0.2
TD_LAMBDA: Final = 0.6  # for each decision
DECISIONS: Final = 4_000  # in one part of a round, if games are as long as random ones
FEWEST_GAMES, MOST_GAMES = 8, 512  # in one part
LONGEST: Final = 1_000  # decisions, after which a game is left unfinished
PROBES: Final = 64  # random games that measure the length


class Step(NamedTuple):
    """One decision in each of the games that still run."""

    games: NDArray[np.intp]
    movers: NDArray[np.int64]
    observations: Observation
    visits: Floats
    values: Floats  # by seat


class GuidedMctsRecipe(Recipe):
    parts: ClassVar[int] = 4
    window: ClassVar[int] = 16
    loss: ClassVar[Loss] = Loss.POLICY_AND_VALUE
    rounds: ClassVar[int] = 300

    @property
    def design(self) -> Design:
        listed_rules(self.game, "training")
        encoding_of(self.game)
        scaled_settings(self.start(), EXPLORATION, has_evaluator=True)
        return super().design

    def play(self, model: Model, seed: int, progress: float) -> Samples:
        search, generator = GuidedMcts(self.game, model), np.random.default_rng(seed)
        steps, targets = self._games(search, generator)
        seats, columns = np.arange(self.players), []
        for step in reversed(steps):
            targets[step.games] = step.values + TD_LAMBDA * (targets[step.games] - step.values)
            order = (step.movers[:, None] + seats) % self.players
            values = np.take_along_axis(targets[step.games], order, axis=1)
            columns.append((step.observations, step.visits, values))
        observations, visits, values = map(np.concatenate, zip(*columns, strict=True))
        self._turn_at_random(observations, visits, generator)
        inputs = search.inputs_of(observations).astype(np.float16)
        return Samples(inputs, np.hstack([visits, values], dtype=np.float32))

    def _games(
        self, search: GuidedMcts, generator: np.random.Generator
    ) -> tuple[list[Step], Floats]:
        """Their steps, and their payoffs by seat."""
        size = int(np.clip(DECISIONS / self._random_length(), FEWEST_GAMES, MOST_GAMES))
        batch = self._batch(size, generator)
        steps: list[Step] = []
        games, payoffs = np.arange(size), np.zeros((size, self.players), np.float32)
        while len(steps) < LONGEST and (running := batch.to_move >= 0).any():
            if not running.all():
                batch, games = batch[running], games[running]
            found = envs.search(
                batch,
                search.evaluate,
                SIMULATIONS,
                int(generator.integers(1 << 62)),
                exploration=EXPLORATION,
                root_noise=ROOT_NOISE,
            )
            visits = np.where(batch.masks, found.visits / SIMULATIONS, ILLEGAL)
            steps.append(
                Step(games, batch.to_move, batch.observations.copy(), visits, found.values)
            )
            rewards, terminated, _ = batch.step(drawn(found.visits, generator))
            payoffs[games] = np.where(terminated[:, None], self._scaled(rewards), found.values)
        if not steps:
            raise SetupError(
                f"{self.game.name} ended with no decision, so there is nothing to learn"
            )
        return steps, payoffs

    def _batch(self, size: int, generator: np.random.Generator) -> envs.Batch:
        seed = int(generator.integers(1 << 62))
        return envs.Batch.from_states([self.start()] * size, seed, auto_reset=False, threads=1)

    def _random_length(self) -> float:
        generator = np.random.default_rng(0)
        batch, decisions = self._batch(PROBES, generator), PROBES
        while decisions < PROBES * LONGEST and (running := int((batch.to_move >= 0).sum())):
            batch.step(drawn(batch.masks, generator))
            decisions += running
        return decisions / PROBES

    def _scaled(self, rewards: Floats) -> Floats:
        settings = scaled_settings(self.start(), EXPLORATION, has_evaluator=True)
        return (rewards - settings.solo_middle) * settings.solo_point

    def _turn_at_random(
        self, observations: Observation, visits: Floats, generator: np.random.Generator
    ) -> None:
        """Put each sample through one of the board's symmetries, if there is a board."""
        with suppress(SetupError):
            symmetries = envs.symmetries(self.game.name)
            picks = generator.integers(len(symmetries), size=len(visits))
            for number, symmetry in enumerate(symmetries):
                rows = picks == number
                observations[rows] = symmetry.observations(observations[rows])
                visits[rows] = symmetry.policies(visits[rows])


def drawn(weights: NDArray[np.generic], generator: np.random.Generator) -> NDArray[np.intp]:
    """A column from each row, with odds by its weight."""
    totals = weights.cumsum(axis=1)
    return np.asarray(np.argmax(totals > generator.random((len(totals), 1)) * totals[:, -1:], 1))
