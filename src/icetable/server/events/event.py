"""A club night, as a value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Final, Literal, Self, TypeAlias

System: TypeAlias = Literal["swiss", "round_robin"]
Places: TypeAlias = tuple[int, ...]
"""For each seat, how many did better."""
Results: TypeAlias = Mapping[str, Places]
"""By table, as the tables reported them."""

MOST_ENTRANTS: Final = 100
MOST_ROUNDS: Final = 100
LONGEST_TITLE: Final = 60  # characters


@dataclass(frozen=True)
class Entrant:
    name: str
    player: str
    is_playing: bool = True
    """If not, they are left out of the next round."""
    key: str | None = None
    """The hash of the key in a link that brings them back on another device."""


@dataclass(frozen=True)
class Pairing:
    table: str
    entrants: tuple[int, ...]
    """By seat."""
    correction: Places | None = None
    """The organiser's result, which counts in place of the table's."""

    def places(self, results: Results) -> Places | None:
        return self.correction or results.get(self.table)


@dataclass(frozen=True)
class Round:
    pairings: tuple[Pairing, ...]
    byes: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Event:
    id: str
    title: str
    game: str
    mode: str | None = None
    system: System = "swiss"
    table_size: int = 2
    organiser: str
    entrants: Mapping[int, Entrant] = field(default_factory=dict)
    """By a number that is never used again."""
    rounds: tuple[Round, ...] = ()
    is_finished: bool = False
    version: int = 0

    @property
    def playing(self) -> list[int]:
        return [number for number, entrant in self.entrants.items() if entrant.is_playing]

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for each in self.rounds for pairing in each.pairings)

    def entrant_of(self, player: str) -> int | None:
        return next((n for n, each in self.entrants.items() if each.player == player), None)

    def has_been_paired(self, entrant: int) -> bool:
        has_had_a_bye = any(entrant in each.byes for each in self.rounds)
        return has_had_a_bye or any(entrant in each.entrants for each in self.pairings)

    def open_pairings(self, results: Results) -> list[Pairing]:
        """Those of the latest round that have no result yet."""
        latest = self.rounds[-1].pairings if self.rounds else ()
        return [each for each in latest if each.places(results) is None]

    def with_entrant(self, number: int, entrant: Entrant) -> Self:
        return replace(self, entrants={**self.entrants, number: entrant})
