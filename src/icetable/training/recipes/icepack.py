"""Ice Pack: a position's target is its exact mean over all rolls, a turn on.

That is corrected by the later errors in the same game, as in TD(lambda).
"""

from functools import cached_property
from typing import ClassVar, Final, NamedTuple

import numpy as np
from scipy.optimize import minimize

from icetable.bots.arrays import Indexes, Rows, Values
from icetable.bots.model import Model
from icetable.bots.strategies.icepack.features import FAR
from icetable.bots.strategies.icepack.objectives import (
    POINTS_PER_UNIT,
    Leaves,
    Objective,
    shares_of,
    spread_features,
)
from icetable.bots.strategies.icepack.turn_endings import ROLLS, turns_from
from icetable.compiled.rng import Stream
from icetable.core.seeds import new_rng
from icetable.games.icepack.patterns import CELLS
from icetable.games.icepack.rules import RULES
from icetable.training.recipe import Loss, Recipe, Samples, chance_targets

GAMES: Final = 24  # in one part of a round
TD_LAMBDA: Final = 0.7  # for each turn
LONGEST: Final = 2 * FAR + 10  # turns of all players that are played
POINTS_NOISE, CHANCE_NOISE = 0.2, 0.005  # so that play strays from what the network already likes


class Turn(NamedTuple):
    """One in each of the games that still run."""

    games: Indexes
    start: Leaves
    guessed: Values
    expected: Values


class IcePackRecipe(Recipe):
    parts: ClassVar[int] = 4
    window: ClassVar[int] = 24
    passes: ClassVar[float] = 5
    batch: ClassVar[int] = 256
    rate: ClassVar[float] = 1.5e-3
    rounds: ClassVar[int] = 800
    trial_level: ClassVar[int] = 7

    @property
    def is_race(self) -> bool:
        return "goals" in self.options

    @property
    def loss(self) -> Loss:
        return Loss.CHANCES if self.is_race and self.players > 1 else Loss.POINTS

    def play(self, model: Model, seed: int, progress: float) -> Samples:
        objective = Objective(self.players, self.is_race, model)
        turns, shares = self._games(
            objective, np.random.default_rng(seed), new_rng(seed, "self-play")
        )
        td_errors, columns = np.zeros(GAMES), []
        for games, start, guessed, expected in reversed(turns):
            estimates = expected + TD_LAMBDA * td_errors[games]
            td_errors[games] = estimates - guessed
            if objective.is_in_points:
                targets = (start.signs * (estimates - start.banked) / POINTS_PER_UNIT)[:, None]
            else:
                targets = chance_targets(0.5 + (start.signs * (estimates - 0.5))[:, None])
            notes = np.column_stack([guessed, shares[games], spread_features(start)])
            columns.append((start.inputs, targets, notes[: len(games) * bool(model.constants)]))
        inputs, targets, notes = map(np.concatenate, zip(*columns, strict=True))
        return Samples(
            inputs.astype(np.float16), targets.astype(np.float32), notes.astype(np.float32)
        )

    def constants(self, model: Model, notes: Values) -> dict[str, Values]:
        """The weights that best turn an expected lead into a chance of winning."""
        leads, shares, causes = np.split(notes, [1, 2], axis=1)

        def cross_entropy(weights: Values) -> float:
            log_odds = leads[:, 0] / np.exp(causes @ weights)
            return float(np.mean(np.logaddexp(0, log_odds) - shares[:, 0] * log_odds))

        return {"spread": minimize(cross_entropy, model.constants["spread"]).x}

    def _games(
        self, objective: Objective, generator: np.random.Generator, rng: Stream
    ) -> tuple[list[Turn], Values]:
        """Their turns, and the first seat's share of each win."""
        rows = np.array([dealt(self._varied_options(generator), rng) for _ in range(GAMES)])
        games, shares = np.arange(GAMES), np.full(GAMES, 0.5)
        played: list[Turn] = []
        while len(games) and len(played) < LONGEST:
            here, turns = objective.leaves(rows), turns_from(rows)
            there = objective.leaves(turns.endings)
            estimates = objective.estimates(there)
            expected = estimates[turns.picks(estimates)].mean(axis=1)
            played.append(Turn(games, here, objective.estimates(here), expected))
            noise = POINTS_NOISE if objective.is_in_points else CHANCE_NOISE
            picks = turns.picks(estimates + generator.normal(0, noise, len(estimates)))
            picked = picks[np.arange(len(games)), generator.integers(ROLLS, size=len(games))]
            shares[games], goes_on = shares_of(there.positions[picked]), ~there.is_over[picked]
            games, rows = games[goes_on], turns.endings[picked[goes_on]]
        return played, shares

    @cached_property
    def usual(self) -> dict[str, object]:
        return dict(self.start().options)

    def _varied_options(self, generator: np.random.Generator) -> dict[str, object]:
        """One network serves all lengths and goals, packed or not."""
        random = generator.random
        turns = 30 if random() < 0.5 else int(generator.integers(3, FAR + 5))
        goals = [any_goal(generator) for _ in range(self.players if self.is_race else 0)]
        if goals and random() < 0.5:
            goals = goals[:1] * self.players
        if goals and random() < 0.7:
            turns = 0
        is_packed = random() < 0.2
        return self.usual | {"super_packed": is_packed, "goals": goals, "turns": turns}


def any_goal(generator: np.random.Generator) -> str:
    marks = generator.integers(
        [12, 6, 4] if generator.random() < 0.25 else [3, 2, 2], endpoint=True
    )
    return "-".join(map(str, marks)) if marks.any() else "1-1-1"


def dealt(options: dict[str, object], rng: Stream) -> Rows:
    packed = RULES.start(options)
    for _ in range(CELLS):
        packed = RULES.after(packed, RULES.sample_in(packed, rng))
    return packed
