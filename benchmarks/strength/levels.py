"""Each level against the one below.

`python -m benchmarks.strength.levels [GAME [STRONGER WEAKER]]`.

With more than two players, the stronger bot has one seat and the weaker has all the others.
"""

from itertools import pairwise
from statistics import median

from benchmarks.strength import matches
from icetable.bots.levels import LEVELS
from icetable.bots.precompile import precompile
from icetable.core.registry import game_names


def main() -> None:
    parser = matches.new_parser(__doc__, list(game_names()))
    parser.add_argument("stronger", nargs="?", choices=LEVELS)
    parser.add_argument("weaker", nargs="?", choices=LEVELS)
    arguments = parser.parse_args()
    if arguments.stronger and not arguments.weaker:
        parser.error("name two levels, or none")
    pairs = [(arguments.weaker, arguments.stronger)] if arguments.weaker else list(pairwise(LEVELS))
    fixtures = matches.fixtures(parser)
    timing = "The stronger's CPU ms a move: median, most"
    matches.print_headings("Game", "Match", *matches.RESULT_HEADINGS, "Par", timing)
    for fixture in fixtures:
        precompile(fixture.game)
        for weaker, stronger in pairs:
            one, others = matches.bot(stronger), matches.bot(weaker)
            shares = [fixture.play(seed, one, others) for seed in fixture.seeds]
            matches.print_row(
                fixture.title,
                f"{stronger} v {weaker}",
                *matches.result_cells(shares),
                f"{1 / fixture.players:.0%}",
                f"{1000 * median(one.seconds):.1f}, {1000 * max(one.seconds):.1f}",
            )


if __name__ == "__main__":
    main()
