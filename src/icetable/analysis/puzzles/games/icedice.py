from typing import Final

from icetable.analysis.puzzles.best_moves import BestMoves
from icetable.compiled.moves import parts
from icetable.core.game import Played
from icetable.core.state import CompiledState
from icetable.games.icedice.rules import Position, Step, colours_on_counter

USUAL_STOP: Final = 3  # colours: to roll on with fewer is no puzzle
THEMES: Final = {
    "stop": "When to stop",
    "steal": "Which pyramid to steal",
    "take": "Which pyramid to take",
}


def themes_of(start: CompiledState[Position], line: list[Played[Position, int]]) -> list[str]:
    themes = []
    for before, move, after in line:
        step, colours = parts(move)[0], colours_on_counter(before)
        if step == Step.STEAL or (step == Step.TAKE and len(start.legal) > 2):
            themes.append("steal" if step == Step.STEAL else "take")
        elif (step == Step.ROLL and colours >= USUAL_STOP) or (
            step == Step.STOP and not after.winners
        ):
            themes.append("stop")
    return list(dict.fromkeys(themes))


PUZZLES = BestMoves(THEMES, themes_of, margin=0.04, common_theme="steal")
