"""ICECOOL2: how rounds end, both between unsteady bots and between steady players of the model.

The unsteady bots' games, which go as people's do, also show how cards and rounds turn into wins.
"""

from collections.abc import Iterator
from typing import ClassVar, Final, TypeAlias, cast

import numpy as np
from scipy.optimize import minimize

from icetable.analysis.review import outcome
from icetable.bots.ladder import HARD
from icetable.bots.model import Model
from icetable.bots.network import Network
from icetable.bots.strategies.icecool import forecast, heuristics
from icetable.bots.strategies.icecool.forecast import GAINS, SPREADS, Features, Forecaster
from icetable.bots.strategies.icecool.monte_carlo import Manner, best_move, hasty
from icetable.bots.strategies.icecool.round_network import (
    FISH_LEFT,
    LOST_ID,
    WIDTH,
    Array,
    features,
    shares_for,
)
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream, below
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.games.icecool.referee.position import Next, Phase, Position
from icetable.games.icecool.referee.steps import Landed, Step
from icetable.training.recipe import Loss, Recipe, Samples, chance_targets

IceCoolState: TypeAlias = State[Position, Step, Position]

STEADY_TABLES: Final = (2, 2, 2, 2, 3, 4)  # one of these is drawn for each game
UNSTEADY_TABLES: Final = (2, 3, 4)
UNSTEADY_LEVEL: Final = 4
MOST_FLICKS: Final = 60  # in a round, so that an untrained model's games end
TD_LAMBDA: Final = 0.5  # for each turn
SEATS: Final = max(UNSTEADY_TABLES)
NOTE_EVERY: Final = 4  # turns
ASSETS: Final = len(forecast.DESIGN.constants[GAINS])
RIDGE: Final = 20.0  # holds the gains near their first values while there are few games


class IceCoolRecipe(Recipe):
    parts: ClassVar[int] = 4
    window: ClassVar[int] = 200
    passes: ClassVar[float] = 40
    batch: ClassVar[int] = 256
    loss: ClassVar[Loss] = Loss.CHANCES
    rounds: ClassVar[int] = 160
    trial_level: ClassVar[int] = HARD
    trial_seeds: ClassVar[int] = 1

    def play(self, model: Model, seed: int, progress: float) -> Samples:
        rng = new_rng(seed, "self-play")
        steady = hasty(Forecaster(model, is_steady=True))
        games = {
            True: self._game(STEADY_TABLES, steady, rng),
            False: self._game(UNSTEADY_TABLES, None, rng),
        }
        rounds = (each for is_steady, game in games.items() for each in rounds_of(game, is_steady))
        columns = [
            (rows.reshape(-1, WIDTH), targets(rows, end, model.network)) for rows, end in rounds
        ]
        rows, wanted = map(np.concatenate, zip(*columns, strict=True))
        # An ID that is lost already has nothing to teach.
        weights = np.stack([rows[:, FISH_LEFT] / 2, 1 - rows[:, LOST_ID]], axis=1)
        notes = notes_on(games[False], model.network).astype(np.float32)
        return Samples(rows.astype(np.float16), chance_targets(wanted, weights), notes)

    def _game(self, sizes: tuple[int, ...], manner: Manner | None, rng: Stream) -> IceCoolState:
        players = sizes[below(rng, len(sizes))]
        start = self.start(players=players, tournament=False, max_flicks=MOST_FLICKS)
        state = cast(IceCoolState, start)
        while state.to_move is not None:
            if state.to_move == CHANCE or state.is_forced:
                state.apply(state.sample(rng))
            elif manner:
                state.apply(best_move(state.position(), rng, manner))
            else:
                state.apply(heuristics.choose(state, heuristics.SKILLS[UNSTEADY_LEVEL], rng))
        return state

    def constants(self, model: Model, notes: Array) -> dict[str, Array]:
        tables = {size: read_notes(notes[notes[:, 0] == size], size) for size in SPREADS}
        assets = np.concatenate([leads(found.assets) for found, _, _ in tables.values()])
        gained = np.concatenate([leads(end - found.points) for found, end, _ in tables.values()])
        first = np.array(forecast.DESIGN.constants[GAINS])
        normal = assets.T @ assets + RIDGE * np.eye(ASSETS)
        gains = first + np.linalg.solve(normal, assets.T @ (gained - assets @ first))
        constants = {GAINS: gains}
        for size, (found, _, wins) in tables.items():
            constants[SPREADS[size]] = fit_spreads(
                found, wins, gains, model.constants[SPREADS[size]]
            )
        return constants


