"""`icetable replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from icetable.core.errors import RecordError
from icetable.core.text_files import read_file


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check a record, and show how it ends."""
    from icetable.cli.terminal.screen import Screen
    from icetable.core import record

    try:
        state = record.replay(read_file(file))
    except RecordError as error:
        raise RecordError(f"{file}: {error}") from None
    if as_json:
        result = {
            "game": state.game.name,
            "over": state.to_move is None,
            "scores": state.scores,
            "winners": state.winners,
        }
        print(json.dumps(result))
    else:
        screen = Screen()
        screen.show_board(state, None)
        screen.show_result(state)
