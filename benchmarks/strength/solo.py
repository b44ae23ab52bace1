"""Ice Pack alone: each level's mean score, beside a greedy player.

`python -m benchmarks.strength.solo`.

The greedy player takes whatever raises its score most in this turn, and chance settles a tie.
"""

from argparse import ArgumentParser
from random import Random
from statistics import fmean, median

from scipy import stats

import icetable
from benchmarks.strength import matches
from icetable.bots.levels import LEVELS
from icetable.bots.precompile import precompile
from icetable.cli.options import read_options
from icetable.core.options import Values
from icetable.core.rules.referee import Move
from icetable.core.state import State


def best_score_after(state: State, move: Move) -> int:
    state = state.copy()
    state.apply(move)
    if state.to_move != 0:
        return state.scores[0]
    return max(best_score_after(state, then) for then in state.legal)


def greedy(seed: int) -> matches.Chooser:
    source = Random(seed)

    def choose(state: State) -> str:
        best = max(state.legal, key=lambda move: (best_score_after(state, move), source.random()))
        return state.write(best)

    return choose


def played(player: matches.Player, seed: int, options: Values) -> State:
    match, choose = icetable.Match("icepack", seed, **options), player.timed(seed)
    while match.state.to_move is not None:
        match.play(choose(match.state))
    return match.state


def main() -> None:
    parser = ArgumentParser(description=__doc__)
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
    matches.print_headings("Player", score, "Mean turns", "CPU ms a move: median, most")
    players = {"greedy": matches.Player(greedy)} | {level: matches.bot(level) for level in LEVELS}
    for name, player in players.items():
        ends = [played(player, asked.seed + game, options) for game in range(asked.games)]
        scores = [end.scores[0] for end in ends]
        margin = stats.t.ppf((1 + matches.CONFIDENCE) / 2, len(scores) - 1) * stats.sem(scores)
        matches.print_row(
            name,
            f"{fmean(scores):.1f} ({fmean(scores) - margin:.1f}–{fmean(scores) + margin:.1f})",
            f"{fmean(end.position().turn for end in ends):.1f}",
            f"{1000 * median(player.seconds):.1f}, {1000 * max(player.seconds):.1f}",
        )


if __name__ == "__main__":
    main()
