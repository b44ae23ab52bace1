"""games.csv, with a row for each game. It is for users, and no run ever depends on it."""

import csv
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import TypeAlias
from zlib import crc32

from icetable.core.text.words import as_cell
from icetable.lab.game_result import GameResult
from icetable.lab.job import Job, ScheduledGame

Games: TypeAlias = Iterable[tuple[ScheduledGame, GameResult]]

COMPARED_BYTES = 1 << 20


class ResultsCsv:
    def __init__(self, path: Path, job: Job, all_games: Callable[[], Games]) -> None:
        self.path, self._job, self._all_games = path, job, all_games
        self._seats = range(1, 1 + max(variant.players for variant in job.variants))
        self._variants = [as_cell(variant.name) for variant in job.variants]
        self._names = list(map(as_cell, job.names))
        self._size: int | None = None  # as we left it, with every game so far

    def update(self, new_games: Games = ()) -> bool:
        """False if another program holds the file, as Excel does. A later call catches up."""
        size, self._size = self._size, None
        try:
            with self.path.open("a", encoding="utf-8", errors="replace", newline="") as file:
                if is_current := file.tell() == size:
                    csv.writer(file).writerows(self._cells(*game) for game in new_games)
            if not is_current:
                self.write_all(self.path)
        except PermissionError:
            return False
        self._size = self.path.stat().st_size
        return True

    def write_all(self, path: Path) -> None:
        """A file that someone has edited is kept under another name."""
        draft = path.with_name(f".{path.name}.part")
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(self._headings())
            writer.writerows(self._cells(*game) for game in self._all_games())
        if path.exists() and not starts_with(draft, path):
            spares = (path.with_stem(f"games-as-found-{number}") for number in count(1))
            path.replace(next(spare for spare in spares if not spare.exists()))
        draft.replace(path)

    def _headings(self) -> list[str]:
        return [
            *("game", "seed", "variant"),
            *(f"seat_{seat}" for seat in self._seats),
            *("ending", "winners"),
            *(f"score_{seat}" for seat in self._seats),
            *("turns", "decisions", "listed_decisions", "listed_moves", "lead_changes"),
            *(name for key in self._job.measures for name in (key, f"{key}_of")),
            *("forfeiter", "cause", "check"),
        ]

    def _cells(self, game: ScheduledGame, result: GameResult) -> list[object]:
        blanks = [""] * (len(self._seats) - len(result.scores))
        forfeit = result.forfeits[0] if result.forfeits else None
        measures = self._job.measures_in(game.seating.variant, result)
        cells = [
            *(game.number + 1, game.seed, self._variants[game.seating.variant]),
            *(*(self._names[bot] for bot in game.seating.bots), *blanks),
            *(result.ending.value, " and ".join(str(seat + 1) for seat in result.winners)),
            *(*result.scores, *blanks),
            *(result.turns, result.decisions, result.listed_decisions, result.listed_moves),
            "" if result.lead_changes is None else result.lead_changes,
            *(total for key in self._job.measures for total in measures.get(key, ("", ""))),
            *((forfeit.seat + 1, as_cell(forfeit.cause)) if forfeit else ("", "")),
        ]
        return [*cells, crc32(",".join(map(str, cells)).encode(errors="replace"))]


def starts_with(whole: Path, start: Path) -> bool:
    with whole.open("rb") as expected, start.open("rb") as found:
        blocks = iter(lambda: found.read(COMPARED_BYTES), b"")
        return all(block == expected.read(len(block)) for block in blocks)
