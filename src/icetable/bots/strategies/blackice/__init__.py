"""Black ICE: exact odds of the codes, the rest of the turn worked out, and a learned value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, NamedTuple, Self

import numpy as np

from icetable.bots.arrays import Values, logistic
from icetable.bots.ladder import by_level
from icetable.bots.model import Design, Model, shipped_model
from icetable.bots.network import Network
from icetable.bots.softmax_choice import softmax_choice
from icetable.bots.strategies.blackice import reasons
from icetable.bots.strategies.blackice.beliefs import BELIEF, beliefs_of
from icetable.bots.strategies.blackice.expectimax import expectimax, static_values
from icetable.bots.strategies.blackice.features import WIDTH
from icetable.bots.strategies.blackice.successors import Successors, is_bluff, successors_of
from icetable.bots.strategy import CompiledStrategy, MoveValue
from icetable.compiled.moves import move_of, parts
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream, below
from icetable.core import options
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message
from icetable.games.blackice.rules import PLAYERS, Phase, Position, Step


class Level(NamedTuple):
    widths: tuple[int, ...]
    """How many moves it follows up, for each die."""
    temperature: float
    """In log-odds."""
    overlooking: int = 0
    """How often it fails to think of each kind of action, in percent. Such a level never bluffs."""


DESIGN: Final = Design("beliefs 1", (WIDTH, 128, 64, 1))
MODEL: Final = Path(__file__).with_name("model.npz")
WIDTHS: Final = (10, 4, 2)
LEVELS: Final = by_level(
    Level((), 0.5, overlooking=52),
    Level((), 0.35, overlooking=36),
    Level((), 0.25, overlooking=22),
    Level((), 0.2, overlooking=9),
    Level((), 0.2),
    Level((), 0.1),
    Level((), 0.03),
    Level(WIDTHS, 0.0),
)
ACTIONS: Final = tuple(step for step in Step if step < Step.END)
CANDIDATES: Final = 5  # the moves that the lower levels choose among
TIE_BREAK: Final = 1e-10  # the weight of the one-step value, so that hard takes the direct way
NOISE: Final = 0.05  # log-odds


@dataclass(frozen=True)
class BlackIce:
    model: Model | None = None  # in place of our own

    @property
    def network(self) -> Network:
        return (self.model or shipped_model(MODEL)).network

    def design(self, options: options.Values) -> Design:
        return DESIGN

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def choose(self, state: CompiledState[Position], level: int, rng: Stream) -> int:
        (widths, temperature, overlooking), successors = LEVELS[level], successors_for(state)
        shallow = expectimax(self.network, successors, ())
        if not widths:
            noticed = [action for action in ACTIONS if below(rng, 100) >= overlooking]
            if overlooking:
                shallow[bluffs_among(state, successors)] = 0
            return int(softmax_choice(candidates(successors, shallow, noticed), temperature, rng))
        values = expectimax(self.network, successors, widths) + TIE_BREAK * shallow
        return int(softmax_choice(list(map(MoveValue, successors.moves.tolist(), values)), 0, rng))

    def move_values(
        self, state: CompiledState[Position], rng: Stream, also: Sequence[int] = ()
    ) -> list[MoveValue[int]]:
        successors = successors_for(state, also)
        values = expectimax(self.network, successors, WIDTHS, also).clip(max=1)
        return [
            MoveValue(move, value, NOISE * value * (1 - value))
            for move, value in zip(successors.moves.tolist(), values.tolist(), strict=True)
            if value >= 0
        ]

    def reason(self, state: CompiledState[Position], move: int, rng: Stream) -> Message:
        [belief] = beliefs_of(state, [state.position().to_move])
        return reasons.reason(belief, move)

    def forecast(self, state: CompiledState[Position], rng: Stream) -> tuple[float, ...]:
        """The mean, in log-odds, of the two seats' estimates, each from what it knows."""
        state = state.copy()
        while state.to_move == CHANCE and state.position().phase == Phase.HIDING:
            state.apply(state.legal[0])  # nobody sees which
        own, other = log_odds(static_values(self.network, beliefs_of(state, list(range(PLAYERS)))))
        first = float(logistic((own - other) / 2))
        return first, 1 - first

    def mover_has_secrets(self, state: CompiledState[Position]) -> bool:
        return bool(state.position().peeked[state.position().to_move])


def successors_for(state: CompiledState[Position], also: Sequence[int] = ()) -> Successors:
    return successors_of(beliefs_of(state, [state.position().to_move]), also)


def bluffs_among(state: CompiledState[Position], successors: Successors) -> list[bool]:
    belief = BELIEF.unpack(beliefs_of(state, [state.position().to_move])[0])
    return [is_bluff(belief, move) for move in successors.moves.tolist()]


def log_odds(chances: Values) -> Values:
    chances = chances.clip(1e-9, 1 - 1e-9)
    return np.log(chances / (1 - chances))


def candidates(successors: Successors, values: Values, noticed: list[Step]) -> list[MoveValue[int]]:
    """The few best moves. Unless it is the best, none that does no more than to end the turn."""
    kinds = [*noticed, Step.END, Step.GUESS]
    ranked = np.argsort(-values, kind="stable")
    order = [i for i in ranked if parts(int(successors.moves[i]))[0] in kinds][:CANDIDATES]
    leads = log_odds(values)
    [idle] = values[successors.moves == move_of(Step.END)]
    return [
        MoveValue(successors.moves[i], leads[i]) for i in order if values[i] > idle or i == order[0]
    ]


STRATEGY: CompiledStrategy[Position] = BlackIce()
