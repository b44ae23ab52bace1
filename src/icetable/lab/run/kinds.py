"""Counting the kinds of move in one game. A kind is the first word of a step's notation."""

from collections import Counter
from functools import lru_cache

from icetable.compiled.position import CHANCE
from icetable.core.game import AnyGame
from icetable.core.notation import kind_of_step
from icetable.core.rules.referee import Move
from icetable.core.state import State
from icetable.lab.game_result import KindUse


@lru_cache(maxsize=1 << 16)
def kind_of_move(game: AnyGame, move: Move) -> str:
    return kind_of_step(game.notation.write(move))


class KindCounter:
    def __init__(self) -> None:
        self._made, self._offered, self._taken = (Counter[tuple[str, int]]() for _ in range(3))

    def note(self, state: State, move: str) -> None:
        """Before the move is played."""
        seat, kind = state.to_move or 0, kind_of_step(move)
        self._made[kind, seat] += 1
        listed = {kind_of_move(state.game, each) for each in state.legal}
        if len(listed) + state.is_open > 1:
            self._offered.update((each, seat) for each in listed)
            self._taken[kind, seat] += kind in listed

    def uses(self, end: State) -> dict[str, list[KindUse]]:
        to_move_in, seats = end.game.rules.to_move_in, range(end.players)
        by_chance = (link.move for at, link in end.steps_since(0) if to_move_in(at) == CHANCE)
        kinds = sorted({kind for kind, _ in self._made + self._offered})
        counters = self._made, self._offered, self._taken
        uses = {kind: [KindUse(*(c[kind, s] for c in counters)) for s in seats] for kind in kinds}
        return {kind_of_move(end.game, move): [] for move in by_chance} | uses
