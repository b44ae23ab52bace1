from collections.abc import Iterator
from typing import Final

from icetable.analysis.puzzles.best_moves import BestMoves
from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.core.game import Played
from icetable.core.state import CompiledState
from icetable.games.snowman.comet import route, wraps
from icetable.games.snowman.rules import Phase, Position, Step, free_destinations, seat_of

THEMES: Final = {
    "wrap-round": "A wrap-round attack",
    "fight": "The right fight",
    "no-coins": "A hold-up that cannot be paid",
    "hold-up": "A hold-up",
    "quiet-move": "A quiet move",
    "force-field": "A force field",
}


def themes_of(start: CompiledState[Position], line: list[Played[Position, int]]) -> list[str]:
    own = (each for each in line if each.before.to_move == start.to_move)
    return list(dict.fromkeys(theme for each in own for theme in themes_of_step(*each)))


def themes_of_step(before: Position, move: int, after: Position) -> Iterator[str]:
    step, first, _, goal = parts(move)
    if step == Step.MOVE and after.phase == Phase.FIGHTING:
        tile = before.tile_suits[first], before.tile_values[first]
        walk = route(first, *tile, goal, has(free_destinations(before, first), goal))
        yield "wrap-round" if wraps(first, walk) else "fight"
        if not any(coins for seat, coins in enumerate(after.coins) if seat != before.player):
            yield "no-coins"
    elif step == Step.MOVE:
        yield "quiet-move"
    elif step == Step.HOLDUP and before.coins[seat_of(before, first)]:
        yield "hold-up"
    elif step == Step.FIELD:
        yield "force-field"


PUZZLES = BestMoves(THEMES, themes_of, margin=0.08)
