from typing import Final

from icetable.analysis.puzzles.best_moves import BestMoves
from icetable.bots.strategies.blackice.beliefs import BELIEF, beliefs_of
from icetable.bots.strategies.blackice.successors import is_bluff
from icetable.compiled.bitset import has, size_of
from icetable.compiled.moves import parts
from icetable.core.game import Played
from icetable.core.state import CompiledState
from icetable.games.blackice.rules import NONE, Position, Step

THEMES: Final = {
    "caps": "What the caps give away",
    "guess": "When to guess",
    "reset": "Which lock to reset",
    "swap-locks": "Swapping locks",
    "swap-keys": "Swapping keys",
    "peek": "Where to peek",
}
OF_A_STEP: Final[dict[int, str]] = {
    Step.RESET: "reset",
    Step.SWAP_LOCKS: "swap-locks",
    Step.SWAP_KEYS: "swap-keys",
    Step.PEEK: "peek",
}


def themes_of(start: CompiledState[Position], line: list[Played[Position, int]]) -> list[str]:
    """It is dull to cap a key as one has seen, or to reset the only code that the other has."""
    seat = start.position().player
    belief, themes = BELIEF.unpack(beliefs_of(start, [seat])[0]), []
    unseen = [lock for lock in range(belief.locks) if not has(belief.peeked[seat], lock)]
    told = [lock for lock in unseen if belief.tells[1 - seat][lock] != NONE]
    if any(is_bluff(belief, move) for _, move, _ in line):
        return []  # its worth rests on whether the opponent believes it
    for before, move, _ in line:
        step, place, _, _ = parts(move)
        if step == Step.RESET and size_of(before.peeked[1 - seat]) < 2:
            continue
        if step in OF_A_STEP:
            themes.append(OF_A_STEP[step])
        elif step == Step.GUESS and unseen:
            themes.append("guess")
        elif step in (Step.SET, Step.COPY) and place in told:
            themes.append("caps")
    return list(dict.fromkeys(themes))


PUZZLES = BestMoves(THEMES, themes_of, margin=0.08)
