"""Rounds of self-play on the lab's workers, each followed by fitting the network to recent rounds.

Every part of a round has a seed of its own, so the workers cannot change the result.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import inf
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.model import Model
from icetable.core.errors import Error
from icetable.lab.job import BOT_SEED_BITS, derive_seed
from icetable.lab.run.pools import Pool
from icetable.training import trials
from icetable.training.checkpoint import Checkpoint
from icetable.training.fitter import Fitter
from icetable.training.recipe import Recipe, Samples

STAGES: Final = 10  # of a training. After each, the model is tried and saved.
LAST_RATE: Final = 0.01  # of the first


class Budget(NamedTuple):
    """Training ends with whichever runs out first."""

    rounds: float = inf
    seconds: float = inf

    def used_by(self, done: Checkpoint) -> float:
        return min(max(done.rounds / self.rounds, done.seconds / self.seconds), 1.0)


class Round(NamedTuple):
    samples: int
    loss: float
    progress: float  # from 0 to 1
    ends_a_stage: bool


class Trainer:
    def __init__(self, recipe: Recipe, seed: int, budget: Budget, done: Checkpoint) -> None:
        self.recipe, self._seed, self._budget, self._done = recipe, seed, budget, done
        self._fitter = Fitter(done.model.layers, recipe.loss, recipe.players)
        if done.moments:
            self._fitter.moments = done.moments

    @property
    def model(self) -> Model:
        return self._done.model

    @property
    def checkpoint(self) -> Checkpoint:
        return replace(self._done, moments=self._fitter.moments)

    def rounds(self, pool: Pool) -> Iterator[Round]:
        """Between two of them, `checkpoint` holds all that was done."""
        done, budget = self._done, self._budget
        waiting, began = self._start_round(pool, done.actor, done.rounds), None
        while (progress := budget.used_by(done)) < 1:
            samples = joined([wait() for wait in waiting])
            began = began or time.monotonic() - done.seconds  # compiling is not on the clock
            done.actor = done.model
            if done.rounds + 1 < budget.rounds:
                waiting = self._start_round(pool, done.actor, done.rounds + 1)
            loss = self._fit(samples, progress)
            done.rounds, done.seconds = done.rounds + 1, time.monotonic() - began
            ends_a_stage = int(STAGES * budget.used_by(done)) > int(STAGES * progress)
            if ends_a_stage:
                self._fit_constants()
            yield Round(len(samples.targets), loss, budget.used_by(done), ends_a_stage)

    def start_trials(self, pool: Pool) -> list[Callable[[], str]]:
        trial = partial(trials.trial, self.recipe, self.model)
        return [
            pool.submit_call(partial(trial, each)) for each in trials.opponents_for(self.recipe)
        ]

    def _start_round(self, pool: Pool, actor: Model, number: int) -> list[Callable[[], Samples]]:
        progress = self._budget.used_by(replace(self._done, rounds=number))
        seeds = (
            derive_seed(BOT_SEED_BITS, self._seed, number, n) for n in range(self.recipe.parts)
        )
        return [pool.submit_call(partial(self.recipe.play, actor, s, progress)) for s in seeds]

    def _fit(self, samples: Samples, progress: float) -> float:
        recipe, done = self.recipe, self._done
        # The early rounds are soon out of date.
        done.replay = [*done.replay, samples][-min(recipe.window, 1 + done.rounds // 2) :]
        generator = np.random.default_rng(derive_seed(BOT_SEED_BITS, self._seed, done.rounds))
        replay = joined(done.replay)
        steps = max(round(recipe.passes * len(samples.targets) / recipe.batch), 1)
        batches = generator.integers(len(replay.targets), size=(steps, recipe.batch))
        loss = self._fitter.fit(replay, list(batches), recipe.rate * max(1 - progress, LAST_RATE))
        if not np.isfinite(loss):
            raise Error("the network's weights are no longer finite: try another --seed")
        done.model = replace(done.model, layers=self._fitter.layers)
        return loss

    def _fit_constants(self) -> None:
        notes = np.concatenate([samples.notes for samples in self._done.replay])
        if len(notes):
            constants = self.recipe.constants(self.model, notes.astype(float))
            self._done.model = replace(self.model, constants=constants)


def joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))
