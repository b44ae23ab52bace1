"""What a table is told about a request, besides the time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from random import Random, SystemRandom

from icetable.bots.levels import LEVELS


@dataclass(frozen=True)
class Caller:
    holder: str
    """The hash of the token of the screen that asks."""
    present: Collection[str] = ()
    """The holders who have this table open."""
    absent: Collection[str] = ()
    """Those who have been gone for a while."""
    bots: Sequence[str] = LEVELS
    """That may be seated."""
    today: date = field(default_factory=date.today)
    random: Random = field(default=SystemRandom())
    """For lots, and for a new table's id."""
