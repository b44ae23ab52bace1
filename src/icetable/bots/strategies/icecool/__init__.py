"""ICECOOL2's strategy. It tries flicks in the simulator, with a random stream of its own."""

from collections.abc import Sequence
from typing import Final

from icetable.bots.strategies.icecool import heuristics, monte_carlo, reasons
from icetable.bots.strategies.icecool.flick_search import FlickSearch
from icetable.bots.strategies.icecool.forecast import after, as_known, chances
from icetable.bots.strategy import MoveValue, Strategy
from icetable.compiled.rng import Stream
from icetable.core.state import State
from icetable.core.text.messages import Message
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.steps import Step

FORECAST_TRIALS: Final = 24  # of a flick that has been made, and has not yet landed
# Calling a task is free, but advice to call an unlikely one would hide the flick that matters.
LEAST_TASK_ODDS: Final = 0.3


class IceCool:
    def choose(self, state: State[Position, Step, Position], level: str, rng: Stream) -> Step:
        if level in heuristics.SKILLS:
            return heuristics.choose(state, heuristics.SKILLS[level], rng)
        options = monte_carlo.move_values(state.position(), rng, (), least_odds=0)
        return max(options, key=lambda each: each.value).move

    def move_values(
        self, state: State[Position, Step, Position], rng: Stream, also: Sequence[Step] = ()
    ) -> list[MoveValue[Step]]:
        return monte_carlo.move_values(state.position(), rng, also, LEAST_TASK_ODDS)

    def reason(self, state: State[Position, Step, Position], move: Step, rng: Stream) -> Message:
        return reasons.reason(state.position(), move, rng)

    def forecast(self, state: State[Position, Step, Position], rng: Stream) -> tuple[float, ...]:
        position = as_known(state.position(), None)
        positions = [position]
        if position.phase == Phase.SLIDING and position.flick:
            outcomes = FlickSearch(position, rng).outcomes(position.flick, FORECAST_TRIALS)
            positions = [after(position, landed) for landed in outcomes]
        return tuple(chances(positions).mean(0).tolist())

    def mover_has_secrets(self, state: State[Position, Step, Position]) -> bool:
        return bool(state.position().face_down[state.position().to_move])


STRATEGY: Strategy[Position, Step, Position] = IceCool()