def rounds_of(game: IceCoolState, is_steady: bool) -> Iterator[tuple[Array, Array]]:
    """Features by turn and Runner. Then by Runner, the fish left and whether the ID was lost."""
    turns: dict[int, Position] = {}
    for before, link in game.steps_since(0):
        if before.phase in (Phase.PLACING, Phase.AIMING):
            turns[before.turn] = before
        # The round's last position can be seen as long as the deck has a card to draw.
        end = link.stored
        if isinstance(link.move, Landed) and end.then == Next.NEXT_ROUND:
            if end.to_move == CHANCE:
                ends = [(len(end.fish[seat]), end.catches[seat] > 0) for seat in end.runners]
                yield (
                    np.array([features(each, is_steady) for each in turns.values()]),
                    np.array(ends),
                )
            turns = {}


def targets(rows: Array, end: Array, network: Network) -> Array:
    """Backwards from the round's end, as the share of fish won and the chance of a lost ID."""
    shares, left = shares_for(rows, network), rows[..., FISH_LEFT]
    # Counted as fish left at the end, a target carries over from turn to turn unchanged.
    estimates = np.stack([left * (1 - shares[..., FISH_LEFT]), shares[..., LOST_ID]], 2)
    ends, later = np.empty_like(estimates), end
    for turn in reversed(range(len(ends))):
        ends[turn] = later
        later = TD_LAMBDA * later + (1 - TD_LAMBDA) * estimates[turn]
    ends[..., FISH_LEFT] = 1 - ends[..., FISH_LEFT] / left
    return ends.reshape(-1, 2)


def notes_on(game: IceCoolState, network: Network) -> Array:
    """A row for each of some turns: the table's size, and what `read_notes` gives."""
    aiming = [before for before, _ in game.steps_since(0) if before.phase == Phase.AIMING]
    positions = [forecast.as_known(position, None) for position in aiming[::NOTE_EVERY]]
    found = forecast.features_of(positions, network, is_steady=False)
    by_seat = np.zeros((len(positions), SEATS, 3 + ASSETS))
    ends = (np.broadcast_to(each, found.points.shape) for each in (game.scores, outcome(game)))
    by_seat[:, : game.players] = np.dstack([*ends, found.points, found.assets])
    sizes = np.full(len(positions), game.players)
    return np.column_stack(
        [sizes, by_seat.reshape(len(sizes), -1), found.unseen, found.variance_terms]
    )


def read_notes(notes: Array, players: int) -> tuple[Features, Array, Array]:
    """With each seat's final score and share of the win."""
    _, seats, unseen, terms = np.split(notes, np.cumsum([1, SEATS * (3 + ASSETS), 1]), axis=1)
    by_seat = seats.reshape(-1, SEATS, 3 + ASSETS)[:, :players]
    found = Features(by_seat[..., 2], by_seat[..., 3:], terms, unseen[:, 0])
    return found, by_seat[..., 0], by_seat[..., 1]


def leads(by_seat: Array) -> Array:
    """Over the table's mean, with positions and seats on one axis."""
    return np.asarray(by_seat - by_seat.mean(1, keepdims=True)).reshape(-1, *by_seat.shape[2:])


def fit_spreads(found: Features, wins: Array, gains: Array, spreads: Array) -> Array:
    def loss(logs: Array) -> float:
        chances = forecast.chances_from(found, gains, np.exp(logs))
        return float(-(wins * np.log(chances + 1e-9)).sum())

    return np.asarray(np.exp(minimize(loss, np.log(spreads), bounds=[(-3, 4)] * len(spreads)).x))
