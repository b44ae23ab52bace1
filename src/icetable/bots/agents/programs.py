"""An agent in any language: `exec:COMMAND`. `docs/research.md` has the protocol."""

import json
import os
import shutil
from numbers import Real
from typing import Final

from icetable.bots.agents.names import command_in
from icetable.core.errors import SetupError
from icetable.core.line_process import LineProcess
from icetable.core.options import written
from icetable.core.state import State
from icetable.core.text.words import quoted

MOVE_SECONDS: Final = 30.0
LONGEST_MOVE_SECONDS: Final = 24 * 60 * 60


def checked_seconds(seconds: float) -> float:
    if not isinstance(seconds, Real) or not 0 < seconds <= LONGEST_MOVE_SECONDS:
        wanted = f"above 0 and at most {LONGEST_MOVE_SECONDS:,}"
        raise SetupError(f"the seconds for a move must be {wanted}, not {quoted(seconds)}")
    return float(seconds)


def program_for(name: str, seconds: float = MOVE_SECONDS) -> LineProcess:
    """It starts at its first question."""
    command = command_in(name)
    if not shutil.which(command[0]):
        advice = "give a command on PATH, or an executable file as in ./bot"
        if os.path.isfile(command[0]):  # noqa: PTH113 (which never raises)
            advice = "make that file executable and write ./ before it, or name what runs it first"
        raise SetupError(f"agent {quoted(name)}: cannot run {quoted(command[0])}: {advice}")
    return LineProcess(command, seconds)


def question_about(state: State, seat: int, seed: int) -> str:
    """The state must hold nothing that the seat may not know."""
    texts = written(state.game.options, state.options)
    options = {
        key: value if isinstance(value, int) else texts[key]
        for key, value in state.options.items()
        if key in texts or isinstance(value, int)
    }
    return json.dumps(
        {
            "game": state.game.name,
            "options": options,
            "seat": seat,
            "seed": seed,
            "history": state.history,
            "view": state.view(seat),
            "legal_moves": state.legal_moves(),
        }
    )
