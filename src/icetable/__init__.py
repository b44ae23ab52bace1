"""Tabletop games to play, to study and to build on.

The names in `__all__` are the public API. They load on first use, so that importing the
package, as `icetable --help` does, costs no import of Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from icetable.analysis.move_values import analyse
    from icetable.analysis.records import review
    from icetable.bots.levels import new_bot
    from icetable.compiled.position import CHANCE
    from icetable.core.errors import (
        AgentError,
        AmbiguousMove,
        Error,
        IllegalMove,
        MalformedMove,
        RecordError,
    )
    from icetable.core.match import Match
    from icetable.core.record import replay
    from icetable.core.state import State, new_state

__all__ = [
    "CHANCE",
    "AgentError",
    "AmbiguousMove",
    "Error",
    "IllegalMove",
    "MalformedMove",
    "Match",
    "RecordError",
    "State",
    "analyse",
    "new_bot",
    "new_state",
    "replay",
    "review",
]

_HOMES = {
    "CHANCE": "compiled.position",
    "AgentError": "core.errors",
    "AmbiguousMove": "core.errors",
    "Error": "core.errors",
    "IllegalMove": "core.errors",
    "MalformedMove": "core.errors",
    "Match": "core.match",
    "RecordError": "core.errors",
    "State": "core.state",
    "analyse": "analysis.move_values",
    "new_bot": "bots.levels",
    "new_state": "core.state",
    "replay": "core.record",
    "review": "analysis.records",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
