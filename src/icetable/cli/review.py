"""`icetable review`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from icetable.core.errors import RecordError
from icetable.core.text_files import read_file


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")],
    every: Annotated[bool, typer.Option("--all", help="List every decision.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Judge each move of a record, and split its result into skill and luck."""
    from icetable.analysis.records import as_data
    from icetable.cli.review_report import Report, review_with_progress
    from icetable.core import record

    try:
        content = read_file(file)
        state = record.replay(content)
    except RecordError as error:
        raise RecordError(f"{file}: {error}") from None
    names, found = record.names_in(content, state.players), review_with_progress(state)
    if as_json:
        print(json.dumps(asdict(as_data(state, found, names))))
    else:
        Report(state, found, names).show(every)
