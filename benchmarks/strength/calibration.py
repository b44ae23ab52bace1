"""Whether a game's forecasts come true.

`python -m benchmarks.strength.calibration GAME [KEY=VALUE ...]`.

Medium bots play seeded games. The baseline sees the current scores and nothing else. It is fitted
on nine tenths of the games and tried on the other tenth, for each tenth in turn.
"""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

import icetable
from icetable.analysis.review import outcome, review_of
from icetable.bots.strategies.registry import strategy_for
from icetable.core.options import Values
from icetable.core.seeds import new_rng

Array: TypeAlias = NDArray[np.float64]

FIRST_SEED = 1_000_000  # far from any that a bot was trained on
FOLDS = 10
WELL_FILLED = 300  # different games in a tenth
TOLERANCE = 0.05
RIDGE = 1e-4
NORMAL_95 = 1.96


class Sample(NamedTuple):
    """A row for each position, and but for `games` a column for each seat."""

    games: NDArray[np.int64]
    forecasts: Array
    scores: Array
    outcomes: Array


def played(game: str, options: Values, seed: int, level: str = "medium") -> icetable.State:
    match, bot = icetable.Match(game, seed, **options), icetable.new_bot(level, seed)
    while match.state.to_move is not None:
        match.play(bot.choose(match.state))
    return match.state


def sample(game: str, options: dict[str, str], seeds: range, every: int, graph: bool) -> Sample:
    """Every step is as likely to be taken. So many from each game would favour the short games."""
    rows = []
    for seed in seeds:
        end, rng = played(game, options, seed), new_rng(seed, purpose="forecast")
        strategy, chances = strategy_for(end.game.name), review_of(end).chances if graph else ()
        for step in range(seed % every, end.steps, every):
            state = end.rewound(step)
            forecast = chances[step] if graph else strategy.forecast(state, rng)
            rows.append((seed - seeds.start, forecast, state.scores, outcome(end)))
    return Sample(*map(np.array, zip(*rows, strict=True)))


def score_features(scores: Array) -> Array:
    """For each position and seat: which seat it is, and its score, lead and rank, early or late."""
    positions, seats = scores.shape
    scores = (scores - scores.mean()) / (scores.std() or 1)
    rivals = np.stack([np.delete(scores, seat, 1).max(1) for seat in range(seats)], 1)
    lead, lateness = scores - rivals, scores.mean(1, keepdims=True)
    standings = [scores, scores**2, lead * abs(lead), np.sign(lead)]
    columns = [each * lateness**power for each in standings for power in range(3)]
    return np.dstack([*columns, np.broadcast_to(np.eye(seats), (positions, seats, seats))])


def chances_from_scores(taken: Sample, known: NDArray[np.bool_]) -> Array:
    features = score_features(taken.scores)
    seen, won = features[known], taken.outcomes[known]

    def loss(weights: Array) -> tuple[float, Array]:
        logs = log_softmax(seen @ weights, axis=1)
        gradient = np.einsum("ps,psf->f", np.exp(logs) - won, seen) / len(seen)
        cross_entropy = -(won * logs).sum() / len(seen)
        return cross_entropy + RIDGE * weights @ weights, gradient + 2 * RIDGE * weights

    weights = minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x
    return np.asarray(softmax(features[~known] @ weights, axis=1))


def score_from_score(taken: Sample, known: NDArray[np.bool_]) -> Array:
    powers = np.vander(taken.scores[:, 0], 4)
    return np.asarray(powers[~known] @ np.linalg.lstsq(powers[known], taken.outcomes[known])[0])


def baseline(taken: Sample, fit: Callable[[Sample, NDArray[np.bool_]], Array]) -> Array:
    forecasts = np.empty_like(taken.forecasts)
    for fold in range(FOLDS):
        known = taken.games % FOLDS != fold
        forecasts[~known] = fit(taken, known)
    return forecasts


def margin(values: Array, games: NDArray[np.int64]) -> float:
    """Half the 95% interval of the mean. A game's positions count as one piece of evidence."""
    sums = np.bincount(games, values - values.mean())
    return float(NORMAL_95 * np.sqrt(sums @ sums) / len(values))


def tenths(taken: Sample) -> Iterator[str]:
    yield f"| Tenth | Forecast | Won | Forecasts | Games | Within {100 * TOLERANCE:.0f} points |"
    yield "|---|---|---|---|---|---|"
    games = np.broadcast_to(taken.games[:, None], taken.forecasts.shape)
    for tenth in range(10):
        inside = np.minimum(10 * taken.forecasts, 9).astype(int) == tenth
        if inside.any():
            said, won, count = taken.forecasts[inside], taken.outcomes[inside], inside.sum()
            filled = len(set(games[inside]))
            is_near = "yes" if abs(said.mean() - won.mean()) <= TOLERANCE else "NO"
            yield (
                f"| {10 * tenth}–{10 * tenth + 10}% | {said.mean():.1%} "
                f"| {won.mean():.1%} ± {100 * margin(won - said, games[inside]):.1f} | {count:,} "
                f"| {filled:,} | {is_near if filled >= WELL_FILLED else 'not well filled'} |"
            )
    yield f"\nA tenth is well filled when at least {WELL_FILLED} games reach it."


def brier(taken: Sample) -> str:
    ours, theirs = (
        ((forecasts - taken.outcomes) ** 2).mean(1)
        for forecasts in (taken.forecasts, baseline(taken, chances_from_scores))
    )
    return (
        f"Brier score, the mean over seats: {ours.mean():.4f}, against {theirs.mean():.4f} from "
        f"the scores alone. The gain is {(theirs - ours).mean():.4f} "
        f"± {margin(theirs - ours, taken.games):.4f}."
    )


def solo_errors(taken: Sample) -> Iterator[str]:
    yield "| Expected score | Bias | Root mean square error |\n|---|---|---|"
    guesses = {"Forecast": taken.forecasts, "From the score": baseline(taken, score_from_score)}
    for name, forecasts in guesses.items():
        errors = (forecasts - taken.outcomes)[:, 0]
        bias = f"{errors.mean():+.2f} ± {margin(errors, taken.games):.2f}"
        yield f"| {name} | {bias} | {np.sqrt((errors**2).mean()):.2f} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("options", nargs="*", metavar="KEY=VALUE")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first game")
    parser.add_argument("--every", type=int, default=7, help="steps between forecasts")
    parser.add_argument("--graph", action="store_true", help="take them from reviews: slower")
    asked = parser.parse_args()
    options = dict(option.partition("=")[::2] for option in asked.options)
    taken = sample(
        asked.game, options, range(asked.seed, asked.seed + asked.games), asked.every, asked.graph
    )
    is_solo = taken.scores.shape[1] == 1
    print(*(solo_errors(taken) if is_solo else [*tenths(taken), brier(taken)]), sep="\n")
    print(
        f"{asked.games:,} games, {len(taken.games):,} positions, {time.process_time():.0f} CPU s."
    )


if __name__ == "__main__":
    main()
