"""Learn Black ICE's weights: `OPENBLAS_NUM_THREADS=1 python -m scripts.train_blackice`.

It is seeded, and starts from a count of the work that each seat has left. Both seats' beliefs of
each position are samples: the next belief's value, or for the seat to move its best move's,
corrected by the later errors in that game, as in TD(lambda).
"""

import time
from typing import Final

import numpy as np
from numpy.typing import NDArray

from icetable.bots.perceptron import Indexes, Inputs, Rows, Values, logistic, structs
from icetable.bots.strategies.blackice import features
from icetable.bots.strategies.blackice.beliefs import BELIEF, Evidence
from icetable.bots.strategies.blackice.expectimax import WEIGHTS, inputs_of, ranks, static_values
from icetable.bots.strategies.blackice.successors import successors_of
from icetable.compiled.position import CHANCE, OVER
from icetable.core.seeds import new_rng
from icetable.games.blackice.rules import MOST_COLOURS, MOST_LOCKS, PLAYERS, RULES, Phase
from scripts.fitting import Trainer

ROUNDS: Final = 350
PRETRAINING_ROUNDS: Final = 8
GAMES: Final = 96  # at once. One that ends gives its place to a new one.
STEPS: Final = 24  # of each, in a round
HIDDEN: Final = [64, 32]
TD_LAMBDA: Final = 0.8  # for each step
TEMPERATURE: Final = 0.008  # of a chance, so that play strays from what the network already likes
LOG_ODDS_PER_ACTION: Final = 0.4  # log-odds, in the count that learning starts from


class SelfPlay:
    def __init__(self) -> None:
        self.generator, self.rng = np.random.default_rng(0), new_rng(0, "learning blackice")
        self.trainer = Trainer([features.WIDTH, *HIDDEN], self.generator, gives_odds=True)
        self.rows = np.array([RULES.start(self.options()) for _ in range(GAMES)])
        self.positions = structs(RULES.layout, self.rows)
        self.evidence = Evidence.none(GAMES)
        self.lengths: list[int] = []
        self.deal_with_codes()

    def options(self) -> dict[str, object]:
        """Big games are rare, since each gives many samples."""
        any_size = self.generator.integers([3, 4], [MOST_LOCKS, MOST_COLOURS], endpoint=True)
        sizes = [(3, 4), (MOST_LOCKS, MOST_COLOURS), any_size.tolist()]
        locks, colours = sizes[self.generator.choice(3, p=[0.85, 0.03, 0.12])]
        turns = 200 if self.generator.random() < 0.85 else int(self.generator.integers(1, 30))
        return {"players": PLAYERS, "locks": locks, "colors": colours, "max_turns": turns}

    def play(self, games: Indexes, moves: Indexes) -> None:
        self.evidence.note(games, self.rows[games], moves)
        for game, move in zip(games.tolist(), moves.tolist(), strict=True):
            self.rows[game] = RULES.after(self.rows[game], move)

    def by_chance(self, games: Indexes) -> Indexes:
        return np.array([RULES.sample_in(self.rows[game], self.rng) for game in games], np.int64)

    def deal_with_codes(self) -> None:
        phases, movers = self.positions["phase"], self.positions["to_move"]
        while len(games := np.flatnonzero((phases == Phase.HIDING) & (movers == CHANCE))):
            self.play(games, self.by_chance(games))

    def renew(self) -> None:
        for game in np.flatnonzero(self.positions["to_move"] == OVER):
            self.lengths.append(self.positions["turn"][game])
            self.rows[game] = RULES.start(self.options())
            for kept, fresh in zip(self.evidence, Evidence.none(1), strict=True):
                kept[game] = fresh[0]
        self.deal_with_codes()

    def beliefs(self) -> Rows:
        games, seats = np.divmod(np.arange(GAMES * PLAYERS), PLAYERS)
        return self.evidence.beliefs(games, self.rows[games], seats)

    def step(self) -> tuple[Inputs, Values, Values, NDArray[np.bool_]]:
        """One step in each game: inputs, values, better values, and whether the game goes on."""
        beliefs, network = self.beliefs(), self.trainer.network
        positions, inputs = structs(BELIEF, beliefs), inputs_of(beliefs)
        movers = np.flatnonzero(positions["to_move"] == positions["seat"])
        moves = np.empty(GAMES, np.int64)
        rolls = np.flatnonzero(self.positions["to_move"] == CHANCE)
        moves[rolls], bests = self.by_chance(rolls), np.empty(0)
        if len(movers):
            successors = successors_of(beliefs[movers])
            values = successors.means(static_values(network, successors.outcomes))
            blurred = values + self.generator.gumbel(0, TEMPERATURE, len(values))
            moves[movers // PLAYERS] = successors.moves[ranks(successors, blurred) == 0]
            bests = values[ranks(successors, values) == 0]
        self.play(np.arange(GAMES), moves)
        self.deal_with_codes()
        expected = static_values(network, self.beliefs())
        expected[movers] = bests
        goes_on = np.repeat(self.positions["to_move"] != OVER, PLAYERS)
        self.renew()
        return inputs, logistic(network(inputs)), expected, goes_on

    def samples(self) -> tuple[Inputs, Values]:
        td_errors, samples = np.zeros(GAMES * PLAYERS), []
        for inputs, guessed, expected, goes_on in reversed([self.step() for _ in range(STEPS)]):
            values = expected + TD_LAMBDA * td_errors * goes_on
            td_errors = values - guessed
            samples.append((inputs, np.clip(values, 0, 1)))
        inputs, targets = map(np.concatenate, zip(*samples, strict=True))
        return inputs, targets


def by_actions_left(inputs: Inputs) -> Values:
    counts = inputs[:, features.COUNTED : features.FITS].reshape(
        len(inputs), PLAYERS, -1, MOST_LOCKS
    )
    actions = counts[:, :, [features.UNSURE, features.MISFITS]].sum(axis=(2, 3))
    return logistic(LOG_ODDS_PER_ACTION * (actions[:, 1] - actions[:, 0]))


def main() -> None:
    self_play = SelfPlay()
    for number in range(1, ROUNDS + 1):
        inputs, targets = self_play.samples()
        if number <= PRETRAINING_ROUNDS:
            targets = by_actions_left(inputs)
        self_play.trainer.fit(inputs, targets, number / ROUNDS)
        if number % 25 == 0:
            print(
                f"round {number}: {len(self_play.lengths)} games of a median "
                f"{np.median(self_play.lengths)} turns, {time.process_time():.0f} CPU s so far",
                flush=True,
            )
            self_play.lengths.clear()
    self_play.trainer.save(WEIGHTS)


if __name__ == "__main__":
    main()
