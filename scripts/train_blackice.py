"""Learn Black ICE's weights: `OPENBLAS_NUM_THREADS=1 python -m scripts.train_blackice`.

It is seeded, and starts from a count of the work that each seat has left. Both seats' pictures of
each position are lessons: the next picture's worth, or for the seat to move its best move's,
corrected by a fading share of how far off the network proved later in that game.
"""

import time
from typing import Any, Final

import numpy as np

from icetable.bots.perceptron import Indexes, Rows, Signals, Worths, logistic, records
from icetable.bots.strategies.blackice import features
from icetable.bots.strategies.blackice.beliefs import PICTURE, Evidence
from icetable.bots.strategies.blackice.lookahead import WEIGHTS, at_a_glance, ranks, signals_of
from icetable.bots.strategies.blackice.steps import steps_from
from icetable.compiled.position import CHANCE, OVER
from icetable.core.seeds import new_rng
from icetable.games.blackice.rules import MOST_COLOURS, MOST_LOCKS, PLAYERS, RULES, Phase
from scripts.fitting import Tutor

ROUNDS: Final = 350
PRIMING_ROUNDS: Final = 8
GAMES: Final = 96  # at once. One that ends gives its place to a new one.
STEPS: Final = 24  # of each, in a round
HIDDEN: Final = [64, 32]
FADING: Final = 0.8  # for each step
BLUR: Final = 0.008  # of a chance, so that play strays from what the network already likes
ODDS_A_CHORE: Final = 0.4  # log-odds, in the count that learning starts from


class School:
    def __init__(self) -> None:
        self.source, self.rng = np.random.default_rng(0), new_rng(0, "learning blackice")
        self.tutor = Tutor([features.WIDTH, *HIDDEN], self.source, gives_odds=True)
        self.rows = np.array([RULES.start(self.options()) for _ in range(GAMES)])
        self.tables = records(RULES.layout, self.rows)
        self.evidence = Evidence.none(GAMES)
        self.lengths: list[int] = []
        self.deal_with_codes()

    def options(self) -> dict[str, Any]:
        """Big games are rare, since each gives many lessons."""
        any_size = self.source.integers([3, 4], [MOST_LOCKS, MOST_COLOURS], endpoint=True)
        sizes = [(3, 4), (MOST_LOCKS, MOST_COLOURS), any_size.tolist()]
        locks, colours = sizes[self.source.choice(3, p=[0.85, 0.03, 0.12])]
        turns = 200 if self.source.random() < 0.85 else int(self.source.integers(1, 30))
        return {"players": PLAYERS, "locks": locks, "colors": colours, "max_turns": turns}

    def play(self, games: Indexes, moves: Indexes) -> None:
        self.evidence.note(games, self.rows[games], moves)
        for game, move in zip(games.tolist(), moves.tolist(), strict=True):
            self.rows[game] = RULES.after(self.rows[game], move)

    def by_chance(self, games: Indexes) -> Indexes:
        return np.array([RULES.sample_in(self.rows[game], self.rng) for game in games], np.int64)

    def deal_with_codes(self) -> None:
        phases, movers = self.tables["phase"], self.tables["to_move"]
        while len(games := np.flatnonzero((phases == Phase.HIDING) & (movers == CHANCE))):
            self.play(games, self.by_chance(games))

    def renew(self) -> None:
        for game in np.flatnonzero(self.tables["to_move"] == OVER):
            self.lengths.append(self.tables["turn"][game])
            self.rows[game] = RULES.start(self.options())
            for kept, fresh in zip(self.evidence, Evidence.none(1), strict=True):
                kept[game] = fresh[0]
        self.deal_with_codes()

    def pictures(self) -> Rows:
        games, seats = np.divmod(np.arange(GAMES * PLAYERS), PLAYERS)
        return self.evidence.pictures(games, self.rows[games], seats)

    def step(self) -> tuple[Signals, Worths, Worths, Any]:
        """One step in each game: signals, worths, better worths, and whether the game goes on."""
        pictures, pupil = self.pictures(), self.tutor.pupil
        tables, signals = records(PICTURE, pictures), signals_of(pictures)
        movers = np.flatnonzero(tables["to_move"] == tables["seat"])
        moves, rolls = np.empty(GAMES, np.int64), np.flatnonzero(self.tables["to_move"] == CHANCE)
        moves[rolls], bests = self.by_chance(rolls), np.empty(0)
        if len(movers):
            steps = steps_from(pictures[movers])
            worths = steps.means(at_a_glance(pupil, steps.outcomes))
            blurred = worths + self.source.gumbel(0, BLUR, len(worths))
            moves[movers // PLAYERS] = steps.moves[ranks(steps, blurred) == 0]
            bests = worths[ranks(steps, worths) == 0]
        self.play(np.arange(GAMES), moves)
        self.deal_with_codes()
        expected = at_a_glance(pupil, self.pictures())
        expected[movers] = bests
        goes_on = np.repeat(self.tables["to_move"] != OVER, PLAYERS)
        self.renew()
        return signals, logistic(pupil(signals)), expected, goes_on

    def lessons(self) -> tuple[Signals, Worths]:
        surprises, lessons = np.zeros(GAMES * PLAYERS), []
        for signals, guessed, expected, goes_on in reversed([self.step() for _ in range(STEPS)]):
            worths = expected + FADING * surprises * goes_on
            surprises = worths - guessed
            lessons.append((signals, np.clip(worths, 0, 1)))
        signals, targets = map(np.concatenate, zip(*lessons, strict=True))
        return signals, targets


def by_chores(signals: Signals) -> Worths:
    counts = signals[:, features.COUNTED : features.FITS].reshape(
        len(signals), PLAYERS, -1, MOST_LOCKS
    )
    chores = counts[:, :, [features.UNSURE, features.MISFITS]].sum(axis=(2, 3))
    return logistic(ODDS_A_CHORE * (chores[:, 1] - chores[:, 0]))


def main() -> None:
    school = School()
    for number in range(1, ROUNDS + 1):
        signals, targets = school.lessons()
        if number <= PRIMING_ROUNDS:
            targets = by_chores(signals)
        school.tutor.teach(signals, targets, number / ROUNDS)
        if number % 25 == 0:
            print(
                f"round {number}: {len(school.lengths)} games of a median "
                f"{np.median(school.lengths)} turns, {time.process_time():.0f} CPU s so far",
                flush=True,
            )
            school.lengths.clear()
    school.tutor.save(WEIGHTS)


if __name__ == "__main__":
    main()
