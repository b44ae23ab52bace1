"""ICECOOL2's know-how. It tries flicks in the simulator, with a random stream of its own."""

from typing import Final

from icetable.bots.strategies.icecool import reasons, study, thumb
from icetable.bots.strategies.icecool.flicks import Rehearsal
from icetable.bots.strategies.icecool.outlook import after, as_known, chances
from icetable.bots.strategy import Weighed
from icetable.compiled.rng import Stream
from icetable.core.state import State
from icetable.games.icecool.referee.position import Phase
from icetable.games.icecool.referee.steps import Step

FORECAST_TRIALS: Final = 24  # of a flick that has been made, and has not yet landed
# Calling a task is free, but advice to call an unlikely one would hide the flick that matters.
LONG_SHOT: Final = 0.3


class Flicker:
    def choose(self, state: State, level: str, rng: Stream) -> Step:
        if level in thumb.SKILLS:
            return thumb.choose(state, thumb.SKILLS[level], rng)
        weighed = study.weigh(state.position(), rng, None, least_odds=0)
        best: Step = max(weighed, key=lambda each: each.worth).move
        return best

    def weigh(self, state: State, rng: Stream, played: Step | None = None) -> list[Weighed]:
        return study.weigh(state.position(), rng, played, LONG_SHOT)

    def reason(self, state: State, move: Step, rng: Stream) -> str:
        return reasons.reason(state.position(), move, rng)

    def forecast(self, state: State, rng: Stream) -> tuple[float, ...]:
        table = as_known(state.position(), None)
        tables = [table]
        if table.phase == Phase.SLIDING and table.flick:
            outcomes = Rehearsal(table, rng).outcomes(table.flick, FORECAST_TRIALS)
            tables = [after(table, landed) for landed in outcomes]
        return tuple(chances(tables).mean(0).tolist())


STRATEGY = Flicker()
