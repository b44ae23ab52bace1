"""Each level against the one below, and a newcomer against level 1, in one run.

`python -m benchmarks.strength.ladder [GAME] [--write]`. With `--write`, the ratings that follow go
into the package, and their plot into the docs.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, pairwise
from math import log10
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

from benchmarks.strength import matches
from benchmarks.strength.newcomers import NEWCOMERS
from icetable.bots.ladder import LADDER, LEVELS, MEDIUM, RANDOM, RATINGS_FILE
from icetable.bots.precompile import precompile
from icetable.core.registry import load_game

PLOT = Path(__file__).parents[2] / "docs" / "ladder.svg"
NEWCOMER = "newcomer"
PAIRS = [(NEWCOMER, LADDER[0]), *((high, low) for low, high in pairwise([RANDOM, *LADDER]))]
MOST_GAMES = {"icedice": 600, "snowman": 150, "blackice": 3000, "icepack": 200, "icecool": 200}
STEEPEST = 0.9  # the most that a level may win against the one below
MEDIUMS_RATING = 1500


class Step(NamedTuple):
    fixture: matches.Fixture
    one: str
    other: str


def play(step: Step) -> matches.Result:
    precompile(game := step.fixture.game)
    one = matches.Player(NEWCOMERS[game]) if step.one == NEWCOMER else matches.bot(step.one)
    goals = [STEEPEST] if step.one in LADDER[1:] else []
    return step.fixture.contest(one, matches.bot(step.other), goals)


def ratings_from(shares: list[float]) -> list[int]:
    """On the Elo scale, from each level's share against the one below."""
    totals = list(accumulate((400 * log10(share / (1 - share)) for share in shares), initial=0))
    return [round(MEDIUMS_RATING + total - totals[MEDIUM - 1]) for total in totals]


def plot(ratings: dict[str, list[int]]) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes, levels = figure.subplots(), range(1, len(LADDER) + 1)
    for (game, own), marker in zip(ratings.items(), "osD^v", strict=False):
        axes.plot(levels, own, marker=marker, label=load_game(game).about.title)
    names = {level: f"\n{name}" for name, level in LEVELS.items() if name not in LADDER}
    axes.set_xticks(levels, [f"{level}{names.get(level, '')}" for level in levels])
    axes.set(xlabel="Level", ylabel="Rating, on the Elo scale")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ladder"}):
        figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = matches.new_parser(__doc__, list(MOST_GAMES))
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--workers", type=int, default=2)
    asked = parser.parse_args()
    fixtures = matches.fixtures(parser, MOST_GAMES)
    steps = [Step(fixture, *pair) for fixture in fixtures for pair in PAIRS]
    matches.print_headings("Game", "Match", *matches.RESULT_HEADINGS)
    shares: dict[str, list[float]] = {fixture.game: [] for fixture in fixtures}
    with ProcessPoolExecutor(asked.workers) as pool:
        for step, result in zip(steps, pool.map(play, steps), strict=True):
            matches.print_row(step.fixture.title, f"{step.one} v {step.other}", *result.cells)
            shares[step.fixture.game] += [result.mean] * (step.one in LADDER[1:])
    if asked.write:
        ratings = json.loads(RATINGS_FILE.read_text())
        ratings |= {game: ratings_from(own) for game, own in shares.items()}
        lines = ",\n".join(f'  "{game}": {own}' for game, own in ratings.items())
        RATINGS_FILE.write_text(f"{{\n{lines}\n}}\n")
        plot(ratings)


if __name__ == "__main__":
    main()
