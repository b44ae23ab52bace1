"""Ice Pack: expectimax over whole turns, on values of positions learned by self-play."""

from dataclasses import dataclass
from typing import Final

from icetable.bots.knowhow.icepack import reasons
from icetable.bots.knowhow.icepack.aims import TURN_PRICE
from icetable.bots.knowhow.icepack.choices import ODDS_A_POINT, Choices
from icetable.bots.knowhow.icepack.outlook import outlook
from icetable.bots.knowledge import Weighed
from icetable.bots.slips import near_best
from icetable.core.kit import parts
from icetable.core.state import State
from icetable.core.stream import Stream
from icetable.games.icepack.table import UNCHANGED, Step, Table

BLUR: Final = {"easy": 1.5, "medium": 0.55}  # points
NOISE: Final = 0.3  # points


@dataclass(frozen=True)
class IcePack:
    widths: tuple[int, ...] = (8, 3)  # how many moves hard follows for one more turn, and for two

    def choose(self, state: State, level: str, stream: Stream) -> int:
        choices = Choices(state.kept)
        if level == "hard":
            worths = choices.worths(self.widths)
            return max(worths, key=worths.__getitem__)
        points = choices.points()
        best = max(points, key=points.__getitem__)
        options = [Weighed(move, points[move]) for move in points if move == best or is_slip(move)]
        return int(near_best(options, BLUR[level], stream))

    def weigh(self, state: State, stream: Stream, played: int | None = None) -> list[Weighed]:
        choices, table = Choices(state.kept, played), state.position()
        worths = choices.worths(self.widths)
        if table.players == 1 and table.has_goals:
            # The best move gets the score that the race should end on. A lost turn costs a point.
            score, most = outlook(state.kept, stream), max(worths.values())
            worths = {move: score - (most - worth) / TURN_PRICE for move, worth in worths.items()}
        elif 0 <= table.last_turn - table.turn <= len(self.widths):
            return [Weighed(move, worth) for move, worth in worths.items()]
        return [Weighed(move, worth, noise_of(worth, table)) for move, worth in worths.items()]

    def reason(self, state: State, move: int, stream: Stream) -> str:
        return reasons.reason(state.kept, move)

    def forecast(self, state: State, stream: Stream) -> tuple[float, ...]:
        first = outlook(state.kept, stream)
        return (first, 1 - first)[: state.players]


def is_slip(move: int) -> bool:
    """A person overlooks things, but neither spends a change nor passes up a mark by accident."""
    step, _, _, new_value = parts(move)
    return step != Step.SKIP and new_value == UNCHANGED


def noise_of(worth: float, table: Table) -> float:
    """The surer a result is, the less noise its chance has."""
    return NOISE if table.players == 1 else NOISE * ODDS_A_POINT * abs(worth * (1 - worth))


KNOW_HOW = IcePack()
