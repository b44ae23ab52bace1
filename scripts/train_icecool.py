"""Fit ICECOOL2's forecast to seeded games of medium bots: `python -m scripts.train_icecool`.

Those bots use heuristics, so the games owe nothing to the weights that this writes.
"""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from scipy.optimize import minimize

import icetable
from icetable.analysis.review import outcome
from icetable.bots.strategies.icecool import forecast
from icetable.bots.strategies.icecool.forecast import Features
from icetable.bots.strategies.icecool.round_network import (
    FISH_LEFT,
    LOST_ID,
    Array,
    Network,
    features,
)
from icetable.compiled.position import CHANCE
from icetable.games.icecool.referee.position import Next, Phase, Position
from icetable.games.icecool.referee.steps import Landed, Step

FIRST_SEED = 500_000
GAMES = {2: 260, 3: 170, 4: 80}  # by the number of players
HIDDEN_UNITS = 12
SWEEPS = 6
STEPS_A_SWEEP = 80
TD_LAMBDA = 0.6  # TD(λ): how much of a target is the later target, and not the next estimate
RIDGE = 3e-5
DIGITS = 4


IceCoolState: TypeAlias = icetable.State[Position, Step, Position]


class Round(NamedTuple):
    rows: Array  # by turn, Runner and feature
    end: Array  # by Runner: the fish that were left, and whether the ID was lost


def played(players: int, seed: int) -> IceCoolState:
    match, bot = icetable.Match("icecool", seed, players=players), icetable.new_bot("medium", seed)
    while match.state.to_move is not None:
        match.play(bot.choose(match.state))
    return cast(IceCoolState, match.state)


def rounds_of(game: IceCoolState) -> Iterator[Round]:
    turns: dict[int, Position] = {}
    for before, link in game.steps_since(0):
        if before.phase in (Phase.PLACING, Phase.AIMING):
            turns[before.turn] = before
        # The round's last position can be seen as long as the deck has a card to draw.
        end = link.stored
        if isinstance(link.move, Landed) and end.then == Next.NEXT_ROUND:
            if end.to_move == CHANCE:
                ends = [(len(end.fish[seat]), end.catches[seat] > 0) for seat in end.runners]
                yield Round(np.array([*map(features, turns.values())]), np.array(ends))
            turns = {}


def targets(played: Round, network: Network, td_lambda: float) -> Array:
    """Backwards from the round's end, as the share of fish won and the chance of a lost ID."""
    shares, left = network.shares(played.rows), played.rows[..., FISH_LEFT]
    # Counted as fish left at the end, a target carries over from turn to turn unchanged.
    estimates = np.stack([left * (1 - shares[..., FISH_LEFT]), shares[..., LOST_ID]], 2)
    ends, later = np.empty_like(estimates), played.end
    for turn in reversed(range(len(ends))):
        ends[turn] = later
        later = td_lambda * later + (1 - td_lambda) * estimates[turn]
    ends[..., FISH_LEFT] = 1 - ends[..., FISH_LEFT] / left
    return ends.reshape(-1, 2)


def fit_network(rounds: Sequence[Round]) -> Network:
    rows = np.concatenate([np.concatenate(each.rows) for each in rounds])
    shape = rows.shape[1] + 1, HIDDEN_UNITS
    # An ID that is lost already has nothing to teach.
    sample_weights = np.stack([rows[:, FISH_LEFT] / 2, 1 - rows[:, LOST_ID]], 1) / len(rows)

    def unpacked(weights: Array) -> Network:
        hidden, output = np.split(weights, [np.prod(shape)])
        return Network(hidden.reshape(shape), output.reshape(-1, 2))

    def loss(weights: Array, wanted: Array) -> tuple[float, Array]:
        network = unpacked(weights)
        inner = network.inner(rows)
        logits = inner @ network.output[:-1] + network.output[-1]
        cross_entropy = (sample_weights * (np.logaddexp(0, logits) - wanted * logits)).sum()
        outer = sample_weights * (1 / (1 + np.exp(-logits)) - wanted)
        back = outer @ network.output[:-1].T * (1 - inner**2)
        gradients = [rows.T @ back, back.sum(0), inner.T @ outer, outer.sum(0)]
        gradient = np.concatenate([each.ravel() for each in gradients])
        return cross_entropy + RIDGE * weights @ weights, gradient + 2 * RIDGE * weights

    weights = np.random.default_rng(0).normal(0, 0.2, np.prod(shape) + 2 * (HIDDEN_UNITS + 1))
    for sweep in range(SWEEPS):
        td_lambda = TD_LAMBDA if sweep else 1.0
        wanted = np.concatenate([targets(each, unpacked(weights), td_lambda) for each in rounds])
        options = {"maxiter": STEPS_A_SWEEP}
        weights = minimize(loss, weights, (wanted,), "L-BFGS-B", True, options=options).x
    return unpacked(weights.round(DIGITS))


class Evidence(NamedTuple):
    """The positions of all games of one size, and how each game ended."""

    features: Features
    scores: Array
    wins: Array


def evidence(games: Sequence[IceCoolState], network: Network) -> Evidence:
    positions, scores, wins = [], [], []
    for game in games:
        for before, _ in game.steps_since(0):
            if before.phase in (Phase.PLACING, Phase.AIMING):
                positions.append(forecast.as_known(before, None))
                scores.append(game.scores)
                wins.append(outcome(game))
    return Evidence(forecast.features_of(positions, network), np.array(scores), np.array(wins))


def fit_gains(samples: Sequence[Evidence]) -> Array:
    """By least squares, on the points that each seat went on to gain over the table's mean."""

    def leads(by_seat: Array) -> Array:
        return np.concatenate(by_seat - by_seat.mean(1, keepdims=True))

    assets = np.concatenate([leads(each.features.assets) for each in samples])
    gained = np.concatenate([leads(each.scores - each.features.points) for each in samples])
    return np.asarray(np.linalg.lstsq(assets, gained)[0], np.float64)


def fit_spreads(samples: Sequence[Evidence], gains: Array) -> Array:
    def loss(logs: Array) -> float:
        said = [forecast.chances_from(each.features, gains, np.exp(logs)) for each in samples]
        pairs = zip(samples, said, strict=True)
        return float(-sum((each.wins * np.log(chances + 1e-9)).sum() for each, chances in pairs))

    start = np.zeros(samples[0].features.variance_terms.shape[1])
    return np.asarray(np.exp(minimize(loss, start, bounds=[(-3, 4)] * len(start)).x))


def train(by_size: Sequence[Sequence[IceCoolState]]) -> None:
    network = fit_network([each for games in by_size for game in games for each in rounds_of(game)])
    samples = [evidence(games, network) for games in by_size]
    gains = fit_gains(samples)
    weights = {**network._asdict(), "gains": gains, "spreads": fit_spreads(samples, gains)}
    lines = (f'"{key}": {json.dumps(each.round(DIGITS).tolist())}' for key, each in weights.items())
    forecast.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    train([[played(size, FIRST_SEED + n) for n in range(count)] for size, count in GAMES.items()])
