"""Black ICE: both seats' beliefs of each position are samples.

A target is the next belief's value, or for the seat to move its best move's, corrected by the later
errors in that game, as in TD(lambda). Learning starts from a count of the work that each has left.
"""

from typing import ClassVar, Final

import numpy as np
from numpy.typing import NDArray

from icetable.bots.arrays import Indexes, Inputs, Rows, Values, logistic, structs
from icetable.bots.ladder import HARD
from icetable.bots.model import Model
from icetable.bots.strategies.blackice import features
from icetable.bots.strategies.blackice.beliefs import BELIEF, Evidence
from icetable.bots.strategies.blackice.expectimax import inputs_of, ranks, static_values
from icetable.bots.strategies.blackice.successors import Successors, successors_of
from icetable.compiled.position import CHANCE, OVER, Packed
from icetable.core.seeds import new_rng
from icetable.games.blackice.rules import MOST_COLOURS, MOST_LOCKS, PLAYERS, RULES, Phase
from icetable.training.recipe import Loss, Recipe, Samples, chance_targets

GAMES: Final = 32  # at once. One that ends gives its place to a new one.
STEPS: Final = 200  # of each, in one part of a round
PRETRAINING: Final = 0.02  # of the training
TD_LAMBDA: Final = 0.8  # for each step
TEMPERATURE: Final = 0.008  # of a chance, so that play strays from what the network already likes
LOG_ODDS_PER_ACTION: Final = 0.4  # in the count that learning starts from


class BlackIceRecipe(Recipe):
    parts: ClassVar[int] = 4
    window: ClassVar[int] = 5
    passes: ClassVar[float] = 2
    loss: ClassVar[Loss] = Loss.CHANCES
    rounds: ClassVar[int] = 300
    trial_level: ClassVar[int] = HARD

    def play(self, model: Model, seed: int, progress: float) -> Samples:
        inputs, chances = SelfPlay(self, model, seed).samples()
        chances = by_actions_left(inputs) if progress < PRETRAINING else chances
        return Samples(inputs.astype(np.float16), chance_targets(chances[:, None]))


class SelfPlay:
    def __init__(self, recipe: Recipe, model: Model, seed: int) -> None:
        self.options, self.network = dict(recipe.start().options), model.network
        self.generator, self.rng = np.random.default_rng(seed), new_rng(seed, "self-play")
        self.rows = np.array([self.new_game() for _ in range(GAMES)])
        self.positions = structs(RULES.layout, self.rows)
        self.evidence = Evidence.none(GAMES)
        self.deal_with_codes()

    def new_game(self) -> Packed:
        """A few have another size, or few turns. Big games are rare, as each gives many samples."""
        options, random = dict(self.options), self.generator.random
        if (draw := random()) < 0.15:
            sizes = self.generator.integers([3, 4], [MOST_LOCKS, MOST_COLOURS], endpoint=True)
            options["locks"], options["colors"] = (
                (MOST_LOCKS, MOST_COLOURS) if draw < 0.03 else sizes.tolist()
            )
        if random() < 0.15:
            options["max_turns"] = int(self.generator.integers(1, 30))
        return RULES.start(options)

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
            self.rows[game] = self.new_game()
            for kept, fresh in zip(self.evidence, Evidence.none(1), strict=True):
                kept[game] = fresh[0]
        self.deal_with_codes()

    def beliefs(self) -> Rows:
        """Each game's, seat by seat."""
        games, seats = np.divmod(np.arange(GAMES * PLAYERS), PLAYERS)
        return self.evidence.beliefs(games, self.rows[games], seats)

    def successors(self, beliefs: Rows) -> Successors:
        return successors_of(beliefs)

    def choices(self, beliefs: Rows, movers: Indexes) -> tuple[Indexes, Values]:
        """For each of those beliefs, the move to play and the best move's value."""
        successors = self.successors(beliefs[movers])
        values = successors.means(static_values(self.network, successors.outcomes))
        noisy = values + self.generator.gumbel(0, TEMPERATURE, len(values))
        return successors.moves[ranks(successors, noisy) == 0], values[
            ranks(successors, values) == 0
        ]

    def step(self) -> tuple[Inputs, Values, Values, NDArray[np.bool_]]:
        """One step in each game: inputs, values, better values, and whether the game goes on."""
        beliefs = self.beliefs()
        positions, inputs = structs(BELIEF, beliefs), inputs_of(beliefs)
        movers = np.flatnonzero(positions["to_move"] == positions["seat"])
        moves, bests = np.empty(GAMES, np.int64), np.empty(0)
        rolls = np.flatnonzero(self.positions["to_move"] == CHANCE)
        moves[rolls] = self.by_chance(rolls)
        if len(movers):
            moves[movers // PLAYERS], bests = self.choices(beliefs, movers)
        self.play(np.arange(GAMES), moves)
        self.deal_with_codes()
        expected = static_values(self.network, self.beliefs())
        expected[movers] = bests
        goes_on = np.repeat(self.positions["to_move"] != OVER, PLAYERS)
        self.renew()
        return inputs, logistic(self.network(inputs)[:, 0].astype(float)), expected, goes_on

    def samples(self) -> tuple[Inputs, Values]:
        td_errors, samples = np.zeros(GAMES * PLAYERS), []
        for inputs, guessed, expected, goes_on in reversed([self.step() for _ in range(STEPS)]):
            values = expected + TD_LAMBDA * td_errors * goes_on
            td_errors = values - guessed
            samples.append((inputs, values))
        inputs, targets = map(np.concatenate, zip(*samples, strict=True))
        return inputs, targets


def by_actions_left(inputs: Inputs) -> Values:
    counts = inputs[:, features.COUNTED : features.FITS].reshape(
        len(inputs), PLAYERS, -1, MOST_LOCKS
    )
    actions = counts[:, :, [features.UNSURE, features.MISFITS]].sum(axis=(2, 3))
    return logistic(LOG_ODDS_PER_ACTION * (actions[:, 1] - actions[:, 0]))
