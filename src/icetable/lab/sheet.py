"""The CSV file, with a row for each game. It is also all that a run resumes from."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO, TypeAlias
from unicodedata import normalize
from zlib import crc32

from icetable.core.errors import Error
from icetable.core.text.files import encoding_of
from icetable.lab.job import Fixture, Job
from icetable.lab.rows import Ending, Row

Cell: TypeAlias = int | str

# A spreadsheet that expects another separator takes no notice of our quotes.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t]))(?=[\s"]*[-=+@＝＋－＠])""")  # noqa: RUF001
SEPARATORS = ",;\t|"
SNIFFED_BYTES = 1 << 16
COUNTS = ("turns", "decisions", "listed_decisions", "listed_moves")


def as_text(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run. Twice is as once."""
    return FORMULA_START.sub("'", normalize("NFC", text))


class Sheet:
    """The columns of one job."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._seats = range(1, 1 + max(variant.players for variant in job.variants))
        self._measures = [measure.key for measure in job.game.measures]
        self._variants = [as_text(variant.name) for variant in job.variants]
        self._names = list(map(as_text, job.names))
        self.headings = [
            *("game", "seed", "variant"),
            *(f"seat_{seat}" for seat in self._seats),
            *("ending", "winners"),
            *(f"score_{seat}" for seat in self._seats),
            *(*COUNTS, "lead_changes"),
            *(heading for key in self._measures for heading in (key, f"{key}_of")),
            *("forfeiter", "cause", "check"),
        ]

    def cells(self, fixture: Fixture, row: Row) -> list[Cell]:
        blanks = [""] * (len(self._seats) - len(row.scores))
        cells: list[Cell] = [
            *(fixture.number + 1, fixture.seed, self._variants[fixture.seating.variant]),
            *(self._names[bot] for bot in fixture.seating.bots),
            *blanks,
            *(row.ending.value, " and ".join(str(seat + 1) for seat in row.winners)),
            *row.scores,
            *blanks,
            *(row.turns, row.decisions, row.listed_decisions, row.listed_moves),
            "" if row.lead_changes is None else row.lead_changes,
            *(count for pair in row.counts for count in pair),
            "" if row.forfeiter is None else row.forfeiter + 1,
            as_text(row.cause),
        ]
        return [*cells, crc32(",".join(map(str, cells)).encode(errors="replace"))]

    def rows_in(self, path: Path) -> Iterator[tuple[Fixture, Row]]:
        """The games so far. A last line that a crash tore is left out, to be played again."""
        fixtures, damaged = self._job.fixtures(range(self._job.games)), None
        for line, cells in self._lines(path):
            if damaged is not None:
                raise Error(
                    f"{path}, line {damaged}: this is not the row that the run wrote there: "
                    "put it back, or remove it and all below to play those games again"
                )
            fixture = next(fixtures, None)
            if fixture and (row := self._checked_row(fixture, cells)):
                yield fixture, row
            else:
                damaged = line

    def _checked_row(self, fixture: Fixture, cells: dict[str, str]) -> Row | None:
        try:
            row = self._row(len(fixture.seating.bots), cells)
            return row if self.cells(fixture, row)[-1] == whole(cells["check"]) else None
        except (KeyError, ValueError):
            return None

    def _row(self, players: int, cells: dict[str, str]) -> Row:
        turns, decisions, listed_decisions, listed_moves = (whole(cells[key]) for key in COUNTS)
        return Row(
            Ending(cells["ending"].lower()),
            tuple(whole(seat) - 1 for seat in cells["winners"].lower().split("and") if seat),
            tuple(whole(cells[f"score_{seat}"]) for seat in self._seats[:players]),
            turns,
            decisions,
            listed_decisions,
            listed_moves,
            whole(cells["lead_changes"]) if cells["lead_changes"] else None,
            tuple((whole(cells[key]), whole(cells[f"{key}_of"])) for key in self._measures),
            whole(cells["forfeiter"]) - 1 if cells["forfeiter"] else None,
            cells["cause"],
        )

    def _lines(self, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
        """However a spreadsheet saved them. Each row's check shows whether it was read rightly."""
        with opened(path) as file:
            lines = enumerate((line.replace("\0", "").strip("\x1a") for line in file), start=1)
            headings, separator = self._headings_in(path, lines)
            for number, line in lines:
                if any(cells := split(line, separator)):
                    yield number, dict(zip(headings, cells, strict=False))

    def _headings_in(self, path: Path, lines: Iterator[tuple[int, str]]) -> tuple[list[str], str]:
        count = 0
        for count, line in lines:  # noqa: B007
            for separator in SEPARATORS:
                headings = [re.sub("[ -]", "_", cell.lower()) for cell in split(line, separator)]
                if set(self.headings) <= set(headings):
                    return headings, separator
        if count > 1:
            raise Error(f"{path} lacks the run's headings: put back {','.join(self.headings)}")
        return [], SEPARATORS[0]  # a crash tore the first line


def opened(path: Path) -> TextIO:
    with path.open("rb") as file:
        start = file.read(SNIFFED_BYTES)
    encoding = encoding_of(start.rstrip(b"\0") + b"\0") if len(start.rstrip(b"\0")) > 4 else "utf-8"
    if encoding == "utf-8":
        try:
            codecs.getincrementaldecoder(encoding)().decode(start)
            encoding = "utf-8-sig"
        except UnicodeDecodeError:
            encoding = "cp1252"
    return path.open(encoding=encoding, errors="replace")


def split(line: str, separator: str) -> Sequence[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def whole(cell: str) -> int:
    """Also as a spreadsheet shows it, such as 1,234 or 12.0."""
    try:
        return int(cell)
    except ValueError:
        return int(re.sub(r"[.,]0{1,2}$|[.,'’\s]", "", cell).replace("\u2212", "-"))
