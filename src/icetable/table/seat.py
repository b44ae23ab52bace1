"""Who sits in a seat, and under which name."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Final

from icetable.bots.ladder import CHARACTERS, LADDER, LEVELS
from icetable.core.errors import SetupError
from icetable.core.text.words import listed, normalized, one_line, quoted

LONGEST_NAME: Final = 24  # characters
YOU: Final = "You"  # no player may be called this
DELETED: Final = "deleted"  # holds the seats of a player who no longer exists


@dataclass(frozen=True)
class Stint:
    """Steps in which a seat was somebody else's: a stand-in's, or a reviewed game's player's."""

    name: str
    start: int
    end: int | None = None
    """The first step after it. None while it lasts."""
    is_stand_in: bool = False

    def covers(self, step: int) -> bool:
        return self.start <= step and (self.end is None or step < self.end)


@dataclass(frozen=True)
class Seat:
    name: str = "Open seat"
    is_named: bool = True
    """If not, the name is one that the table made up."""
    bot: str | None = None
    """The level or the agent whose own seat this is."""
    holder: str | None = None
    """The id of the player at whose screen a person plays it."""
    is_guest: bool = False
    """That person is not the player, and only shares their screen."""
    key: str | None = None
    """The hash of the key in its private link."""
    stand_in: str | None = None
    """The level of the bot that now plays for its person."""
    resigned: bool = False
    stints: tuple[Stint, ...] = ()
    missed_moves: bool = False
    """A stand-in has moved since its person last did."""
    has_moved: bool = False
    """It is kept only at a rated table."""
    hints_allowed_by: frozenset[int] = frozenset()
    hints_taken: int = 0
    secrets_seen: int = 0
    """Its person has seen each secret of the steps before this one."""
    wins: int = 0
    """In the earlier games of the series, as are the shared ones."""
    shared_wins: int = 0

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.holder is None

    @property
    def acting_bot(self) -> str | None:
        return self.bot or self.stand_in

    @property
    def level(self) -> int | None:
        """If its bot is on the ladder."""
        return LEVELS.get(self.bot or "") or None

    @property
    def credits(self) -> str:
        """All who have played in it."""
        return listed(dict.fromkeys([self.name, *(stint.name for stint in self.stints)]))

    def stint_at(self, step: int) -> Stint | None:
        return next((stint for stint in self.stints if stint.covers(step)), None)

    def name_at(self, step: int) -> str:
        stint = self.stint_at(step)
        if stint is None:
            return self.name
        return f"{stint.name} for {self.name}" if stint.is_stand_in else stint.name


def checked_name(typed: str) -> str:
    """On one line, and empty if it shows nothing."""
    name = one_line(typed)
    if len(name) > LONGEST_NAME:
        raise SetupError(f"a name has at most {LONGEST_NAME} characters: shorten {quoted(name)}")
    return name if normalized(name) else ""


def name_for_bot(bot: str) -> str:
    if bot in LADDER:
        return f"{CHARACTERS[LADDER.index(bot)]} bot"
    return f"{bot.title()} bot" if bot in LEVELS else bot


def is_taken(name: str, names: Sequence[str]) -> bool:
    return normalized(name) in map(normalized, names)


def numbered(name: str, names: Sequence[str]) -> str:
    """With the first number after it that makes it differ from the names."""
    return next(free for number in count(1) if not is_taken(free := f"{name} {number}", names))
