"""ICECOOL2's strategy. It tries flicks in the simulator, with a random stream of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Self

from icetable.bots.ladder import HARD
from icetable.bots.model import Design, Model
from icetable.bots.strategies.icecool import heuristics, monte_carlo, reasons
from icetable.bots.strategies.icecool.flick_search import FlickSearch, perturbed
from icetable.bots.strategies.icecool.forecast import DESIGN, Forecaster, after, as_known
from icetable.bots.strategies.icecool.monte_carlo import Manner
from icetable.bots.strategy import MoveValue, Strategy
from icetable.compiled.rng import Stream
from icetable.core.options import Values
from icetable.core.state import State
from icetable.core.text.messages import Message
from icetable.games.icecool.physics import Flick
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.steps import Step

FORECAST_TRIALS: Final = 24  # of a flick that has been made, and has not yet landed
# Calling a task is free, but advice to call an unlikely one would hide the flick that matters.
LEAST_TASK_ODDS: Final = 0.3
HAND_ERROR: Final = 4.0  # usual errors: a person aims within some 5°, and 12% of the power
HASTY_ERROR: Final = 0.8  # usual errors, that the level below the top adds
ADVICE: Final = Manner(Forecaster(), error=HAND_ERROR, least_odds=LEAST_TASK_ODDS)


@dataclass(frozen=True)
class IceCool:
    model: Model | None = None  # in place of our own

    def design(self, options: Values) -> Design:
        return DESIGN

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def choose(self, state: State[Position, Step, Position], level: int, rng: Stream) -> Step:
        if level in heuristics.SKILLS:
            return heuristics.choose(state, heuristics.SKILLS[level], rng)
        forecaster = Forecaster(self.model, is_steady=True)
        if level == HARD:
            return monte_carlo.best_move(state.position(), rng, Manner(forecaster))
        move = monte_carlo.best_move(state.position(), rng, monte_carlo.hasty(forecaster))
        return perturbed(move, rng, HASTY_ERROR) if isinstance(move, Flick) else move

    def move_values(
        self, state: State[Position, Step, Position], rng: Stream, also: Sequence[Step] = ()
    ) -> list[MoveValue[Step]]:
        return monte_carlo.move_values(state.position(), rng, also, ADVICE)

    def reason(self, state: State[Position, Step, Position], move: Step, rng: Stream) -> Message:
        return reasons.reason(state.position(), move, rng)

    def forecast(self, state: State[Position, Step, Position], rng: Stream) -> tuple[float, ...]:
        position = as_known(state.position(), None)
        positions = [position]
        if position.phase == Phase.SLIDING and position.flick:
            outcomes = FlickSearch(position, rng).outcomes(position.flick, FORECAST_TRIALS)
            positions = [after(position, landed) for landed in outcomes]
        return tuple(ADVICE.forecaster.chances(positions).mean(0).tolist())

    def mover_has_secrets(self, state: State[Position, Step, Position]) -> bool:
        return bool(state.position().face_down[state.position().to_move])


STRATEGY: Strategy[Position, Step, Position] = IceCool()
