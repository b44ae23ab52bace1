"""IceDice: the exact odds of the turn, over a value of positions learned by self-play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple, Self

from icetable.bots.ladder import by_level
from icetable.bots.model import Design, Model
from icetable.bots.search.mcts import Mcts
from icetable.bots.search.value_network import log_odds, move_value
from icetable.bots.search.workspace import ROOT, Workspace, root_values
from icetable.bots.softmax_choice import softmax_choice
from icetable.bots.strategies.icedice import reasons
from icetable.bots.strategies.icedice.expectimax import ROLL, WHOLE_TURN, expectimax
from icetable.bots.strategies.icedice.features import SEARCH_SPEC
from icetable.bots.strategy import CompiledStrategy, MoveValue
from icetable.compiled.rng import Stream
from icetable.core.options import Values
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message
from icetable.games.icedice.rules import RULES, Position


class Level(NamedTuple):
    rolls: int
    """How many it looks ahead."""
    temperature: float
    """In log-odds, so that a bot takes the same care when far ahead, and never passes up a win."""


LEVELS: Final = by_level(
    Level(1, 0.5),
    Level(1, 0.3),
    Level(1, 0.2),
    Level(1, 0.135),
    Level(1, 0.09),
    Level(2, 0.06),
    Level(2, 0.035),
    Level(WHOLE_TURN, 0.0),
)
# With so much for each of two moves, looking a turn deeper seldom shifts their gap by more.
NOISE: Final = 0.06  # log-odds
GENERIC: Final = Mcts(RULES)


@dataclass(frozen=True)
class IceDice:
    model: Model | None = None  # in place of our own

    def design(self, options: Values) -> Design:
        return SEARCH_SPEC.design(options["players"])

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def choose(self, state: CompiledState[Position], level: int, rng: Stream) -> int:
        if not (self.model or fits(state)):
            return GENERIC.choose(state, level, rng)
        rolls, temperature = LEVELS[level]
        workspace = SEARCH_SPEC.workspace(state.stored, self.model)
        expectimax(workspace, ROOT, rolls)
        return pick(workspace, temperature, rng)

    def move_values(
        self, state: CompiledState[Position], rng: Stream, also: Sequence[int] = ()
    ) -> list[MoveValue[int]]:
        if not fits(state):
            return GENERIC.move_values(state, rng, also)
        values = root_values(solved(state))
        if ROLL in values:
            # The search ranks a roll rightly, but leaves out the chance to stop after a blank one.
            rolling = state.copy()
            rolling.apply(ROLL)
            values[ROLL] = self.forecast(rolling, rng)[state.position().player]
        return [move_value(move, log_odds(value), NOISE) for move, value in values.items()]

    def reason(self, state: CompiledState[Position], move: int, rng: Stream) -> Message:
        return reasons.reason(state.position(), move)

    def forecast(self, state: CompiledState[Position], rng: Stream) -> tuple[float, ...]:
        if not fits(state):
            return GENERIC.forecast(state, rng)
        return tuple(solved(state).chances[ROOT, : state.players].tolist())


def fits(state: CompiledState[Position]) -> bool:
    """Without stealing, the network plays no better than a small generic search."""
    return bool(state.options["stealing"])


def solved(state: CompiledState[Position]) -> Workspace:
    workspace = SEARCH_SPEC.workspace(state.stored, heeds_cap=True)
    expectimax(workspace, ROOT, WHOLE_TURN)
    return workspace


def pick(workspace: Workspace, temperature: float, rng: Stream) -> int:
    options = [MoveValue(move, log_odds(value)) for move, value in root_values(workspace).items()]
    return softmax_choice(options, temperature, rng)


STRATEGY: CompiledStrategy[Position] = IceDice()
