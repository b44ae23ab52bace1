"""Ice Pack alone: each level's mean score, beside a greedy player.

`python -m benchmarks.strength.solo`.

The greedy player takes whatever raises its score most in this turn, and chance settles a tie.
"""

from argparse import ArgumentParser

import icetable
from benchmarks.strength import matches
from benchmarks.strength.newcomers import greedy
from icetable.bots.ladder import LADDER
from icetable.bots.precompile import precompile
from icetable.cli.options import read_options


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=LADDER, help="every level, if left out")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="the first; tune on others")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    asked = parser.parse_args()
    try:
        options = read_options(asked.option)
        is_solo = icetable.new_state("icepack", **options).players == 1
    except icetable.Error as error:
        parser.error(str(error))
    if asked.games < 2 or not is_solo:
        parser.error("it takes at least 2 games, with 1 player")
    precompile("icepack")
    score = f"Mean score ({matches.CONFIDENCE:.0%} interval)"
    matches.print_headings("Player", score, "CPU ms a move: median, most")
    fixture = matches.Fixture("icepack", options, 1, range(asked.seed, asked.seed + asked.games))
    players = {"greedy": matches.Player(greedy)} | {name: matches.bot(name) for name in asked.bots}
    for name, player in players.items():
        result = matches.Result([fixture.play(seed, player, player) for seed in fixture.seeds])
        low, high = result.interval
        matches.print_row(name, f"{result.mean:.1f} ({low:.1f}–{high:.1f})", matches.timing(player))


if __name__ == "__main__":
    main()
