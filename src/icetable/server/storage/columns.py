"""Values that a column holds as JSON."""

import sqlite3

import orjson
from pydantic import TypeAdapter

from icetable.table.clock import Clock
from icetable.table.config import Config
from icetable.table.results import Result
from icetable.table.table import Wait

CONFIG, CLOCK, RESULT = TypeAdapter(Config), TypeAdapter(Clock), TypeAdapter(Result)
WAIT = TypeAdapter(Wait)


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def first(found: sqlite3.Cursor) -> str | None:
    """The text in the first column of the first row, if there is a row."""
    return next((text for text, *_ in found.fetchall()), None)
