"""The daily game: when a day is open, and its dice."""

import hmac
from datetime import UTC, date, datetime, time, timedelta
from typing import Final

from icetable.compiled.position import CHANCE
from icetable.core.errors import Error
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.table.config import Config

# A day belongs to each player's own calendar, so it is open from the first time zone to the last.
EARLIEST_ZONE, LATEST_ZONE = timedelta(hours=14), timedelta(hours=-12)
ONE_DAY: Final = timedelta(days=1)


def open_days(unix_time: float) -> tuple[date, date]:
    """The first and the last that it now is somewhere."""
    now = datetime.fromtimestamp(unix_time, UTC)
    return (now + LATEST_ZONE).date(), (now + EARLIEST_ZONE).date()


def closes_at(day: date) -> float:
    return (datetime.combine(day + ONE_DAY, time(), UTC) - LATEST_ZONE).timestamp()


def daily_roll(secret: str, day: date, state: State) -> Move:
    """By how many rolls came before it, whatever was done with them."""
    to_move_in = state.game.rules.to_move_in
    rolls = sum(to_move_in(before) == CHANCE for before, _ in state.steps_since(0))
    digest = hmac.digest(secret.encode(), f"{state.game.name} {day} {rolls}".encode(), "sha256")
    return state.sample(new_rng(int.from_bytes(digest)))


def check_may_see(config: Config, holder: str) -> None:
    if config.is_daily and holder not in config.members:
        raise Error("only its own player can see a daily game, as everyone gets the same dice")
