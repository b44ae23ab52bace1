"""A typical game and the oddest ones, picked as the games come."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

from icetable.lab.game_result import GameResult
from icetable.lab.job import EXAMPLES


@dataclass(frozen=True)
class Example:
    variant: str
    title: str
    game: int  # its number in games.csv
    turns: int
    record: str  # its path within the run's folder


def margin_of(result: GameResult) -> int:
    first, second, *_ = [*sorted(result.scores, reverse=True), 0]
    return first - second


class Examples:
    """Of one variant. A game takes a title from an earlier one only by being further out."""

    def __init__(self, variant: str, index: int) -> None:
        self._variant, self._prefix = variant, f"{ascii_lowercase[index]}-" if variant else ""
        self._games = self._turns = 0
        self._holders: dict[str, tuple[int, GameResult]] = {}

    def add(self, number: int, result: GameResult) -> list[str]:
        """Returns the paths of the titles that it takes."""
        self._games, self._turns = self._games + 1, self._turns + result.turns
        orders: dict[str, Callable[[GameResult], float]] = {
            "typical": lambda game: -abs(game.turns - self._turns / self._games),
            "shortest": lambda game: -game.turns,
            "longest": lambda game: game.turns,
            "most one-sided" if len(result.scores) > 1 else "highest score": margin_of,
        }
        if result.lead_changes:
            orders["most lead changes"] = lambda game: game.lead_changes or 0
        taken = [
            title
            for title, order in orders.items()
            if title not in self._holders or order(result) > order(self._holders[title][1])
        ]
        self._holders |= dict.fromkeys(taken, (number, result))
        return list(map(self._path, taken))

    def _path(self, title: str) -> str:
        return f"{EXAMPLES}/{self._prefix}{title.replace(' ', '-')}.txt"

    def found(self) -> list[Example]:
        return [
            Example(self._variant, title, number + 1, result.turns, self._path(title))
            for title, (number, result) in self._holders.items()
        ]
