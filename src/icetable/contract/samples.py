"""Random games for the checks to look at, and the report of a check that fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from random import Random
from typing import Final, TypeAlias

from icetable.compiled.errors import CompileError
from icetable.compiled.position import P, Position
from icetable.core.errors import Error, SetupError
from icetable.core.game import AnyGame
from icetable.core.mistakes import RulesError
from icetable.core.options import Flag, Number, Option, Sides, Tallies, Values, whole_number
from icetable.core.record import write_record
from icetable.core.seeds import new_rng
from icetable.core.state import State

Check: TypeAlias = Callable[["Samples"], None]
Invariant: TypeAlias = Callable[[P, P], object]

WIDEST_RANGE: Final = 60  # of an option: one that goes higher probably makes the game longer
MOST_STEPS: Final = 20_000
MOST_GAMES: Final = 1_000_000
GAMES_SHOWN: Final = 8  # to the checks that look at views, which are slow


class ContractError(Error, AssertionError):
    """A game broke a promise. The message ends with a record that leads to the place."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


@dataclass
class Samples:
    game: AnyGame
    invariant: Invariant[Position] | None = None
    count: int = 20
    seed: int = 0
    continuous: tuple[str, ...] = ()
    random: Random = field(default_factory=Random, init=False)
    _latest: State | None = field(default=None, init=False)

    def run(self, check: Check) -> None:
        whole_number("games", self.count, MOST_GAMES)
        with self._reporting("random games come to an end"):
            _ = self.games
        self.random.seed(self.seed)
        with self._reporting(check.__name__.replace("_", " ")):
            check(self)

    @cached_property
    def games(self) -> list[list[State]]:
        """Every state of each. The first has the least options, and the second the usual ones."""
        random = Random(self.seed)
        return [self.random_game(number, random) for number in range(self.count)]

    def random_game(self, number: int, random: Random) -> list[State]:
        return self._played(self._options(number, random), random)

    def watch(self, states: Iterable[State]) -> Iterator[State]:
        """A copy of each state. A failure is reported at the one that was taken last."""
        for state in states:
            self._latest = state
            yield state.copy()

    def states(self, games: int | None = None, every: int = 1) -> Iterator[State]:
        """Of all the games, or of the first so many."""
        return self.watch(state for states in self.games[:games] for state in states[::every])

    def middles(self) -> Iterator[tuple[State, State]]:
        """From each game, an unfinished state and the last one."""
        for *running, end in self.games:
            for middle in self.watch([self.random.choice(running)]):
                yield middle, end

    def _options(self, number: int, random: Random) -> Values:
        options: dict[str, object] = {}
        for option in self.game.options:
            values = values_of(option, options, random)
            options[option.key] = random.choice(values) if number else values[0]
            if number == 1 and option.key != "players" and not getattr(option, "cap", False):
                options[option.key] = None
        return options

    def _played(self, options: Values, random: Random) -> list[State]:
        self._latest = None
        states, rng = [State(self.game, options)], new_rng(random.getrandbits(32))
        expect(states[0].to_move is not None, "the game is over before it starts")
        while (state := next(self.watch(states[-1:]))).to_move is not None:
            expect(len(states) < MOST_STEPS, "it goes on and on: give it a cap, with cut_short")
            expect(state.legal or state.is_open, "it is not over, and there is no legal step")
            state.play(state.write(state.sample(rng)))
            states.append(state)
        return states

    @contextmanager
    def _reporting(self, promise: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error.__context__, CompileError):
                raise ContractError(str(error)) from error
            cause = (
                str(error)
                if type(error) in (AssertionError, SetupError, RulesError) and error.args
                else repr(error)
            )
            place = f"\n\n{write_record(self._latest)}" if self._latest else ""
            raise ContractError(f"{self.game.name} breaks '{promise}': {cause}{place}") from error


def values_of(option: Option, earlier: Values, random: Random) -> Sequence[object]:
    """Some values to choose from, the least first. None is the default."""
    match option:
        case Number() if option.most - option.least > WIDEST_RANGE:
            least = option.least or 1  # since 0 may well mean no limit
            return list(range(least, least + WIDEST_RANGE))
        case Number():
            return list(range(option.least, option.most + 1))
        case Flag():
            return [False, True]
        case Sides():
            return [random.sample(list(option.choices), earlier["players"])]
        case Tallies():
            tallies = [bits for bits in product((0, 1), repeat=len(option.parts)) if any(bits)]
            return [None, random.choices(tallies, k=earlier["players"])]
    return [None]
