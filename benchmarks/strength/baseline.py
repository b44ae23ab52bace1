"""A game's strategy against MCTS with ten times the CPU time.

`python -m benchmarks.strength.baseline`.

The search's simulations are set again before each seed, from the times measured so far.
"""

import sys
from math import ceil
from statistics import fmean
from typing import cast

from benchmarks.strength import matches
from benchmarks.strength.pruned_moves import SEARCHES
from icetable.bots.ladder import HARD, LEVELS
from icetable.bots.precompile import precompile
from icetable.bots.search.mcts import Mcts
from icetable.bots.strategies.icepack import IcePack
from icetable.bots.strategy import Strategy
from icetable.compiled.position import Position
from icetable.core.registry import game_names, load_game
from icetable.core.rules.compiled_rules import Rules
from icetable.core.seeds import new_rng
from icetable.core.state import CompiledState, State

TIME_RATIO = 10
LEAST_SECONDS = 0.05  # the search's mean for a move, however fast the strategy is
MARGIN = 1.15  # so that the means come out above what is owed, and not round it
PILOT_SIMULATIONS = 2_000
BRISK = "brisk"  # Ice Pack's hard bot with one turn of look-ahead, and not two


class Baseline:
    """The generic search, kept to sensible moves in a game where random play says little."""

    def __init__(self, search: Mcts[Position]) -> None:
        self.search = search
        self.player = matches.Player(self.seated)
        self.simulations = PILOT_SIMULATIONS
        self.spent: list[int] = []  # the simulations of each choice

    def seated(self, seed: int) -> matches.Chooser:
        rng = new_rng(seed, purpose="baseline")

        def choose(state: State) -> str:
            self.spent.append(self.simulations)
            own = cast(CompiledState[Position], state)
            return own.write(self.search.best(own, self.simulations, rng))

        return choose

    def calibrate(self, rival: matches.Player) -> None:
        each = sum(self.player.seconds) / sum(self.spent)
        self.simulations = ceil(MARGIN * owed(rival) / each)


def brisk(seed: int) -> matches.Chooser:
    strategy, rng = cast(Strategy, IcePack(widths=(8,))), new_rng(seed)
    return lambda state: state.write(strategy.choose(state, HARD, rng))


def owed(rival: matches.Player) -> float:
    """The CPU seconds that the search must have for a move."""
    return max(TIME_RATIO * fmean(rival.seconds), LEAST_SECONDS)


def duel(fixture: matches.Fixture, level: str) -> bool:
    """Print the result, and say whether the search had all the time that it was owed."""
    rules = load_game(fixture.game).compiled_rules
    assert rules
    rival = matches.Player(brisk) if level == BRISK else matches.bot(level)
    baseline = Baseline(SEARCHES.get(fixture.game, Mcts(rules)))

    def forget_times() -> None:
        for measured in (rival.seconds, baseline.player.seconds, baseline.spent):
            measured.clear()

    precompile(fixture.game)
    # Two pilots, which do not count: one compiles the search, and one times it.
    for _pilot in range(2):
        forget_times()
        fixture.play(fixture.seeds.stop, rival, baseline.player)
    baseline.calibrate(rival)
    forget_times()
    shares = []
    for seed in fixture.seeds:
        shares.append(fixture.play(seed, rival, baseline.player))
        baseline.calibrate(rival)
    matches.print_row(
        fixture.title,
        level,
        *matches.Result(shares).cells,
        f"{1000 * fmean(rival.seconds):.1f}, {1000 * fmean(baseline.player.seconds):.1f}",
        f"{fmean(baseline.spent):,.0f}",
    )
    return fmean(baseline.player.seconds) >= owed(rival)


def main() -> None:
    searchable = [name for name in game_names() if isinstance(load_game(name).rules, Rules)]
    parser = matches.new_parser(__doc__, searchable)
    parser.add_argument("--level", choices=[*LEVELS, BRISK], default="hard")
    fixtures, level = matches.fixtures(parser), parser.parse_args().level
    if level == BRISK and [fixture.game for fixture in fixtures] != ["icepack"]:
        parser.error(f"{BRISK} is for icepack alone")
    timing = "Mean CPU ms a move: strategy, search"
    matches.print_headings("Game", "Level", *matches.RESULT_HEADINGS, timing, "Simulations")
    if short := [fixture.title for fixture in fixtures if not duel(fixture, level)]:
        sys.exit(f"The search had too little time in {'; '.join(short)}: play more games.")


if __name__ == "__main__":
    main()
