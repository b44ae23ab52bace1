"""What a table does next by itself, and when."""

from dataclasses import dataclass
from typing import Final, TypeAlias

from icetable.compiled.position import CHANCE
from icetable.table.config import Pace
from icetable.table.table import Table

# How long each step is left to be seen, as a share of what the game asks for.
PACES: Final[dict[Pace, float]] = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
TIMED_BOT_SECONDS: Final = 2.0  # the least that a bot takes over a choice, in a timed game
CLOCK_SAVE_SECONDS: Final = 1.0  # the most that a crash can hand back to the players


@dataclass(frozen=True)
class AutoStep:
    """Roll for chance, or play a forced move."""

    at: float
    revision: int


@dataclass(frozen=True)
class BotTurn:
    """Ask the bot now, and play its move no sooner than `at`."""

    at: float
    revision: int
    seat: int
    bot: str


@dataclass(frozen=True)
class ClockCheck:
    at: float
    version: int


Task: TypeAlias = AutoStep | BotTurn | ClockCheck


def next_task(table: Table) -> Task | None:
    """None if the table waits for a person, and no clock runs."""
    config, state, seat = table.config, table.state, table.state.to_move
    if seat is None or table.is_halted or table.thrower is not None or is_cut_off(table):
        return None
    seen_at = table.stepped_at
    if table.last_event:
        seen_at += table.last_event.seconds * PACES[config.pace]
    if seat == CHANCE or state.plays_itself(config.person_count):
        return AutoStep(seen_at, table.revision)
    if bot := config.seats[seat].acting_bot:
        thinking = TIMED_BOT_SECONDS if config.time_limits else 0
        return BotTurn(seen_at + thinking, table.revision, seat, bot)
    if config.time_limits and table.clock_runs:
        wait = min(table.clock.until_overdue(config.time_limits), CLOCK_SAVE_SECONDS)
        return ClockCheck(table.changed_at + wait, table.version)
    return None


def is_cut_off(table: Table) -> bool:
    """Bots alone stop where the lab does, in a game that could go on for ever."""
    if table.config.people or table.is_over:
        return False
    last_turn = table.state.game.cutoff(table.state.options)
    return last_turn is not None and table.state.position().turn > last_turn
