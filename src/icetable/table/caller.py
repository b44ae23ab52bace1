"""What a table is told about a request, besides the time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from random import Random, SystemRandom
from typing import Literal, TypeAlias

from icetable.bots.ladder import LEVELS
from icetable.core.game import AnyGame
from icetable.core.options import Values

# A person is away when their last page closes, and absent after a while. One who is elsewhere
# has another table of the series open.
Attendance: TypeAlias = Literal["here", "elsewhere", "away", "absent"]


@dataclass(frozen=True)
class Caller:
    holder: str
    """The id of the player who asks."""
    attendance: Mapping[str | None, Attendance] = field(default_factory=dict)
    """Of the holders of the seats."""
    bots: Sequence[str] = tuple(LEVELS)
    """That may be seated."""
    check_bot: Callable[[str, AnyGame, Values], None] = lambda *_: None
    """Raises SetupError if one of those cannot play with these options."""
    unix_time: float = 0
    today: date = field(default_factory=date.today)
    random: Random = field(default=SystemRandom())
    """For lots, and for a new table's id."""
