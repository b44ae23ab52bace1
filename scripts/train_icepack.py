"""Learn Ice Pack's weights: `OPENBLAS_NUM_THREADS=1 python -m scripts.train_icepack [KIND]`.

It starts from nothing, and is seeded. A position's sample is its exact mean over all rolls, a turn
on, corrected by the later errors in that game, as in TD(lambda).
"""

import time
from argparse import ArgumentParser
from collections import deque
from typing import Final

import numpy as np
from scipy.optimize import minimize

from icetable.bots.perceptron import Indexes, Inputs, Rows, Values
from icetable.bots.strategies.icepack.features import FAR, width_for
from icetable.bots.strategies.icepack.objectives import (
    NAMES,
    POINTS_PER_UNIT,
    Leaves,
    Objective,
    file_for,
    shares_of,
    spread_features,
)
from icetable.bots.strategies.icepack.turn_endings import ROLLS, turns_from
from icetable.core.seeds import new_rng
from icetable.games.icepack.patterns import CELLS
from icetable.games.icepack.rules import RULES
from scripts.fitting import Trainer

ROUNDS: Final = {"solo": 900, "duel": 250, "solo_race": 200, "race": 250}
GAMES: Final = 24  # in a round
HIDDEN: Final = [64, 32]
TD_LAMBDA: Final = 0.7  # for each turn
LONGEST: Final = 2 * FAR + 10  # turns of all players that are played
POINTS_NOISE, CHANCE_NOISE = 0.2, 0.005  # so that play strays from what the network already likes
SPREAD_ROUNDS: Final = 120  # the last, whose results the spread is fitted to


class SelfPlay:
    def __init__(self, players: int, is_race: bool) -> None:
        self.generator = np.random.default_rng([players, is_race])
        self.rng = new_rng(players, f"learning {NAMES[players, is_race]}")
        self.trainer = Trainer(
            [width_for(players), *HIDDEN], self.generator, is_race and players > 1
        )
        self.objective = Objective(players, is_race, self.trainer.network, np.zeros(0))
        self.results: deque[Values] = deque(maxlen=SPREAD_ROUNDS)

    def options(self) -> dict[str, object]:
        random, players = self.generator.random, self.objective.players
        turns = 30 if random() < 0.5 else int(self.generator.integers(3, FAR + 5))
        goals = [self.goal() for _ in range(players if self.objective.is_race else 0)]
        if goals and random() < 0.5:
            goals = goals[:1] * players
        if goals and random() < 0.7:
            turns = 0
        return {"players": players, "super_packed": random() < 0.2, "goals": goals, "turns": turns}

    def goal(self) -> str:
        most = [12, 6, 4] if self.generator.random() < 0.25 else [3, 2, 2]
        marks = self.generator.integers(most, endpoint=True)
        return "-".join(map(str, marks)) if marks.any() else "1-1-1"

    def dealt(self) -> Rows:
        packed = RULES.start(self.options())
        for _ in range(CELLS):
            packed = RULES.after(packed, RULES.sample_in(packed, self.rng))
        return packed

    def play(self) -> tuple[Inputs, Values]:
        """A round of games, side by side, and its samples."""
        objective, rows = self.objective, np.array([self.dealt() for _ in range(GAMES)])
        games, shares = np.arange(GAMES), np.full(GAMES, 0.5)
        played: list[tuple[Indexes, Leaves, Values, Values]] = []
        while len(games) and len(played) < LONGEST:
            here, turns = objective.leaves(rows), turns_from(rows)
            there = objective.leaves(turns.endings)
            estimates = objective.estimates(there)
            played.append(
                (
                    games,
                    here,
                    objective.estimates(here),
                    estimates[turns.picks(estimates)].mean(axis=1),
                )
            )
            noise = POINTS_NOISE if objective.is_in_points else CHANCE_NOISE
            picks = turns.picks(estimates + self.generator.normal(0, noise, len(estimates)))
            picked = picks[np.arange(len(games)), self.generator.integers(ROLLS, size=len(games))]
            shares[games], goes_on = shares_of(there.positions[picked]), ~there.is_over[picked]
            games, rows = games[goes_on], turns.endings[picked[goes_on]]
        td_errors, samples, results = np.zeros(GAMES), [], []
        for games, here, guessed, expected in reversed(played):
            estimates = expected + TD_LAMBDA * td_errors[games]
            td_errors[games] = estimates - guessed
            if objective.is_in_points:
                samples.append(
                    (here.inputs, here.signs * (estimates - here.banked) / POINTS_PER_UNIT)
                )
            else:
                samples.append((here.inputs, np.clip(0.5 + here.signs * (estimates - 0.5), 0, 1)))
            if objective.players > 1 and objective.is_in_points:
                results.append(np.column_stack([guessed, shares[games], spread_features(here)]))
        if results:
            self.results.append(np.concatenate(results))
        inputs, targets = map(np.concatenate, zip(*samples, strict=True))
        return inputs, targets

    def spread(self) -> Values:
        """The weights that best turn an expected lead into a chance of winning."""
        if not self.results:
            return np.zeros(0)
        leads, shares, causes = np.split(np.concatenate(self.results), [1, 2], axis=1)

        def cross_entropy(weights: Values) -> float:
            log_odds = leads[:, 0] / np.exp(causes @ weights)
            return float(np.mean(np.logaddexp(0, log_odds) - shares[:, 0] * log_odds))

        return np.asarray(minimize(cross_entropy, np.zeros(causes.shape[1])).x)


def learn(players: int, is_race: bool) -> None:
    self_play, name = SelfPlay(players, is_race), NAMES[players, is_race]
    for number in range(1, ROUNDS[name] + 1):
        inputs, targets = self_play.play()
        self_play.trainer.fit(inputs, targets, number / ROUNDS[name])
        if number % 50 == 0:
            print(
                f"{name}, round {number}: {len(targets)} lessons, a new game's target is "
                f"{targets[-GAMES:].mean():.3f}, {time.process_time():.0f} CPU s so far",
                flush=True,
            )
    self_play.trainer.save(file_for(players, is_race), spread=self_play.spread())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", search=ROUNDS, help="all of them, if left out")
    kind = parser.parse_args().kind
    for (players, is_race), name in NAMES.items():
        if kind in (None, name):
            learn(players, is_race)


if __name__ == "__main__":
    main()
