"""What the benchmarks of strength share: timed players, swapped seats and an honest interval."""

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from scipy import stats

import icetable
from icetable.cli.options import read_options
from icetable.core.options import Values
from icetable.core.state import State

CONFIDENCE = 0.95

Chooser = Callable[[State], str]


@dataclass
class Player:
    """A way to choose moves, and the CPU seconds that each of its real choices took."""

    seated: Callable[[int], Chooser]
    """Gives the chooser for one seat of one game, from a seed."""
    seconds: list[float] = field(default_factory=list)

    def timed(self, seed: int) -> Chooser:
        choose = self.seated(seed)

        def timed_choice(state: State) -> str:
            if state.is_forced:
                return state.write(state.legal[0])
            began = time.process_time()
            move = choose(state)
            self.seconds.append(time.process_time() - began)
            return move

        return timed_choice


def bot(level: str) -> Player:
    return Player(lambda seed: icetable.new_bot(level, seed).choose)


@dataclass(frozen=True)
class Fixture:
    """A game with its options, and the seeds to play. Each seed is played from every seat."""

    game: str
    options: Values
    players: int
    seeds: range

    @property
    def title(self) -> str:
        title = icetable.new_state(self.game).game.about.title
        return ", ".join([title, *(f"{key}={value}" for key, value in self.options.items())])

    def play(self, seed: int, one: Player, others: Player) -> list[float]:
        """The one player's share of the win from each seat, with the others in all the rest."""
        shares = []
        for seat in range(self.players):
            match = icetable.Match(self.game, seed=seed, **self.options)
            choosers = [
                (one if chair == seat else others).timed(seed * self.players + chair)
                for chair in range(self.players)
            ]
            while (mover := match.state.to_move) is not None:
                match.play(choosers[mover](match.state))
            winners = match.state.winners or range(self.players)
            shares.append((seat in winners) / len(winners))
        return shares


def interval(means: Sequence[float]) -> tuple[float, float]:
    """For the mean of the seeds' mean shares. Games on one seed are not independent; seeds are."""
    mean = fmean(means)
    if len(set(means)) == 1:
        # Student's t would claim certainty. So bound how often a seed could go another way.
        other = stats.binomtest(0, len(means)).proportion_ci(CONFIDENCE).high
        return mean * (1 - other), mean * (1 - other) + other
    low, high = stats.t.interval(CONFIDENCE, len(means) - 1, mean, stats.sem(means))
    return max(low, 0.0), min(high, 1.0)


RESULT_HEADINGS = ("Won–shared–lost", f"Share of wins ({CONFIDENCE:.0%} interval)")


def result_cells(by_seed: Sequence[Sequence[float]]) -> tuple[str, str]:
    shares = [share for seed in by_seed for share in seed]
    won, lost = shares.count(1), shares.count(0)
    low, high = interval([fmean(seed) for seed in by_seed])
    return f"{won}–{len(shares) - won - lost}–{lost}", f"{fmean(shares):.1%} ({low:.1%}–{high:.1%})"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_headings(*headings: str) -> None:
    print_row(*headings)
    print("|---" * len(headings) + "|")


def new_parser(description: str | None, names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("game", nargs="?", choices=names, help="all of them, if left out")
    parser.add_argument("--games", type=int, default=100, help="rounded up to fill every seat")
    parser.add_argument("--seed", type=int, default=0, help="the first; tune on others")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.set_defaults(names=names)
    return parser


def fixtures(parser: argparse.ArgumentParser) -> list[Fixture]:
    """What the command line asks for. A game has two players, unless an option says otherwise."""
    arguments, found = parser.parse_args(), []
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    for game in [arguments.game] if arguments.game else arguments.names:
        try:
            options = read_options(arguments.option)
            if icetable.new_state(game).players == 1:
                options.setdefault("players", "2")
            players = icetable.new_state(game, **options).players
        except icetable.Error as error:
            parser.error(f"{game}: {error}")
        if players == 1:
            parser.error("a duel needs at least two players")
        seeds = range(arguments.seed, arguments.seed - (-arguments.games // players))
        found.append(Fixture(game, options, players, seeds))
    return found
