"""Fit how many turns a winner needs: `python -m scripts.train_game_length GAME`.

A search near the turn cap uses it, in `heed_turn_cap`. It is a logistic regression on seeded games
of medium bots, far from any cap, and is kept in the game's weights file.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Final, cast

import numpy as np
from scipy.optimize import minimize

import icetable
from icetable.bots.search.value_network import NEAR_CAP
from icetable.bots.search.workspace import SEATS, Reals, SearchSpec
from icetable.compiled.position import P
from icetable.core.resampling import past_of
from scripts.self_play import CURRICULA

FIRST_SEED: Final = 600_000
GAMES: Final = 150  # for each number of players


def turns_needed(
    game: str, spec: SearchSpec[P], players: int, seed: int
) -> Iterator[tuple[int, int]]:
    """At each of the winner's turns: their distance from a win, and the turns that they took."""
    match, bot = icetable.Match(game, seed, players=players), icetable.new_bot("medium", seed)
    while match.state.to_move is not None:
        match.play(bot.choose(match.state))
    positions = (cast(P, step.before) for step in past_of(match.state))
    starts = {p.turn: p for p in reversed([*positions]) if p.player in match.state.winners}
    starts.pop(0, None)  # the set-up
    for turns, position in enumerate(starts.values(), 1):
        distances = [0] * SEATS
        spec.measure_distances(position, distances)
        yield distances[position.player], turns


def fit(game: str, spec: SearchSpec[P], players: int) -> Reals:
    seeds = range(FIRST_SEED, FIRST_SEED + GAMES)
    samples = np.array([each for s in seeds for each in turns_needed(game, spec, players, s)])
    distances, needed = samples.T[:, :, None]
    allowed = np.arange(1, NEAR_CAP // players + 1)

    def cross_entropy(weights: Reals) -> float:
        lead = weights[0] + weights[1] * np.log(allowed) + weights[2] * np.log(distances)
        return float(np.mean(np.logaddexp(0, lead) - (needed <= allowed) * lead))

    return np.asarray(minimize(cross_entropy, np.zeros(3)).x.round(3))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CURRICULA)
    game = parser.parse_args().game
    spec, sizes = CURRICULA[game].spec, CURRICULA[game].positions
    fitted = {f"length{players}": fit(game, spec, players) for players in sizes}
    print(fitted)
    kept = dict(np.load(spec.weights_file))
    np.savez_compressed(spec.weights_file, allow_pickle=False, **kept | fitted)


if __name__ == "__main__":
    main()
