"""The observations and action ids of a game with `PlainRules`, whose moves may be continuous."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias

from icetable.compiled.encoding import S
from icetable.compiled.position import P
from icetable.core.rules.referee import M

# The continuous part of an action. Each number is from -1 to 1.
Controls: TypeAlias = Sequence[float]


@dataclass(frozen=True)
class PlainEncoding(Generic[P, M, S]):
    """Like `Encoding`, but not compiled. What an id means may depend on the position."""

    observation: type[S]
    observe: Callable[[P, int, S], None]
    actions: int
    """How many ids there are."""
    move_for: Callable[[P, int, Controls], M]
    """The move that an id and its controls stand for, legal or not. If none, raise IllegalMove."""
    action_for: Callable[[P, M], tuple[int, Controls] | None]
    """The other way round. None for a step that is no player's choice."""
    controls: int = 0
    """How many go with each id."""
    open_ids: Callable[[P], list[int]] = lambda _: []
    """The ids of the continuous moves that the seat to move may make, with any controls."""
    version: int = 1
