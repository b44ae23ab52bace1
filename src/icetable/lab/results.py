"""What a run found. `docs/lab.md` describes each field."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from icetable.lab.estimates import Estimate

Verdict: TypeAlias = Literal["real", "unsure", "not shown"]


@dataclass(frozen=True)
class Comparison:
    """A figure of one bot or variant, less that of another or of a fair game."""

    subject: str
    baseline: str
    figure: str
    difference: Estimate
    verdict: Verdict


@dataclass(frozen=True)
class Finding:
    text: str
    verdict: Verdict | None = None
    """None for one that only describes."""


@dataclass(frozen=True)
class Forfeited:
    game: int
    bot: str
    cause: str
    record: str
    """Its path within the run's folder."""


@dataclass(frozen=True)
class Result:
    game: str
    title: str
    seed: int
    seeds: int
    games: int
    endings: dict[str, int]
    first_forfeits: list[Forfeited]
    comparisons: list[Comparison]
    findings: list[Finding]
    notes: list[str]
    folder: Path = field(compare=False)

    def to_json(self) -> str:
        """The same for one seed, however and wherever the games were played."""
        fields = asdict(self)
        del fields["folder"]
        return json.dumps(fields, indent=2, allow_nan=False)


@dataclass(frozen=True)
class Standing:
    bot: str
    played: int
    won: int
    drawn: int
    lost: int
    forfeits: int
    win_rate: Estimate | None
    """None in a solo game."""
    score: Estimate
    rating: Estimate | None
    """None for a bot with no other to be rated against."""


@dataclass(frozen=True)
class ArenaResult(Result):
    options: dict[str, str]
    standings: list[Standing]
    """In the order that the bots were named."""

    def __str__(self) -> str:
        from icetable.lab import terminal

        return terminal.plain(terminal.arena_text(self))


@dataclass(frozen=True)
class Figure:
    label: str
    is_share: bool


@dataclass(frozen=True)
class VariantResult:
    name: str
    options: dict[str, str]
    figures: dict[str, Estimate]
    lengths: dict[int, int]
    """How many games took each number of turns."""

    @property
    def players(self) -> int:
        return int(self.options["players"])


@dataclass(frozen=True)
class BalanceResult(Result):
    bot: str
    against: str | None
    figures: dict[str, Figure]
    variants: list[VariantResult]

    def __str__(self) -> str:
        from icetable.lab import terminal

        return terminal.plain(terminal.balance_text(self))
