"""What a run plays. It is plain data, from which any process works out any game by its number."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import combinations
from random import Random
from typing import ClassVar, NamedTuple

from icetable.bots.agents.names import names_an_agent
from icetable.bots.ladder import LEVELS
from icetable.core import registry
from icetable.core.game import AnyGame
from icetable.lab.game_result import GameResult

DICE_SEED_BITS = 48  # a spreadsheet keeps 15 digits
BOT_SEED_BITS = 31  # any library's generator takes so many
LEAD_SEEDS = 100  # tracking the lead costs a forecast each turn, so a sample has to do
RECORDS, FORFEITS, EXAMPLES = "records", "forfeits", "examples"  # folders of records


class Variant(NamedTuple):
    name: str  # what sets it apart, as in "trees=2": empty if it is the only one
    options: dict[str, str]
    game_name: str
    source: str

    @property
    def game(self) -> AnyGame:
        return registry.unpickled(self.game_name, self.source)

    @property
    def players(self) -> int:
        return int(self.options["players"])


class Seating(NamedTuple):
    variant: int
    bots: tuple[int, ...]  # by seat, as indexes into the job's bots
    tracks_lead: bool = False
    is_of_equals: bool = False  # what was played in it is noted, and it may be kept as an example


class ScheduledGame(NamedTuple):
    number: int  # from 0
    seed: int
    seating: Seating

    def bot_seed(self, seat: int) -> int:
        """It tells a bot nothing about the dice."""
        return derive_seed(BOT_SEED_BITS, self.seed, seat, self.seating.bots[seat])


@dataclass(frozen=True)
class Workload:
    """The code that a worker must load."""

    game_name: str
    source: str  # where it imports the game from, as "module:NAME"

    @property
    def game(self) -> AnyGame:
        return registry.unpickled(self.game_name, self.source)

    @property
    def sources(self) -> dict[str, str]:
        """Of each game that is played, by its name."""
        return {self.game_name: self.source}

    @property
    def agents(self) -> list[str]:
        return []


@dataclass(frozen=True)
class Job(Workload, ABC):
    """Seeds are independent trials. Each has the same number of games, and they come together."""

    command: ClassVar[str]
    variants: tuple[Variant, ...]
    bots: tuple[str, ...]
    seed: int
    requested_games: int
    move_seconds: float
    keeps_records: bool

    @abstractmethod
    def seatings(self, trial: int) -> list[Seating]:
        """The games on one seed. Trials count the seeds from 0."""

    @property
    @abstractmethod
    def seeds(self) -> int: ...

    @cached_property
    def games_per_seed(self) -> int:
        return len(self.seatings(0))

    @property
    def games(self) -> int:
        return self.seeds * self.games_per_seed

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The bots' names, with a number for one that is entered again."""
        repeats = (self.bots[:place].count(bot) for place, bot in enumerate(self.bots))
        return tuple(
            f"{bot} ({earlier + 1})" if earlier else bot
            for bot, earlier in zip(self.bots, repeats, strict=True)
        )

    @property
    def sources(self) -> dict[str, str]:
        return {variant.game_name: variant.source for variant in self.variants}

    @cached_property
    def measures(self) -> dict[str, tuple[str, bool]]:
        """Of all its games, by their keys: the label, and whether it is a share."""
        return {m.key: (m.label, m.is_share) for each in self.variants for m in each.game.measures}

    def measures_in(self, variant: int, result: GameResult) -> dict[str, tuple[int, int]]:
        keys = (measure.key for measure in self.variants[variant].game.measures)
        return dict(zip(keys, result.measures, strict=True))

    @property
    def agents(self) -> list[str]:
        return list(filter(names_an_agent, self.bots))

    def record_path(self, folder: str, number: int) -> str:
        return f"{folder}/{number + 1:0{len(str(self.games))}}.txt"

    def schedule(self, numbers: range) -> Iterator[ScheduledGame]:
        for number in numbers:
            trial, place = divmod(number, self.games_per_seed)
            if place == 0 or number == numbers.start:
                seed = derive_seed(DICE_SEED_BITS, self.seed, trial)
                seatings = self.seatings(trial)
            yield ScheduledGame(number, seed, seatings[place])


@dataclass(frozen=True)
class ArenaJob(Job):
    """Every table that the bots can make up plays each seed from every seat."""

    command = "arena"

    @property
    def seeds(self) -> int:
        return -(-self.requested_games // self.games_per_seed)

    def seatings(self, trial: int) -> list[Seating]:
        players, bots = self.variants[0].players, list(range(len(self.bots)))
        bots += bots[-1:] * (players - len(bots))
        seatings = []
        for first, *others in combinations(bots, players):
            if len(others) > 1:
                # Rotating alone would give each bot the same neighbours for ever.
                Random(f"neighbours {self.seed} {trial}").shuffle(others)
            circle = (first, *others)
            seatings += [Seating(0, circle[turn:] + circle[:turn]) for turn in range(players)]
        return seatings


@dataclass(frozen=True)
class BalanceJob(Job):
    """On each seed, each variant has a game between equals, and one more if there is a rival.

    There the stronger of the two sits alone among the weaker, one seat further on with each seed.
    In a solo game the rival has the table to itself. Then, for each doubling of the search, the
    larger sits in the same way among the smaller.
    """

    command = "balance"
    depth: int = 0
    """How often the search doubles. Those searches are the last of the bots."""

    @property
    def searches(self) -> range:
        """Their places among the bots."""
        return range(len(self.bots) - self.depth - bool(self.depth), len(self.bots))

    @property
    def seeds(self) -> int:
        return self.requested_games

    @property
    def has_rival(self) -> bool:
        return self.searches.start > 1

    @cached_property
    def stronger(self) -> int:
        """The first bot, unless its rival is a higher level."""
        bots = self.bots[: self.searches.start]
        if not all(bot in LEVELS for bot in bots):
            return 0
        return bots.index(max(bots, key=LEVELS.__getitem__))

    def seatings(self, trial: int) -> list[Seating]:
        seatings = []
        for index, variant in enumerate(self.variants):
            seats = range(variant.players)
            tracks_lead = trial < LEAD_SEEDS and len(seats) > 1
            seatings.append(Seating(index, (0,) * len(seats), tracks_lead, is_of_equals=True))
            if self.has_rival:
                bots = [1 - self.stronger] * len(seats)
                bots[trial % len(seats)] = self.stronger if len(seats) > 1 else 1
                seatings.append(Seating(index, tuple(bots)))
            for larger in self.searches[1:]:
                bots = [larger - (seat != trial % len(seats)) for seat in seats]
                seatings.append(Seating(index, tuple(bots)))
        return seatings


def derive_seed(bits: int, *numbers: int) -> int:
    digest = blake2b(repr(numbers).encode(), digest_size=8).digest()
    return int.from_bytes(digest) % (1 << bits)
