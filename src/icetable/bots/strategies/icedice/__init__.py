"""IceDice: the exact odds of the turn, over a value of positions learned by self-play."""

from typing import Final, NamedTuple

from icetable.bots.desk import ROOT, Desk, valued_moves
from icetable.bots.network import log_odds, weighed
from icetable.bots.slips import near_best
from icetable.bots.strategies.icedice import reasons
from icetable.bots.strategies.icedice.features import STUDY
from icetable.bots.strategies.icedice.turn import ROLL, WHOLE_TURN, solve
from icetable.bots.strategy import Weighed
from icetable.compiled.rng import Stream
from icetable.core.state import State


class Level(NamedTuple):
    rolls: int
    """How many it looks ahead."""
    blur: float
    """In log-odds, so that a bot takes the same care when far ahead, and never spurns a win."""


LEVELS: Final = {"easy": Level(1, 0.3), "medium": Level(1, 0.08), "hard": Level(WHOLE_TURN, 0.0)}
# With so much for each of two moves, looking a turn deeper seldom shifts their gap by more.
NOISE: Final = 0.06  # log-odds


class IceDice:
    def choose(self, state: State, level: str, rng: Stream) -> int:
        rolls, blur = LEVELS[level]
        return pick(solved(state, rolls), blur, rng)

    def weigh(self, state: State, rng: Stream, played: int | None = None) -> list[Weighed]:
        worths = valued_moves(solved(state))
        if ROLL in worths:
            # The search ranks a roll rightly, but leaves out the chance to stop after a blank one.
            rolling = state.copy()
            rolling.apply(ROLL)
            worths[ROLL] = self.forecast(rolling, rng)[state.position().player]
        return [weighed(move, log_odds(worth), NOISE) for move, worth in worths.items()]

    def reason(self, state: State, move: int, rng: Stream) -> str:
        return reasons.reason(state.position(), move)

    def forecast(self, state: State, rng: Stream) -> tuple[float, ...]:
        return tuple(solved(state).worths[ROOT, : state.players].tolist())


def solved(state: State, rolls: int = WHOLE_TURN) -> Desk:
    desk = STUDY.desk(state.stored)
    solve(desk, ROOT, rolls)
    return desk


def pick(desk: Desk, blur: float, rng: Stream) -> int:
    options = [Weighed(move, log_odds(worth)) for move, worth in valued_moves(desk).items()]
    return int(near_best(options, blur, rng))


STRATEGY = IceDice()
