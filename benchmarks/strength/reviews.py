"""How long a review takes, and what it finds: `python -m benchmarks.strength.reviews [GAME]`."""

import time
from argparse import ArgumentParser
from statistics import median

from benchmarks.strength import matches
from benchmarks.strength.calibration import FIRST_SEED, played
from icetable.analysis.review import FAULTS, review_of
from icetable.bots.ladder import LEVELS
from icetable.cli.options import read_options
from icetable.core.registry import game_names

WARM_UP_STEPS = 20  # enough for a first decision, so that no compiling is timed


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=game_names(), help="all of them, if left out")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--level", choices=LEVELS, default="medium", help="of the players")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    asked = parser.parse_args()
    options, seeds = read_options(asked.option), range(FIRST_SEED, FIRST_SEED + asked.games)
    matches.print_headings("Game", "Players", "Decisions", "Faults", "Seconds: median, most", "CPU")
    for game in [asked.game] if asked.game else game_names():
        ends = [played(game, options, seed, asked.level) for seed in seeds]
        review_of(ends[0].rewound(WARM_UP_STEPS))
        seconds, cpu_seconds, verdicts = [], [], []
        for end in ends:
            began, cpu_began = time.perf_counter(), time.process_time()
            verdicts += [decision.verdict for decision in review_of(end).decisions]
            seconds.append(time.perf_counter() - began)
            cpu_seconds.append(time.process_time() - cpu_began)
        matches.print_row(
            ends[0].game.about.title,
            str(ends[0].players),
            f"{len(verdicts) / len(ends):.0f}",
            f"{sum(verdict in FAULTS for verdict in verdicts) / len(verdicts):.0%}",
            f"{median(seconds):.1f}, {max(seconds):.1f}",
            f"{median(cpu_seconds):.1f}",
        )


if __name__ == "__main__":
    main()
