"""What a run found, and its tables. `docs/lab.md` describes each field."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from icetable.core.text.words import counted
from icetable.lab.job import EXAMPLES
from icetable.lab.report import terminal
from icetable.lab.report.formatting import (
    Cell,
    Table,
    cell,
    decimal,
    elo,
    format_for,
    options_text,
    percent,
)
from icetable.lab.statistics.arena import HeadToHead, Standing
from icetable.lab.statistics.balance import Figure, VariantResult
from icetable.lab.statistics.base import ForfeitedGame
from icetable.lab.statistics.comparisons import Comparison, Verdict
from icetable.lab.statistics.examples import Example
from icetable.lab.statistics.move_kinds import MoveKind

MOVE_HEADINGS = ["In a game", "Taken when on offer", "By winners", "By losers"]
INTERVALS = "Brackets hold 95% intervals. A draw counts as an equal share of the win."


@dataclass(frozen=True)
class Finding:
    text: str
    verdict: Verdict | None = None  # None for one that only describes


@dataclass(frozen=True)
class Versions:
    icetable: str
    rules: int
    bots: dict[str, str]  # a digest for each


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """A field with a default is one that the first release did not store."""

    game: str
    title: str
    versions: Versions | None = None
    seed: int
    seeds: int
    games: int
    endings: dict[str, int]
    first_forfeits: list[ForfeitedGame]
    comparisons: list[Comparison]
    findings: list[Finding]
    notes: list[str]
    folder: Path = field(compare=False)

    @abstractmethod
    def subtitles(self) -> tuple[str, str]:
        """What was played, and with which options."""

    @abstractmethod
    def tables(self) -> Iterator[Table]: ...

    def remarks(self) -> list[str]:
        return [*self.notes, *(f"{each.record}: {each.cause}" for each in self.first_forfeits)]

    def to_json(self) -> str:
        """The same for one seed, however and wherever the games were played."""
        fields = asdict(self)
        del fields["folder"]
        if self.versions is None:  # as the first release stored it
            later = ("versions", "head_to_head", "moves", "examples")
            fields = {key: fields[key] for key in fields if key not in later}
        return json.dumps(fields, indent=2, allow_nan=False)

    def __rich_console__(self, *_: object) -> Iterator[RenderableType]:
        sample, options = self.subtitles()
        yield from (Text(f"{self.title}: {sample}", "bold"), Text(options, "dim"))
        for table in self.tables():
            yield from terminal.draw_table(table)
        if self.findings:
            yield terminal.draw_findings([(f.verdict or "measured", f.text) for f in self.findings])
            yield Text()
        yield from (*map(Text, self.remarks()), Text(INTERVALS, "dim"))

    def __str__(self) -> str:
        return terminal.plain(self)


@dataclass(frozen=True, kw_only=True)
class ArenaResult(Result):
    options: dict[str, str]
    standings: list[Standing]  # in the order that the bots were named
    head_to_head: list[HeadToHead] = field(default_factory=list)

    def subtitles(self) -> tuple[str, str]:
        sample = f"{counted(self.games, 'game')} on {counted(self.seeds, 'seed')}"
        return sample, options_text(self.options)

    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda each: -each.rating.value if each.rating else 0)

    def tables(self) -> Iterator[Table]:
        rows = {standing.bot: self._cells(standing) for standing in self.ranking()}
        headings = list(self._cells(self.standings[0]))
        yield Table("Standings", headings, {bot: [*row.values()] for bot, row in rows.items()})
        if rates := {(each.bot, each.opponent): each.win_rate for each in self.head_to_head}:
            matrix = {bot: [cell(rates.get((bot, to)), percent) for to in rows] for bot in rows}
            yield Table("Head to head", [f"against {bot}" for bot in rows], matrix)

    def _cells(self, standing: Standing) -> dict[str, Cell]:
        if standing.win_rate is None:
            cells = {"Played": Cell(f"{standing.played:,}")}
            cells["Mean score"] = cell(standing.score, decimal)
        else:
            cells = {
                "Won–drawn–lost": Cell(f"{standing.won:,}–{standing.drawn:,}–{standing.lost:,}")
            }
            cells["Win rate"] = cell(standing.win_rate, percent)
        cells["Rating"] = cell(standing.rating, elo)
        return cells | ({"Forfeits": Cell(f"{standing.forfeits:,}")} if self.first_forfeits else {})


@dataclass(frozen=True, kw_only=True)
class BalanceResult(Result):
    bot: str
    against: str | None
    figures: dict[str, Figure]
    variants: list[VariantResult]
    moves: list[MoveKind] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)

    def subtitles(self) -> tuple[str, str]:
        first, *others = (variant.options for variant in self.variants)
        shared = {key: first[key] for key in first if all(o.get(key) == first[key] for o in others)}
        games = counted(self.seeds, "game") + " of each variant" * bool(others)
        return f"{games}, with {self.bot} in every seat", options_text(shared)

    def tables(self) -> Iterator[Table]:
        rows = {
            figure.label: [
                cell(v.figures.get(key), format_for(figure.is_share)) for v in self.variants
            ]
            for key, figure in self.figures.items()
        }
        yield Table("Figures", [variant.name or "Measured" for variant in self.variants], rows)
        for name, kinds in groupby(self.moves, lambda kind: kind.variant):
            rows = {
                each.kind: [
                    cell(each.per_game, decimal),
                    *(
                        cell(share, percent)
                        for share in (each.taken, each.by_winners, each.by_losers)
                    ),
                ]
                for each in kinds
            }
            yield Table(f"Moves in {name}" if name else "Moves", MOVE_HEADINGS, rows)

    def __rich_console__(self, *_: object) -> Iterator[RenderableType]:
        yield from super().__rich_console__()
        if self.examples:
            yield Text(f"A typical game and the oddest ones are in the folder {EXAMPLES}.", "dim")
