"""Ice Pack: expectimax over whole turns, on values of positions learned by self-play."""

from dataclasses import dataclass
from typing import Final

from icetable.bots.slips import near_best
from icetable.bots.strategies.icepack import reasons
from icetable.bots.strategies.icepack.aims import TURN_PRICE
from icetable.bots.strategies.icepack.choices import ODDS_A_POINT, Choices
from icetable.bots.strategies.icepack.outlook import outlook
from icetable.bots.strategy import Weighed
from icetable.compiled.moves import parts
from icetable.compiled.rng import Stream
from icetable.core.state import State
from icetable.games.icepack.position import UNCHANGED, Position, Step

BLUR: Final = {"easy": 1.5, "medium": 0.55}  # points
NOISE: Final = 0.3  # points


@dataclass(frozen=True)
class IcePack:
    widths: tuple[int, ...] = (8, 3)  # how many moves hard follows for one more turn, and for two

    def choose(self, state: State, level: str, rng: Stream) -> int:
        choices = Choices(state.stored)
        if level == "hard":
            worths = choices.worths(self.widths)
            return max(worths, key=worths.__getitem__)
        points = choices.points()
        best = max(points, key=points.__getitem__)
        options = [Weighed(move, points[move]) for move in points if move == best or is_slip(move)]
        return int(near_best(options, BLUR[level], rng))

    def weigh(self, state: State, rng: Stream, played: int | None = None) -> list[Weighed]:
        choices, position = Choices(state.stored, played), state.position()
        worths = choices.worths(self.widths)
        if position.players == 1 and position.has_goals:
            # The best move gets the score that the race should end on. A lost turn costs a point.
            score, most = outlook(state.stored, rng), max(worths.values())
            worths = {move: score - (most - worth) / TURN_PRICE for move, worth in worths.items()}
        elif 0 <= position.last_turn - position.turn <= len(self.widths):
            return [Weighed(move, worth) for move, worth in worths.items()]
        return [Weighed(move, worth, noise_of(worth, position)) for move, worth in worths.items()]

    def reason(self, state: State, move: int, rng: Stream) -> str:
        return reasons.reason(state.stored, move)

    def forecast(self, state: State, rng: Stream) -> tuple[float, ...]:
        first = outlook(state.stored, rng)
        return (first, 1 - first)[: state.players]


def is_slip(move: int) -> bool:
    """A person overlooks things, but neither spends a change nor passes up a mark by accident."""
    step, _, _, new_value = parts(move)
    return step != Step.SKIP and new_value == UNCHANGED


def noise_of(worth: float, position: Position) -> float:
    """The surer a result is, the less noise its chance has."""
    return NOISE if position.players == 1 else NOISE * ODDS_A_POINT * abs(worth * (1 - worth))


STRATEGY = IcePack()
