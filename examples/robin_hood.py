"""A variant of IceDice: ICETABLE_GAMES=examples.robin_hood icetable"""

from icetable.authoring import rule, variant
from icetable.games.icedice import GAME as ICEDICE
from icetable.games.icedice import rules
from icetable.games.icedice.rules import Position


@rule
def wealth(position: Position, seat: int) -> int:
    pyramids = 0
    for count in position.vaults[seat]:
        pyramids += count
    return pyramids


def can_steal(position: Position, piece: int, victim: int) -> bool:
    is_rich = wealth(position, victim) >= wealth(position, position.player)
    return is_rich and rules.can_steal(position, piece, victim)


GAME = variant(
    ICEDICE,
    "robin_hood",
    "Robin Hood",
    "IceDice, in which nobody may steal from a player with fewer pyramids. Two trees win.",
    rules={rules.can_steal: can_steal},
    defaults={"trees": 2},
)
