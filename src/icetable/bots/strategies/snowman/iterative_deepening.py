"""Iterative deepening: alpha-beta for two players left, and max-n for more."""

from math import inf
from sys import maxsize
from typing import Final, NamedTuple

from icetable.bots.search.alphabeta import PROVEN_WIN, alphabeta
from icetable.bots.search.maxn import maxn
from icetable.bots.search.value_network import chance_of, log_odds
from icetable.bots.search.workspace import PLIES, ROOT, Workspace, has_given_up, root_values
from icetable.compiled.bitset import members_of
from icetable.compiled.position import Packed
from icetable.games.snowman.rules import RULES, survivors

STEPS_IN_A_TURN: Final = 4  # at most
OVERRUN: Final = 8  # times the work, after which a search that is still going is dropped
LEAST_OVERRUN: Final = 20_000  # steps
DEEPEST: Final = PLIES // STEPS_IN_A_TURN - 1  # turns


class SearchResult(NamedTuple):
    """Of a search to one depth."""

    depth: int
    values: dict[int, float]
    """The mover's log-odds of winning after each of the better moves."""
    chances: tuple[float, ...]
    """Each seat's, with best play."""


class IterativeDeepening:
    """A search of one position."""

    def __init__(self, root: Packed, workspace: Workspace) -> None:
        self._position = RULES.position_in(root)
        self._left = members_of(survivors(self._position))
        self._workspace = workspace
        self._workspace.line[ROOT] = root

    @property
    def contenders(self) -> int:
        return len(self._left)

    def deepen(self, work: int, margin: float = 0.0) -> list[SearchResult]:
        """A turn deeper each time, until so many steps are played or the result is certain."""
        results = [self.to_depth(1, margin)]
        self._workspace.most_steps = max(OVERRUN * work, LEAST_OVERRUN)
        while self._workspace.steps < work and len(results) < DEEPEST:
            if abs(max(results[-1].values.values())) > PROVEN_WIN:
                break
            deeper = self.to_depth(len(results) + 1, margin)
            if has_given_up(self._workspace):
                break
            if len(self._left) > 2 and deeper.chances[self._position.to_move] == 0:
                break  # Rivals may yet fall out, so play on for what hope there was.
            results.append(deeper)
        self._workspace.most_steps = maxsize
        return results

    def value_of(self, move: int, depth: int) -> float:
        """Also of a move that the search would pass over."""
        self._workspace.only = move
        value = self.to_depth(depth).values[move]
        self._workspace.only = 0
        return value

    def to_depth(self, depth: int, margin: float = 0.0) -> SearchResult:
        """It has at least the moves within `margin` of the best, of those that it follows."""
        workspace, seats = self._workspace, range(self._position.players)
        if len(self._left) > 2:
            maxn(workspace, ROOT, depth)
            values = {move: log_odds(value) for move, value in root_values(workspace).items()}
            return SearchResult(
                depth, values, tuple(workspace.chances[ROOT, : len(seats)].tolist())
            )
        lead = alphabeta(workspace, ROOT, depth, -inf, inf, margin)
        values = {move: value for move, value in root_values(workspace).items() if value > -inf}
        leads = {seat: lead if seat == self._position.to_move else -lead for seat in self._left}
        return SearchResult(
            depth, values, tuple(chance_of(leads.get(seat, -inf)) for seat in seats)
        )
