"""Ice Pack: expectimax over whole turns, on values of positions learned by self-play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Self

from icetable.bots.ladder import HARD
from icetable.bots.model import Design, Model
from icetable.bots.softmax_choice import softmax_choice
from icetable.bots.strategies.icepack import reasons
from icetable.bots.strategies.icepack.expectimax import (
    LOG_ODDS_PER_POINT,
    UNKNOWN,
    Expectimax,
    is_timed,
)
from icetable.bots.strategies.icepack.forecast import expected_loss, first_seats_forecast
from icetable.bots.strategies.icepack.objectives import TURN_PRICE, design_for
from icetable.bots.strategy import CompiledStrategy, MoveValue
from icetable.compiled.moves import parts
from icetable.compiled.rng import Stream
from icetable.core.options import Values
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message
from icetable.games.icepack.position import UNCHANGED, Position, Step

# In points. The levels that have one look at their own turn alone.
TEMPERATURES: Final = {1: 2.4, 2: 1.5, 3: 1.05, 4: 0.75, 5: 0.52, 6: 0.3}
NOISE: Final = 0.3  # points


@dataclass(frozen=True)
class IcePack:
    widths: tuple[int, ...] = (8, 3)  # how many moves hard follows for one more turn, and for two
    last_turn: int = UNKNOWN  # of a timed game
    model: Model | None = None  # in place of our own

    def design(self, options: Values) -> Design:
        return design_for(options["players"], bool(options["goals"]))

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def quicker(self) -> Self:
        return replace(self, widths=self.widths[:1])

    def choose(self, state: CompiledState[Position], level: int, rng: Stream) -> int:
        search = Expectimax(state.stored, self.last_turn, model=self.model)
        if level not in TEMPERATURES:
            return search.best(self.widths if level == HARD else ())
        points = search.points()
        best = max(points, key=points.__getitem__)
        options = [
            MoveValue(move, points[move])
            for move in points
            if move == best or is_plausible_mistake(move)
        ]
        return softmax_choice(options, TEMPERATURES[level], rng)

    def move_values(
        self, state: CompiledState[Position], rng: Stream, also: Sequence[int] = ()
    ) -> list[MoveValue[int]]:
        search = Expectimax(state.stored, self.last_turn, also)
        position, values = search.position, search.values(self.widths)
        most = max(values.values())
        if position.players == 1 and position.has_goals:
            # The best move gets the score that the race should end on. A lost turn costs a point.
            [score] = self.forecast(state, rng)
            values = {move: score - (most - value) / TURN_PRICE for move, value in values.items()}
        elif 0 <= position.last_turn - position.turn <= len(self.widths):
            return [MoveValue(move, value) for move, value in values.items()]
        elif position.players == 1:
            values = {move: value - expected_loss(position, most) for move, value in values.items()}
        return [MoveValue(move, value, noise_of(value, position)) for move, value in values.items()]

    def reason(self, state: CompiledState[Position], move: int, rng: Stream) -> Message:
        return reasons.reason(state.stored, move, self.last_turn)

    def forecast(self, state: CompiledState[Position], rng: Stream) -> tuple[float, ...]:
        first = first_seats_forecast(state.stored, self.last_turn, rng)
        return (first, 1 - first)[: state.players]

    def is_timed(self, state: CompiledState[Position]) -> bool:
        return is_timed(state.position())

    def ending_at(self, last_turn: int) -> Self:
        return replace(self, last_turn=max(last_turn, 1))


def is_plausible_mistake(move: int) -> bool:
    """A person overlooks things, but neither spends a change nor passes up a mark by accident."""
    step, _, _, new_value = parts(move)
    return step != Step.SKIP and new_value == UNCHANGED


def noise_of(value: float, position: Position) -> float:
    """The surer a result is, the less noise its chance has."""
    return NOISE if position.players == 1 else NOISE * LOG_ODDS_PER_POINT * abs(value * (1 - value))


STRATEGY: CompiledStrategy[Position] = IcePack()
