"""Know-how against the plain search with ten times the CPU time: `python -m benchmarks.baseline`.

The search's simulations are set again before each seed, from the times measured so far.
"""

import sys
from math import ceil
from statistics import fmean

from benchmarks import duels
from benchmarks.sensible import SEARCHES
from icetable.bots.levels import LEVELS, warm_up
from icetable.bots.search import Search
from icetable.bots.strategies.icepack import IcePack
from icetable.core.game import game_names, load_game
from icetable.core.rules.compiled_rules import Rules
from icetable.core.seeds import new_rng
from icetable.core.state import State

TIME_RATIO = 10
LEAST_SECONDS = 0.05  # the search's mean for a move, however fast the know-how is
MARGIN = 1.15  # so that the means come out above what is owed, and not round it
PILOT_SIMULATIONS = 2_000
BRISK = "brisk"  # Ice Pack's hard bot with one turn of look-ahead, and not two: about 5 ms a move


class Baseline:
    """The generic search, kept to sensible moves in a game where random play says little."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.player = duels.Player(self.seated)
        self.simulations = PILOT_SIMULATIONS
        self.spent: list[int] = []  # the simulations of each choice

    def seated(self, seed: int) -> duels.Chooser:
        rng = new_rng(seed, purpose="baseline")

        def choose(state: State) -> str:
            self.spent.append(self.simulations)
            return state.write(self.search.best(state, self.simulations, rng))

        return choose

    def calibrate(self, rival: duels.Player) -> None:
        each = sum(self.player.seconds) / sum(self.spent)
        self.simulations = ceil(MARGIN * owed(rival) / each)


def brisk(seed: int) -> duels.Chooser:
    strategy_for, rng = IcePack(widths=(8,)), new_rng(seed)
    return lambda state: state.write(strategy_for.choose(state, "hard", rng))


def owed(rival: duels.Player) -> float:
    """The CPU seconds that the search must have for a move."""
    return max(TIME_RATIO * fmean(rival.seconds), LEAST_SECONDS)


def duel(fixture: duels.Fixture, level: str) -> bool:
    """Print the result, and say whether the search had all the time that it was owed."""
    rules = load_game(fixture.game).rules
    assert isinstance(rules, Rules)
    strategy_for = duels.Player(brisk) if level == BRISK else duels.bot(level)
    baseline = Baseline(SEARCHES.get(fixture.game, Search(rules)))

    def forget_times() -> None:
        for measured in (strategy_for.seconds, baseline.player.seconds, baseline.spent):
            measured.clear()

    warm_up(fixture.game)
    # Two pilots, which do not count: one compiles the search, and one times it.
    for _pilot in range(2):
        forget_times()
        fixture.play(fixture.seeds.stop, strategy_for, baseline.player)
    baseline.calibrate(strategy_for)
    forget_times()
    shares = []
    for seed in fixture.seeds:
        shares.append(fixture.play(seed, strategy_for, baseline.player))
        baseline.calibrate(strategy_for)
    duels.print_row(
        fixture.title,
        level,
        *duels.result_cells(shares),
        f"{1000 * fmean(strategy_for.seconds):.1f}, {1000 * fmean(baseline.player.seconds):.1f}",
        f"{fmean(baseline.spent):,.0f}",
    )
    return fmean(baseline.player.seconds) >= owed(strategy_for)


def main() -> None:
    searchable = [name for name in game_names() if isinstance(load_game(name).rules, Rules)]
    parser = duels.new_parser(__doc__, searchable)
    parser.add_argument("--level", choices=[*LEVELS, BRISK], default="hard")
    fixtures, level = duels.fixtures(parser), parser.parse_args().level
    if level == BRISK and [fixture.game for fixture in fixtures] != ["icepack"]:
        parser.error(f"{BRISK} is for icepack alone")
    timing = "Mean CPU ms a move: know-how, search"
    duels.print_headings("Game", "Level", *duels.RESULT_HEADINGS, timing, "Simulations")
    if short := [fixture.title for fixture in fixtures if not duel(fixture, level)]:
        sys.exit(f"The search had too little time in {'; '.join(short)}: play more games.")


if __name__ == "__main__":
    main()
