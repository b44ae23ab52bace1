"""Learn Ice Pack's weights: `OPENBLAS_NUM_THREADS=1 python -m scripts.train_icepack [KIND]`.

It starts from nothing, and is seeded. A position's lesson is its exact mean over all rolls, a turn
on, corrected by a fading share of how far off the network proved later in that game.
"""

import time
from argparse import ArgumentParser
from collections import deque
from typing import Any, Final

import numpy as np
from scipy.optimize import minimize

from icetable.bots.perceptron import Indexes, Rows, Signals, Worths
from icetable.bots.strategies.icepack.aims import (
    NAMES,
    POINTS_A_UNIT,
    Aim,
    Survey,
    doubts,
    file_for,
    shares_of,
)
from icetable.bots.strategies.icepack.features import FAR, width_for
from icetable.bots.strategies.icepack.turn import ROLLS, turns_from
from icetable.core.seeds import new_rng
from icetable.games.icepack.patterns import CELLS
from icetable.games.icepack.rules import RULES
from scripts.fitting import Tutor

ROUNDS: Final = {"solo": 900, "duel": 250, "solo_race": 200, "race": 250}
GAMES: Final = 24  # in a round
HIDDEN: Final = [64, 32]
FADING: Final = 0.7  # for each turn
LONGEST: Final = 2 * FAR + 10  # turns of all players that are played
POINTS_BLUR, CHANCE_BLUR = 0.2, 0.005  # so that play strays from what the network already likes
SPREAD_ROUNDS: Final = 120  # the last, whose results the spread is fitted to


class School:
    def __init__(self, players: int, is_race: bool) -> None:
        self.source = np.random.default_rng([players, is_race])
        self.rng = new_rng(players, f"learning {NAMES[players, is_race]}")
        self.tutor = Tutor([width_for(players), *HIDDEN], self.source, is_race and players > 1)
        self.aim = Aim(players, is_race, self.tutor.pupil, np.zeros(0))
        self.results: deque[Worths] = deque(maxlen=SPREAD_ROUNDS)

    def options(self) -> dict[str, Any]:
        random, players = self.source.random, self.aim.players
        turns = 30 if random() < 0.5 else int(self.source.integers(3, FAR + 5))
        goals = [self.goal() for _ in range(players if self.aim.is_race else 0)]
        if goals and random() < 0.5:
            goals = goals[:1] * players
        if goals and random() < 0.7:
            turns = 0
        return {"players": players, "super_packed": random() < 0.2, "goals": goals, "turns": turns}

    def goal(self) -> str:
        most = [12, 6, 4] if self.source.random() < 0.25 else [3, 2, 2]
        marks = self.source.integers(most, endpoint=True)
        return "-".join(map(str, marks)) if marks.any() else "1-1-1"

    def dealt(self) -> Rows:
        packed = RULES.start(self.options())
        for _ in range(CELLS):
            packed = RULES.after(packed, RULES.sample_in(packed, self.rng))
        return packed

    def play(self) -> tuple[Signals, Worths]:
        """A round of games, side by side, and its lessons."""
        aim, rows = self.aim, np.array([self.dealt() for _ in range(GAMES)])
        games, shares = np.arange(GAMES), np.full(GAMES, 0.5)
        played: list[tuple[Indexes, Survey, Worths, Worths]] = []
        while len(games) and len(played) < LONGEST:
            here, turns = aim.survey(rows), turns_from(rows)
            there = aim.survey(turns.endings)
            merits = aim.merits(there)
            played.append((games, here, aim.merits(here), merits[turns.picks(merits)].mean(axis=1)))
            blur = POINTS_BLUR if aim.is_in_points else CHANCE_BLUR
            picks = turns.picks(merits + self.source.normal(0, blur, len(merits)))
            picked = picks[np.arange(len(games)), self.source.integers(ROLLS, size=len(games))]
            shares[games], goes_on = shares_of(there.tables[picked]), ~there.is_over[picked]
            games, rows = games[goes_on], turns.endings[picked[goes_on]]
        surprises, lessons, results = np.zeros(GAMES), [], []
        for games, here, guessed, expected in reversed(played):
            merits = expected + FADING * surprises[games]
            surprises[games] = merits - guessed
            if aim.is_in_points:
                lessons.append((here.signals, here.signs * (merits - here.banked) / POINTS_A_UNIT))
            else:
                lessons.append((here.signals, np.clip(0.5 + here.signs * (merits - 0.5), 0, 1)))
            if aim.players > 1 and aim.is_in_points:
                results.append(np.column_stack([guessed, shares[games], doubts(here)]))
        if results:
            self.results.append(np.concatenate(results))
        signals, targets = map(np.concatenate, zip(*lessons, strict=True))
        return signals, targets

    def spread(self) -> Worths:
        """The weights that best turn an expected lead into a chance of winning."""
        if not self.results:
            return np.zeros(0)
        leads, shares, causes = np.split(np.concatenate(self.results), [1, 2], axis=1)

        def surprise(weights: Worths) -> float:
            log_odds = leads[:, 0] / np.exp(causes @ weights)
            return float(np.mean(np.logaddexp(0, log_odds) - shares[:, 0] * log_odds))

        return np.asarray(minimize(surprise, np.zeros(causes.shape[1])).x)


def learn(players: int, is_race: bool) -> None:
    school, name = School(players, is_race), NAMES[players, is_race]
    for number in range(1, ROUNDS[name] + 1):
        signals, targets = school.play()
        school.tutor.teach(signals, targets, number / ROUNDS[name])
        if number % 50 == 0:
            print(
                f"{name}, round {number}: {len(targets)} lessons, a new game's target is "
                f"{targets[-GAMES:].mean():.3f}, {time.process_time():.0f} CPU s so far",
                flush=True,
            )
    school.tutor.save(file_for(players, is_race), spread=school.spread())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=ROUNDS, help="all of them, if left out")
    kind = parser.parse_args().kind
    for (players, is_race), name in NAMES.items():
        if kind in (None, name):
            learn(players, is_race)


if __name__ == "__main__":
    main()
