"""A table's game as a record."""

from icetable.core.record import write_record
from icetable.core.text.words import one_line
from icetable.table.clock import as_minutes
from icetable.table.results import Result
from icetable.table.rows import StoredTable
from icetable.table.table import Table


def record_of(table: Table, is_sealed: bool = False) -> str:
    config = table.config
    descriptions = {"date": config.day.isoformat()}
    if config.time_limits:
        descriptions["clock"] = as_minutes(config.time_limits.seconds)
    names = [seat.credits for seat in config.seats]
    return write_record(table.state, names, descriptions, is_sealed)


def record_as_stored(stored: StoredTable, result: Result) -> str:
    """Of a finished game that today's rules cannot replay."""
    config = stored.config
    header = {
        "game": config.game,
        **({"rules": str(config.rules_version)} if config.rules_version != 1 else {}),
        **config.options,
        **{f"seat {number + 1}": name for number, name in enumerate(result.names)},
        "date": config.day.isoformat(),
        "result": result.ending,
    }
    lines = [f"{key}: {one_line(value)}" for key, value in header.items()]
    return "\n".join([*lines, "", *stored.steps, ""])
