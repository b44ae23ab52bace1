"""Who gets a hint, and who gets the record, from which a review would give every hint."""

from dataclasses import replace

from icetable.core.errors import Error
from icetable.table.table import Table


def allow_hints(table: Table, holder: str, number: int, allowed: bool) -> Table:
    own, seat = set(table.config.seats_of(holder)) - {number}, table.config.seats[number]
    if not own:
        raise Error("it is for the other players to allow you hints")
    allowed_by = seat.hints_allowed_by | own if allowed else seat.hints_allowed_by - own
    return table.with_seat(number, replace(seat, hints_allowed_by=allowed_by))


def check_hint(table: Table, seat: int) -> None:
    if table.config.is_competitive:
        raise Error("this game counts, so it has no hints")
    if seat not in table.config.seats_with_hints:
        raise Error("you get hints once the other players allow it")


def count_hint(table: Table, number: int) -> Table:
    check_hint(table, number)
    seat = table.config.seats[number]
    return table.with_seat(number, replace(seat, hints_taken=seat.hints_taken + 1))


def seconds_left(table: Table, now: float) -> float | None:
    limits = table.config.time_limits
    return table.at(now).clock.left(limits) if limits else None


def why_no_record(table: Table) -> str:
    """Empty if the record may be had now."""
    config = table.config
    if table.is_over:
        return ""
    if config.is_competitive:
        return "This game counts, so its record waits for the end."
    if table.hides_board or table.state.has_secrets:
        return "The record would show what this game hides, so it waits for the end."
    if table.state.players == 1 and config.people and not config.seats[0].hints_taken:
        return "A review of the record would be a hint, so it waits for the end of a solo game."
    if config.person_count > 1 and table.state.steps and config.seats_with_hints != config.people:
        return "The record waits for the end, unless every player may ask for hints."
    return ""
