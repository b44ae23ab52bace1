"""Snowman Meltdown: a search over a value of positions learned by self-play."""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.desk import ROOT
from icetable.bots.network import appraise, log_odds, weighed
from icetable.bots.slips import ABSURD, near_best
from icetable.bots.strategies.snowman import reasons
from icetable.bots.strategies.snowman.duel import SURE
from icetable.bots.strategies.snowman.features import STUDY
from icetable.bots.strategies.snowman.thinking import Finding, Thought
from icetable.bots.strategy import Weighed
from icetable.compiled.moves import parts
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream
from icetable.core.state import State
from icetable.games.snowman.rules import RULES, Step


class Level(NamedTuple):
    work: int
    """Steps played in search, after which it goes no turn deeper."""
    blur: float
    """In log-odds, so that a bot takes the same care when far ahead, and never spurns a win."""


LEVELS: Final = {"easy": Level(0, 0.2), "medium": Level(200, 0.03), "hard": Level(60_000, 0.0)}
GLANCE: Final = 200  # the work of a forecast
PROOF: Final = 5_000  # the work of looking for a forced win, to name it as a reason
# With so much for each of two moves, looking a turn deeper seldom shifts their gap by more.
NOISE: Final = 0.3  # log-odds
# A lead in log-odds is multiplied by this, by the number of players: bots keep one better than
# the one-turn play that the network learned from.
CONFIDENCE: Final = {2: 1.4, 3: 1.6, 4: 1.35}
BOARDS: Final = 16  # that are tried, for a forecast while the tiles are laid


class Snowman:
    def choose(self, state: State, level: str, rng: Stream) -> int:
        work, blur = LEVELS[level]
        return pick(Thought(state.stored).deepening(work, ABSURD * blur)[-1], blur, rng)

    def weigh(self, state: State, rng: Stream, played: int | None = None) -> list[Weighed]:
        thought = Thought(state.stored)
        depth, values, _ = thought.deepening(LEVELS["hard"].work)[-1]
        if played is not None and played not in values:
            values[played] = thought.value_of(played, depth)
        scale, par = CONFIDENCE[state.players], log_odds(1 / thought.contenders)
        return [
            weighed(move, par + scale * (value - par), scale * NOISE)
            for move, value in values.items()
        ]

    def reason(self, state: State, move: int, rng: Stream) -> str:
        thought = Thought(state.stored)
        is_won = thought.value_of(move, thought.deepening(PROOF)[-1].depth) > SURE
        return reasons.reason(state.position(), move, is_won)

    def forecast(self, state: State, rng: Stream) -> tuple[float, ...]:
        odds = np.power(self._guess(state, rng), CONFIDENCE[state.players])
        return tuple((odds / odds.sum()).tolist())

    def _guess(self, state: State, rng: Stream) -> tuple[float, ...]:
        if state.to_move != CHANCE:
            return Thought(state.stored).deepening(GLANCE)[-1].chances
        desk, total = STUDY.desk(state.stored), np.zeros(state.players)
        for _ in range(BOARDS):
            board = state.stored
            while RULES.to_move_in(board) == CHANCE:
                board = RULES.after(board, RULES.sample_in(board, rng))
            desk.line[ROOT] = board
            appraise(desk, ROOT)
            total += desk.worths[ROOT, : state.players]
        return tuple((total / BOARDS).tolist())


def pick(finding: Finding, blur: float, rng: Stream) -> int:
    """Nobody melts their own snowman by a slip."""
    others = [value for move, value in finding.values.items() if parts(move)[0] != Step.MELT]
    options = [
        Weighed(move, value)
        for move, value in finding.values.items()
        if parts(move)[0] != Step.MELT or value > max(others, default=-inf)
    ]
    return int(near_best(options, blur, rng))


STRATEGY = Snowman()
