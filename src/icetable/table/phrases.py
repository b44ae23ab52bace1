"""What can be said at a table."""

from icetable.core.game import AnyGame
from icetable.table.table import Table

PHRASES = ("Good luck!", "Well played!", "Oops.", "One moment…", "Good game!")


def phrases_of(game: AnyGame) -> list[str]:
    return [*game.about.phrases, *PHRASES]


def has_chat(table: Table) -> bool:
    """At a table of friends on several screens. A club night pairs people who did not choose to."""
    holders = {seat.holder for seat in table.config.seats if not seat.bot}
    return len(holders) > 1 and table.config.event is None


def may_chat(table: Table, holder: str) -> bool:
    """In their own words. A spectator must wait for the end, and is silent in the next game."""
    is_between_games = table.is_over and table.next_table is None
    return has_chat(table) and (bool(table.config.seats_of(holder)) or is_between_games)
