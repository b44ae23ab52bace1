"""A table's game as a record."""

from icetable.core.errors import Error
from icetable.core.record import write_record
from icetable.core.text.words import one_line
from icetable.table.clock import as_minutes
from icetable.table.config import Config
from icetable.table.hints import why_no_record
from icetable.table.results import Result
from icetable.table.rows import RulesChanged, StoredTable, rebuild
from icetable.table.table import Table

TELLING_DIGITS = 8  # of a table's id in a file's name. The whole id would be an invitation


def file_name(config: Config, table: str) -> str:
    return f"{config.game}-{config.day}-{table[:TELLING_DIGITS]}.txt"


def record_of(table: Table, is_sealed: bool = False) -> str:
    config = table.config
    descriptions = {"date": config.day.isoformat()}
    if config.time_limits:
        descriptions["clock"] = as_minutes(config.time_limits.seconds)
    names = [seat.credits for seat in config.seats]
    return write_record(table.state, names, descriptions, is_sealed)


def public_record(stored: StoredTable) -> str:
    """For anyone who asks, if they may have it yet."""
    try:
        table = rebuild(stored)
    except RulesChanged as error:
        if error.result is None:
            raise
        return record_as_stored(stored, error.result)
    if reason := why_no_record(table):
        raise Error(reason)
    return record_of(table)


def record_as_stored(stored: StoredTable, result: Result) -> str:
    """Of a finished game, with no replay: today's rules may not be able to."""
    config = stored.config
    header = {
        "game": config.game,
        **({"rules_version": str(config.rules_version)} if config.rules_version != 1 else {}),
        **config.options,
        **{f"seat {number + 1}": name for number, name in enumerate(result.names)},
        "date": config.day.isoformat(),
        "result": result.ending or "over",
    }
    lines = [f"{key}: {one_line(value)}" for key, value in header.items()]
    return "\n".join([*lines, "", *stored.steps, ""])
