"""Snowman Meltdown: a search over a value of positions learned by self-play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Final, NamedTuple, Self

import numpy as np

from icetable.bots.ladder import by_level
from icetable.bots.model import Design, Model
from icetable.bots.search.alphabeta import PROVEN_WIN
from icetable.bots.search.value_network import evaluate, log_odds, move_value
from icetable.bots.search.workspace import ROOT
from icetable.bots.softmax_choice import CUTOFF, softmax_choice
from icetable.bots.strategies.snowman import reasons
from icetable.bots.strategies.snowman.features import SEARCH_SPEC
from icetable.bots.strategies.snowman.iterative_deepening import IterativeDeepening, SearchResult
from icetable.bots.strategy import CompiledStrategy, MoveValue
from icetable.compiled.moves import parts
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream, below
from icetable.core.options import Values
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message
from icetable.games.snowman.rules import RULES, Phase, Position, Step


class Level(NamedTuple):
    work: int
    """Steps played in search, after which it goes no turn deeper."""
    temperature: float
    """In log-odds, so that a bot takes the same care when far ahead, and never passes up a win."""
    overlooking: int = 0
    """How often it fails to see each way to move a snowman, in percent."""


LEVELS: Final = by_level(
    Level(0, 0.4, overlooking=79),
    Level(0, 0.25, overlooking=63),
    Level(0, 0.15, overlooking=40),
    Level(0, 0.1, overlooking=10),
    Level(200, 0.05),
    Level(1_500, 0.02),
    Level(12_000, 0.0),
    Level(250_000, 0.0),
)
WORST_OVERSIGHT: Final = 4.0  # log-odds: a move that loses more than this is never played
ANALYSIS_STEPS: Final = 50_000  # the work of a hint, and of each move in a review
FORECAST_STEPS: Final = 200  # the work of a forecast
PROOF_STEPS: Final = 5_000  # the work of looking for a forced win, to name it as a reason
# With so much for each of two moves, looking a turn deeper seldom shifts their gap by more.
NOISE: Final = 0.3  # log-odds
# A lead in log-odds is multiplied by this, by the number of players, so that forecasts come true
# in games between medium bots.
CONFIDENCE: Final = {2: 0.9, 3: 1.5, 4: 1.25}
BOARDS: Final = 16  # that are tried, for a forecast while the tiles are laid


@dataclass(frozen=True)
class Snowman:
    model: Model | None = None  # in place of our own
    analysis_steps: int = ANALYSIS_STEPS

    def design(self, options: Values) -> Design:
        return SEARCH_SPEC.design(options["players"])

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def quicker(self) -> Self:
        return replace(self, analysis_steps=self.analysis_steps // 25)

    def deeper(self) -> Self:
        return replace(self, analysis_steps=self.analysis_steps * 5)

    def choose(self, state: CompiledState[Position], level: int, rng: Stream) -> int:
        work, temperature, overlooking = LEVELS[level]
        search = IterativeDeepening(state.stored, SEARCH_SPEC.workspace(state.stored, self.model))
        if not overlooking or state.position().phase != Phase.MOVING:
            return pick(search.deepen(work, CUTOFF * temperature)[-1], temperature, rng)
        result = search.deepen(work, WORST_OVERSIGHT)[-1]
        return pick(
            result._replace(values=noticed(result.values, overlooking, rng)), temperature, rng
        )

    def move_values(
        self, state: CompiledState[Position], rng: Stream, also: Sequence[int] = ()
    ) -> list[MoveValue[int]]:
        search = analysis_of(state)
        depth, values, _ = search.deepen(self.analysis_steps)[-1]
        values |= {move: search.value_of(move, depth) for move in also if move not in values}
        scale, par = CONFIDENCE[state.players], log_odds(1 / search.contenders)
        return [
            move_value(move, par + scale * (value - par), scale * NOISE)
            for move, value in values.items()
        ]

    def reason(self, state: CompiledState[Position], move: int, rng: Stream) -> Message:
        search = analysis_of(state)
        is_won = search.value_of(move, search.deepen(PROOF_STEPS)[-1].depth) > PROVEN_WIN
        return reasons.reason(state.position(), move, is_won)

    def forecast(self, state: CompiledState[Position], rng: Stream) -> tuple[float, ...]:
        odds = np.power(self._unscaled_forecast(state, rng), CONFIDENCE[state.players])
        return tuple((odds / odds.sum()).tolist())

    def _unscaled_forecast(self, state: CompiledState[Position], rng: Stream) -> tuple[float, ...]:
        if state.to_move != CHANCE:
            return analysis_of(state).deepen(FORECAST_STEPS)[-1].chances
        workspace = SEARCH_SPEC.workspace(state.stored, heeds_cap=True)
        total = np.zeros(state.players)
        for _ in range(BOARDS):
            board = state.stored
            while RULES.to_move_in(board) == CHANCE:
                board = RULES.after(board, RULES.sample_in(board, rng))
            workspace.line[ROOT] = board
            evaluate(workspace, ROOT)
            total += workspace.chances[ROOT, : state.players]
        return tuple((total / BOARDS).tolist())


def analysis_of(state: CompiledState[Position]) -> IterativeDeepening:
    """It heeds the turn cap. A bot does not, since where all moves draw it would play aimlessly."""
    return IterativeDeepening(state.stored, SEARCH_SPEC.workspace(state.stored, heeds_cap=True))


def noticed(values: dict[int, float], overlooking: int, rng: Stream) -> dict[int, float]:
    """Some of the moves that do not throw the game away. All of them, if it would see none."""
    floor = max(values.values()) - WORST_OVERSIGHT
    sound = {move: value for move, value in values.items() if value >= floor}
    walks = (move for move in sound if parts(move)[0] == Step.MOVE)
    return {move: sound[move] for move in walks if below(rng, 100) >= overlooking} or sound


def pick(result: SearchResult, temperature: float, rng: Stream) -> int:
    """A softmax choice, in which a snowman melts itself only if that is best."""
    others = [value for move, value in result.values.items() if parts(move)[0] != Step.MELT]
    options = [
        MoveValue(move, value)
        for move, value in result.values.items()
        if parts(move)[0] != Step.MELT or value > max(others, default=-inf)
    ]
    return softmax_choice(options, temperature, rng)


STRATEGY: CompiledStrategy[Position] = Snowman()
