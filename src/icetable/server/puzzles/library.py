"""The puzzles that a server has: ours, and those of its owner's files."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from heapq import nsmallest
from pathlib import Path
from random import Random

from icetable.analysis.puzzles.puzzle import Puzzle, read_puzzles
from icetable.analysis.puzzles.registry import kind_for, shipped_puzzles
from icetable.core.errors import Error
from icetable.core.text.words import quoted

NEAREST = 8  # to a player's rating, among which the next is drawn


class Library:
    def __init__(self, files: Iterable[Path] = ()) -> None:
        self.by_game = shipped_puzzles()
        self._by_id = {each.id: (game, each) for game, own in self.by_game.items() for each in own}
        for file in files:
            for puzzle, state in read_puzzles(file):
                self._add(state.game.name, puzzle, file)

    def _add(self, game: str, puzzle: Puzzle, file: Path) -> None:
        if puzzle.id not in self._by_id:
            self.by_game.setdefault(game, []).append(puzzle)
            self._by_id[puzzle.id] = game, puzzle
        elif self._by_id[puzzle.id][1].record != puzzle.record:
            raise Error(f"{file}: another puzzle has the id {puzzle.id} already")

    def find(self, puzzle: str) -> tuple[str, Puzzle] | None:
        """With its game."""
        return self._by_id.get(puzzle)

    def themes(self, game: str) -> Counter[str]:
        return Counter(theme for puzzle in self.by_game[game] for theme in puzzle.themes)

    def of_the_day(self, game: str, day: date, server_id: str) -> Puzzle:
        """None comes twice until all have."""
        own = self.by_game[game]
        return Random(f"{server_id} {game}").sample(own, len(own))[day.toordinal() % len(own)]

    def next_for(
        self,
        game: str,
        theme: str,
        rating: float,
        tried: Collection[str],
        changed: Mapping[str, float],
    ) -> Puzzle:
        """A new one near that rating. Once all have been tried, any."""
        fitting = [each for each in self.by_game.get(game, ()) if not theme or theme in each.themes]
        if not fitting:
            raise Error(f"there are no such puzzles of {quoted(game)} here")
        fresh = (each for each in fitting if each.id not in tried)
        near = nsmallest(
            NEAREST, fresh, lambda each: abs(changed.get(each.id, each.rating) - rating)
        )
        return Random().choice(near or fitting)


def title_of(game: str, theme: str) -> str:
    return kind_for(game).themes.get(theme) or theme.replace("-", " ").capitalize()
