"""What Gymnasium's single and vector environments share."""

from typing import Final

from icetable.core.errors import SetupError
from icetable.core.text.words import listed, quoted

ILLEGAL_REWARD: Final = -0.1
MOST_ILLEGAL_IN_A_ROW: Final = 100  # then it is truncated, or a stubborn policy would never end
MOST_DEALS: Final = 100
SEEDS: Final = 2**63


def check_seat(seat: int | None, players: int) -> None:
    if seat is not None and seat not in range(players):
        seats = listed([*range(players), "None for one at random"], "or")
        raise SetupError(f"the seat must be {seats}, not {quoted(seat)}")
