"""What the benchmarks of strength share: timed players, swapped seats and an honest interval."""

import argparse
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple

from scipy import stats

import icetable
from benchmarks.strength.luck import luck_meter
from icetable.analysis.review import outcome
from icetable.cli.options import read_options
from icetable.core.options import Values
from icetable.core.seeds import new_rng
from icetable.core.state import State

CONFIDENCE = 0.95
# Pocock's boundary: over five evenly spaced looks, all the intervals hold with that confidence.
LOOKS, CONFIDENCE_AT_A_LOOK = 5, 0.9842
USUAL_GAMES = 100
FEWEST_SEEDS = 10  # on which a test may stop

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


def bot(name: str) -> Player:
    return Player(lambda seed: icetable.new_bot(name, seed).choose)


class Outcome(NamedTuple):
    share: float  # of the win, or a solo score
    luck: float  # its mean is 0, so the share without it has the same mean and less variance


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

    def play(self, seed: int, one: Player, others: Player) -> list[Outcome]:
        """The one player's from each seat, with the others in all the rest."""
        return [self._play(seed, seat, one, others) for seat in range(self.players)]

    def _play(self, seed: int, seat: int, one: Player, others: Player) -> Outcome:
        state, dice = icetable.new_state(self.game, **self.options), new_rng(seed)
        choosers = [
            (one if chair == seat else others).timed(seed * self.players + chair)
            for chair in range(self.players)
        ]
        luck_of, luck = luck_meter(state, seed), 0.0
        while (mover := state.to_move) is not None:
            if mover == icetable.CHANCE:
                luck += luck_of(state, step := state.sample(dice))[seat]
                state.apply(step)
            else:
                state.play(choosers[mover](state))
        return Outcome(outcome(state)[seat], luck)

    def contest(self, one: Player, others: Player, goals: Sequence[float] = ()) -> "Result":
        """A sequential test: it stops once the interval holds neither par nor any of the goals."""
        by_seed: list[list[Outcome]] = []
        for look in range(1, LOOKS + 1):
            seeds = self.seeds[len(by_seed) : -(-look * len(self.seeds) // LOOKS)]
            by_seed += [self.play(seed, one, others) for seed in seeds]
            result = Result(by_seed, CONFIDENCE_AT_A_LOOK)
            print(f"Look {look} of {LOOKS}:", *result.cells, file=sys.stderr)
            if is_decided(result, [1 / self.players, *goals]):
                break
        return result


@dataclass(frozen=True)
class Result:
    by_seed: Sequence[Sequence[Outcome]]
    confidence: float = CONFIDENCE

    @property
    def means(self) -> list[float]:
        """Without the luck. Games on one seed are not independent, and seeds are."""
        return [fmean(game.share - game.luck for game in seed) for seed in self.by_seed]

    @property
    def mean(self) -> float:
        return fmean(self.means)

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.means, self.confidence)

    @property
    def cells(self) -> tuple[str, str]:
        shares = [game.share for seed in self.by_seed for game in seed]
        won, lost, (low, high) = shares.count(1), shares.count(0), self.interval
        tally = f"{won}–{len(shares) - won - lost}–{lost}"
        return tally, f"{self.mean:.1%} ({max(low, 0):.1%}–{min(high, 1):.1%})"


def is_decided(result: Result, values: Sequence[float]) -> bool:
    low, high = result.interval
    return len(result.by_seed) >= FEWEST_SEEDS and not any(low <= each <= high for each in values)


def interval(means: Sequence[float], confidence: float = CONFIDENCE) -> tuple[float, float]:
    mean = fmean(means)
    if len(set(means)) == 1:
        # Student's t would claim certainty. So bound how often a seed could go another way.
        other = stats.binomtest(0, len(means)).proportion_ci(confidence).high
        return mean * (1 - other), mean * (1 - other) + other
    low, high = stats.t.interval(confidence, len(means) - 1, mean, stats.sem(means))
    return float(low), float(high)


RESULT_HEADINGS = ("Won–shared–lost", f"Share of wins ({CONFIDENCE:.0%} interval)")


def timing(player: Player) -> str:
    return f"{1000 * median(player.seconds):.1f}, {1000 * max(player.seconds):.0f}"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_headings(*headings: str) -> None:
    print_row(*headings)
    print("|---" * len(headings) + "|")


def new_parser(description: str | None, names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("game", nargs="?", choices=names, help="all of them, if left out")
    parser.add_argument("--games", type=int, help="at most, rounded up to fill every seat")
    parser.add_argument("--seed", type=int, default=0, help="the first; tune on others")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.set_defaults(names=names)
    return parser


def fixtures(
    parser: argparse.ArgumentParser, games: Mapping[str, int] | None = None
) -> list[Fixture]:
    """What the command line asks for. A game has two players, unless an option says otherwise."""
    arguments, found = parser.parse_args(), []
    if arguments.games is not None and arguments.games < 1:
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
        most = arguments.games or (games or {}).get(game, USUAL_GAMES)
        seeds = range(arguments.seed, arguments.seed - (-most // players))
        found.append(Fixture(game, options, players, seeds))
    return found
