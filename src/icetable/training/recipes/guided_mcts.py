"""Self-play for any game with an encoding, as in AlphaZero.

The policy learns its own priors, shifted towards the moves whose values the search found higher.
The visits would not do: with dice, the gaps between moves are too small to move them. The value
learns what the search found, corrected by what it found later, as in TD(lambda).
"""

from contextlib import suppress
from typing import ClassVar, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icetable import envs
from icetable.bots.model import Design, Model
from icetable.bots.search.guided_mcts import EXPLORATION, GuidedMcts
from icetable.bots.search.tree_search import Floats, scaled_settings, with_evaluator
from icetable.compiled.encoding import Observation
from icetable.core.errors import SetupError
from icetable.envs.encoders import encoding_of
from icetable.envs.vectorized.search import roots_of
from icetable.envs.vectorized.states import listed_rules
from icetable.training.recipe import ILLEGAL, Loss, Recipe, Samples

SIMULATIONS: Final = 32
EVEN_SHARE: Final = 0.3  # of the priors at the root, so that unlikely moves are tried too
SHIFT: Final = 4.0  # of a move's logit, for each unit of its value
SMOOTHING: Final = 0.06  # the even share of a policy's target, so that no move is ruled out
STRAYING: Final = 0.5  # how often a move is drawn by the visits, and not by the new policy
TD_LAMBDAS: Final = (1.0, 0.7)  # for each decision: at first, when values know nothing, and at last
DECISIONS: Final = 3_000  # in one part of a round, if games are as long as random ones
FEWEST_GAMES, MOST_GAMES = 8, 512  # in one part
LONGEST: Final = 1_000  # decisions, after which a game is left unfinished
PROBES: Final = 64  # random games that measure the length


class Step(NamedTuple):
    """One decision in each of the games that still run."""

    games: NDArray[np.intp]
    movers: NDArray[np.int64]
    observations: Observation
    policies: Floats
    values: Floats  # by seat
    chosen_values: Floats  # by seat, of the move that was played


class GuidedMctsRecipe(Recipe):
    parts: ClassVar[int] = 4
    window: ClassVar[int] = 4
    loss: ClassVar[Loss] = Loss.POLICY_AND_VALUE
    rounds: ClassVar[int] = 500

    @property
    def design(self) -> Design:
        listed_rules(self.game, "training")
        encoding_of(self.game)
        scaled_settings(self.start(), EXPLORATION, has_evaluator=True)
        return super().design

    def play(self, model: Model, seed: int, progress: float) -> Samples:
        search, generator = GuidedMcts(self.game, model), np.random.default_rng(seed)
        steps, targets = self._games(search, generator)
        td_lambda = np.interp(progress, (0, 1), TD_LAMBDAS)
        seats, columns = np.arange(self.players), []
        for step in reversed(steps):
            targets[step.games] = step.values + td_lambda * (
                targets[step.games] - step.chosen_values
            )
            order = (step.movers[:, None] + seats) % self.players
            values = np.take_along_axis(targets[step.games], order, axis=1)
            columns.append((step.observations, step.policies, values))
        observations, policies, values = map(np.concatenate, zip(*columns, strict=True))
        self._turn_at_random(observations, policies, generator)
        inputs = search.inputs_of(observations).astype(np.float16)
        return Samples(inputs, np.hstack([policies, values], dtype=np.float32))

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
            step, actions = self._decide(search, batch, games, generator)
            steps.append(step)
            rewards, terminated, _ = batch.step(actions)
            payoffs[games] = np.where(
                terminated[:, None], self._scaled(rewards), step.chosen_values
            )
        if not steps:
            raise SetupError(
                f"{self.game.name} ended with no decision, so there is nothing to learn"
            )
        return steps, payoffs

    def _decide(
        self,
        search: GuidedMcts,
        batch: envs.Batch,
        games: NDArray[np.intp],
        generator: np.random.Generator,
    ) -> tuple[Step, NDArray[np.intp]]:
        start, rules, roots = roots_of(batch, int(generator.integers(1 << 62)))
        priors, estimates = search.evaluate(batch.observations, batch.masks)
        first_wave = [(evened(priors, batch.masks, EVEN_SHARE), estimates)]
        done = with_evaluator(
            rules,
            lambda *leaves: first_wave.pop() if first_wave else search.evaluate(*leaves),
            roots,
            SIMULATIONS,
            scaled_settings(start, EXPLORATION, has_evaluator=True),
        )
        rows, movers = np.arange(len(games)), batch.to_move
        cells = rows[:, None], rules.encoder.ids_of(done.openings)
        visits, totals = np.zeros(batch.masks.shape), np.zeros((*batch.masks.shape, self.players))
        np.add.at(visits, cells, 1)
        np.add.at(totals, cells, done.payoffs)
        # A move that was never tried counts as an average one.
        usual = done.payoffs.mean(axis=1, keepdims=True)
        means = np.where(visits[..., None], totals / visits.clip(min=1)[..., None], usual)
        odds = priors * np.exp(SHIFT * means[rows, :, movers])
        policies = shares(odds)
        actions = drawn((1 - STRAYING) * policies + STRAYING * visits / SIMULATIONS, generator)
        values = (policies[..., None] * means).sum(axis=1)
        targets = np.where(batch.masks, evened(policies, batch.masks, SMOOTHING), ILLEGAL)
        seen = batch.observations.copy()
        return Step(games, movers, seen, targets, values, means[rows, actions]), actions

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
        self, observations: Observation, policies: Floats, generator: np.random.Generator
    ) -> None:
        """Put each sample through one of the board's symmetries, if there is a board."""
        with suppress(SetupError):
            symmetries = envs.symmetries(self.game.name)
            picks = generator.integers(len(symmetries), size=len(policies))
            for number, symmetry in enumerate(symmetries):
                rows = picks == number
                observations[rows] = symmetry.observations(observations[rows])
                policies[rows] = symmetry.policies(policies[rows])


def shares(weights: NDArray[np.generic]) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def evened(weights: Floats, masks: NDArray[np.bool_], even_share: float) -> Floats:
    return np.asarray((1 - even_share) * shares(weights) + even_share * shares(masks), np.float32)


def drawn(weights: NDArray[np.generic], generator: np.random.Generator) -> NDArray[np.intp]:
    """A column from each row, with odds by its weight."""
    totals = weights.cumsum(axis=1)
    return np.asarray(np.argmax(totals > generator.random((len(totals), 1)) * totals[:, -1:], 1))
