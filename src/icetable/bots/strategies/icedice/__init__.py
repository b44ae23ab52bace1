"""IceDice: the exact odds of the turn, over a value of positions learned by self-play."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from icetable.bots.search.value_network import log_odds, move_value
from icetable.bots.search.workspace import ROOT, Workspace, root_values
from icetable.bots.softmax_choice import softmax_choice
from icetable.bots.strategies.icedice import reasons
from icetable.bots.strategies.icedice.expectimax import ROLL, WHOLE_TURN, expectimax
from icetable.bots.strategies.icedice.features import SEARCH_SPEC
from icetable.bots.strategy import CompiledStrategy, MoveValue
from icetable.compiled.rng import Stream
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message
from icetable.games.icedice.rules import Position


class Level(NamedTuple):
    rolls: int
    """How many it looks ahead."""
    temperature: float
    """In log-odds, so that a bot takes the same care when far ahead, and never passes up a win."""


LEVELS: Final = {"easy": Level(1, 0.3), "medium": Level(1, 0.08), "hard": Level(WHOLE_TURN, 0.0)}
# With so much for each of two moves, looking a turn deeper seldom shifts their gap by more.
NOISE: Final = 0.06  # log-odds


class IceDice:
    def choose(self, state: CompiledState[Position], level: str, rng: Stream) -> int:
        rolls, temperature = LEVELS[level]
        return pick(solved(state, rolls, heeds_cap=False), temperature, rng)

    def move_values(
        self, state: CompiledState[Position], rng: Stream, also: Sequence[int] = ()
    ) -> list[MoveValue[int]]:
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
        return tuple(solved(state).chances[ROOT, : state.players].tolist())


def solved(
    state: CompiledState[Position], rolls: int = WHOLE_TURN, heeds_cap: bool = True
) -> Workspace:
    workspace = SEARCH_SPEC.workspace(state.stored, heeds_cap)
    expectimax(workspace, ROOT, rolls)
    return workspace


def pick(workspace: Workspace, temperature: float, rng: Stream) -> int:
    options = [MoveValue(move, log_odds(value)) for move, value in root_values(workspace).items()]
    return softmax_choice(options, temperature, rng)


STRATEGY: CompiledStrategy[Position] = IceDice()
