"""Searching ever deeper until the work is done, in the way that suits who is left."""

from math import inf
from typing import Final, NamedTuple

from icetable.bots.desk import PLIES, ROOT, Desk, valued_moves
from icetable.bots.network import chance_of, log_odds
from icetable.bots.strategies.snowman.duel import SURE, duel
from icetable.bots.strategies.snowman.features import STUDY
from icetable.bots.strategies.snowman.melee import melee
from icetable.compiled.bitset import members_of
from icetable.compiled.position import Packed
from icetable.games.snowman.rules import RULES, survivors

STEPS_IN_A_TURN: Final = 4  # at most
DEEPEST: Final = PLIES // STEPS_IN_A_TURN - 1  # turns


class Finding(NamedTuple):
    """What a search of one depth made of a position."""

    depth: int
    values: dict[int, float]
    """The mover's log-odds of winning after each of the better moves."""
    chances: tuple[float, ...]
    """Each seat's, with best play."""


class Thought:
    """A search of one position."""

    def __init__(self, root: Packed, desk: Desk | None = None) -> None:
        self._table = RULES.position_in(root)
        self._left = members_of(survivors(self._table))
        self._desk = STUDY.desk(root) if desk is None else desk
        self._desk.line[ROOT] = root

    @property
    def contenders(self) -> int:
        return len(self._left)

    def deepening(self, work: int, margin: float = 0.0) -> list[Finding]:
        """A turn deeper each time, until so many steps are played or the result is certain."""
        findings = [self.to_depth(1, margin)]
        while self._desk.steps < work and len(findings) < DEEPEST:
            if abs(max(findings[-1].values.values())) > SURE:
                break
            deeper = self.to_depth(len(findings) + 1, margin)
            if len(self._left) > 2 and deeper.chances[self._table.to_move] == 0:
                break  # Rivals may yet fall out, so play on for what hope there was.
            findings.append(deeper)
        return findings

    def value_of(self, move: int, depth: int) -> float:
        """Also of a move that the search would pass over."""
        self._desk.only = move
        value = self.to_depth(depth).values[move]
        self._desk.only = 0
        return value

    def to_depth(self, depth: int, margin: float = 0.0) -> Finding:
        """It has at least the moves within `margin` of the best, of those that it follows."""
        desk, seats = self._desk, range(self._table.players)
        if len(self._left) > 2:
            melee(desk, ROOT, depth)
            values = {move: log_odds(worth) for move, worth in valued_moves(desk).items()}
            return Finding(depth, values, tuple(desk.worths[ROOT, : len(seats)].tolist()))
        lead = duel(desk, ROOT, depth, -inf, inf, margin)
        values = {move: value for move, value in valued_moves(desk).items() if value > -inf}
        leads = {seat: lead if seat == self._table.to_move else -lead for seat in self._left}
        return Finding(depth, values, tuple(chance_of(leads.get(seat, -inf)) for seat in seats))
