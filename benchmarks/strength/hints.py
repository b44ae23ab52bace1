"""Whether a person can make ICECOOL2's hinted flicks: `python -m benchmarks.strength.hints`.

In positions from medium bots' games, a hand with a person's error plays the hint, and the flick
that the hard bot would choose.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count, islice
from typing import cast

import numpy as np

import icetable
from benchmarks.strength import matches
from benchmarks.strength.calibration import FIRST_SEED, played
from icetable.analysis.hints import hint
from icetable.bots.strategies.icecool import ADVICE, HAND_ERROR
from icetable.bots.strategies.icecool.flick_search import FlickSearch
from icetable.bots.strategies.icecool.forecast import after, as_known
from icetable.core.seeds import new_rng
from icetable.games.icecool.physics import Flick
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.rules import verdict_on

TRIALS = 200
EVERY = 7  # steps


def pairs_of_flicks() -> Iterator[tuple[Position, list[Flick]]]:
    for seed in count(FIRST_SEED):
        end = played("icecool", {}, seed)
        for state in map(end.rewound, range(0, end.steps, EVERY)):
            position = cast(Position, state.position())
            if position.phase == Phase.AIMING:
                moves = hint(state).move, icetable.new_bot("hard", seed).choose(state)
                steps: list[object] = [*map(state.read, moves)]
                flicks = [each for each in steps if isinstance(each, Flick)]
                if len(flicks) == len(moves):
                    yield as_known(position, position.player), flicks


def by_hand(position: Position, flick: Flick) -> tuple[float, float]:
    """How often it wins a fish or makes a catch, and the chance of winning afterwards."""
    landings = FlickSearch(position, new_rng(0)).outcomes_of([flick] * TRIALS, HAND_ERROR)
    verdicts = (verdict_on(position, landed) for landed in landings)
    gains = [bool(v.caught if position.player == position.catcher else v.fish) for v in verdicts]
    chances = ADVICE.forecaster.chances([after(position, landed) for landed in landings])
    return float(np.mean(gains)), float(chances[:, position.player].mean())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=150)
    pairs = islice(pairs_of_flicks(), parser.parse_args().positions)
    found = np.array([[by_hand(position, each) for each in flicks] for position, flicks in pairs])
    matches.print_headings("By a person's hand", "The hint", "Hard's flick", "Gap (95% interval)")
    for name, (hinted, hard) in zip(("A fish or a catch", "Chance to win"), found.T, strict=True):
        low, high = matches.interval((hinted - hard).tolist())
        cells = f"{hinted.mean():.1%}", f"{hard.mean():.1%}", f"{low:+.1%} to {high:+.1%}"
        matches.print_row(name, *cells)


if __name__ == "__main__":
    main()
