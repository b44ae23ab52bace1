from typing import Final

from icetable.analysis.puzzles.best_moves import BestMoves
from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.core.game import Played
from icetable.core.state import CompiledState
from icetable.games.icepack.patterns import BLOCK, DIAGONAL, lying_at, tier_of
from icetable.games.icepack.position import UNCHANGED, Phase, Position, Step
from icetable.games.icepack.rules import markable

THEMES: Final = {
    "two-patterns": "A change that makes two patterns",
    "change": "When to spend a change",
    "diagonal": "A diagonal",
    "two-rows": "Two rows",
    "set-up": "Setting up the next turn",
}


def themes_of(start: CompiledState[Position], line: list[Played[Position, int]]) -> list[str]:
    """A plain row is seen at a glance, and is no theme."""
    (step, _, _, new_value), after = parts(line[0].move), line[0].after
    if step != Step.DROP:
        return []
    shown = members_of(markable(after)) if after.phase == Phase.MARKING else []
    patterns = {lying_at(place)[0] for place in shown}
    tiers, is_change = set(map(tier_of, patterns)), new_value != UNCHANGED
    holds = {
        "two-patterns": is_change and len(patterns) > 1,
        "change": is_change and len(patterns) < 2,
        "two-rows": BLOCK in tiers,
        "diagonal": DIAGONAL in tiers,
        "set-up": not patterns,
    }
    return [theme for theme, is_so in holds.items() if is_so]


PUZZLES = BestMoves(THEMES, themes_of, margin=1.2)
