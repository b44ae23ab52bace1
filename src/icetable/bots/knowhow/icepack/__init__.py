"""Ice Pack: expectimax over whole turns, on values of positions learned by self-play."""

from typing import Final


from icetable.bots.knowhow.icepack import reasons
from icetable.bots.knowhow.icepack.aims import TURN_PRICE, Aim
from icetable.bots.knowhow.icepack.choices import Choices, planned as planned
from icetable.bots.knowhow.icepack.outlook import outlook
from icetable.bots.knowledge import Weighed
from icetable.bots.perceptron import records as records
from icetable.bots.slips import near_best
from icetable.core.kit import parts
from icetable.core.position import CHANCE as CHANCE, OVER as OVER, Packed as Packed
from icetable.core.state import State
from icetable.core.stream import Stream, below as below, new_stream as new_stream
from icetable.games.icepack.rules import RULES as RULES
from icetable.games.icepack.table import UNCHANGED, Phase as Phase, Step

WIDTHS: Final = (8, 3)  # how many moves hard follows for one more turn, and for two
BLUR: Final = {"easy": 1.2, "medium": 0.25}  # points
CHANCE_A_POINT: Final = 0.025  # about, in an even game
NOISE: Final = 0.2  # points


class IcePack:
    def choose(self, state: State, level: str, stream: Stream) -> int:
        choices = Choices(state.kept)
        if level == "hard":
            return int(
                near_best([Weighed(*each) for each in choices.worths(WIDTHS).items()], 0, stream)
            )
        merits = choices.merits()
        best = max(merits, key=merits.__getitem__)
        options = [Weighed(*each) for each in merits.items() if is_slip(each[0]) or each[0] == best]
        blur = BLUR[level] * (1 if choices.aim.is_in_points else CHANCE_A_POINT)
        return int(near_best(options, blur, stream))

    def weigh(self, state: State, stream: Stream, played: int | None = None) -> list[Weighed]:
        choices = Choices(state.kept, played)
        worths, aim, table = choices.worths(WIDTHS), choices.aim, choices.table
        if aim.players == 1 and aim.is_race:
            # The best move gets the score that the race should end on. A lost turn costs a point.
            score, most = outlook(state.kept, stream), max(worths.values())
            worths = {move: score - (most - worth) / TURN_PRICE for move, worth in worths.items()}
        is_exact = 0 <= state.position().last_turn - table.turn <= len(WIDTHS)
        return [
            Weighed(m, worth, 0 if is_exact else noise_of(worth, aim))
            for m, worth in worths.items()
        ]

    def reason(self, state: State, move: int, stream: Stream) -> str:
        return reasons.reason(state.kept, move)

    def forecast(self, state: State, stream: Stream) -> tuple[float, ...]:
        first = outlook(state.kept, stream)
        return (first, 1 - first)[: state.players]


def is_slip(move: int) -> bool:
    """A person overlooks things, but neither spends a change nor passes up a mark by accident."""
    step, _, _, new_value = parts(move)
    return step != Step.SKIP and new_value == UNCHANGED


def noise_of(worth: float, aim: Aim) -> float:
    return (
        NOISE if aim.players == 1 else NOISE * CHANCE_A_POINT * 2 * abs(worth * (1 - worth)) ** 0.5
    )


KNOW_HOW = IcePack()
