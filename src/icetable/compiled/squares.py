"""How a board game's observation lies on its board, and the symmetries of that board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Symmetry:
    """A renaming under which the rules stay the same."""

    name: str
    squares: Sequence[int]
    """Where each square goes. It may go on past the board, for fields that do."""
    move: Callable[[int], int]
    """What a player's move becomes."""
    others: Mapping[tuple[str, int], Sequence[int]] = field(default_factory=dict)
    """For a field and one of its other axes, where each place goes."""


@dataclass(frozen=True)
class Squares:
    rows: int
    columns: int
    fields: Mapping[str, int]
    """Each field that is by square, with the axis that starts with the squares in reading order.
    If it has an axis for rows and the next for columns, the first of the two."""
    symmetries: Sequence[Symmetry] = ()
    """All but the identity."""
