"""Black ICE: exact odds of the codes, the rest of the turn worked out, and a learned value."""

from typing import Final

import numpy as np

from icetable.bots.perceptron import Worths, logistic
from icetable.bots.slips import near_best
from icetable.bots.strategies.blackice import reasons
from icetable.bots.strategies.blackice.beliefs import pictures_of
from icetable.bots.strategies.blackice.lookahead import at_a_glance, deepened, learned
from icetable.bots.strategies.blackice.steps import NO_MOVE, Steps, steps_from
from icetable.bots.strategy import Weighed
from icetable.compiled.moves import move_of
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream
from icetable.core.state import State
from icetable.games.blackice.rules import PLAYERS, Phase, Step

WIDTHS: Final = (10, 4, 2)  # how many moves hard follows up, for each die
BLUR: Final = {"easy": 0.35, "medium": 0.11}  # log-odds
IN_MIND: Final = 5  # the moves that easy and medium choose among
HASTE: Final = 1e-10  # the weight of a first glance: of two ways to one end, hard takes the plainer
NOISE: Final = 0.05  # log-odds


class BlackIce:
    def choose(self, state: State, level: str, rng: Stream) -> int:
        steps = steps_for(state)
        glances = deepened(steps, ())
        if level == "hard":
            worths = deepened(steps, WIDTHS) + HASTE * glances
            return int(near_best(list(map(Weighed, steps.moves.tolist(), worths)), 0, rng))
        return int(near_best(in_mind(steps, glances), BLUR[level], rng))

    def weigh(self, state: State, rng: Stream, played: int | None = None) -> list[Weighed]:
        also = NO_MOVE if played is None else played
        steps = steps_for(state, also)
        worths = deepened(steps, WIDTHS, also).clip(max=1)
        return [
            Weighed(move, worth, NOISE * worth * (1 - worth))
            for move, worth in zip(steps.moves.tolist(), worths.tolist(), strict=True)
            if worth >= 0
        ]

    def reason(self, state: State, move: int, rng: Stream) -> str:
        [picture] = pictures_of(state, [state.position().to_move])
        return reasons.reason(picture, move)

    def forecast(self, state: State, rng: Stream) -> tuple[float, ...]:
        """Between what the two seats would say, each from what it knows."""
        state = state.copy()
        while state.to_move == CHANCE and state.position().phase == Phase.HIDING:
            state.apply(state.legal[0])  # nobody sees which
        own, other = log_odds(at_a_glance(learned(), pictures_of(state, list(range(PLAYERS)))))
        first = float(logistic((own - other) / 2))
        return first, 1 - first


def steps_for(state: State, also: int = NO_MOVE) -> Steps:
    return steps_from(pictures_of(state, [state.position().to_move]), also)


def log_odds(chances: Worths) -> Worths:
    chances = chances.clip(1e-9, 1 - 1e-9)
    return np.log(chances / (1 - chances))


def in_mind(steps: Steps, worths: Worths) -> list[Weighed]:
    """The few best moves. Unless it is the best, none that does no more than to end the turn."""
    order, leads = np.argsort(-worths, kind="stable")[:IN_MIND], log_odds(worths)
    [idle] = worths[steps.moves == move_of(Step.END)]
    return [Weighed(steps.moves[i], leads[i]) for i in order if worths[i] > idle or i == order[0]]


STRATEGY = BlackIce()
