"""A player's own mistakes as puzzles. Any move that a review would call good solves one."""

from collections.abc import Sequence
from typing import Final

from icetable.analysis.puzzles.clear_moves import after
from icetable.analysis.puzzles.continuation import reasons_for, shown, what_goes_wrong
from icetable.analysis.puzzles.kind import Judged
from icetable.analysis.puzzles.puzzle import Puzzle, id_for
from icetable.analysis.review import FAULTS, Decision, costed, examined
from icetable.compiled.position import CHANCE
from icetable.core.errors import IllegalMove
from icetable.core.record import write_record
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.core.text.messages import Message

CLEAR: Final = ("blunder", "mistake")


def judged(before: State, move: Move) -> Decision | None:
    estimate, decision = examined(None, (before, move))
    return decision and costed(decision, estimate.loss, before.players)


def mistake_at(game: State, step: int, owner: str) -> Puzzle | None:
    """If the move at that step was a clear one."""
    before = game.rewound(step)
    decision = judged(before, game.rewound(step + 1).last_move)
    if decision is None or decision.verdict not in CLEAR:
        return None
    record = write_record(before)
    return Puzzle(
        id=id_for(owner + record), record=record, solution=[decision.best], themes=[], rating=0
    )


class Mistakes:
    def task(self, puzzle: Puzzle) -> Message:
        return Message("This is from a game of yours. Find a better move than you did.")

    def judge(self, puzzle: Puzzle, start: State, choices: Sequence[str]) -> Judged:
        if len(choices) != 1:
            raise IllegalMove("this puzzle is one move")
        decision = judged(start, move := start.read_choice(choices[0]))
        if decision and decision.verdict in FAULTS:
            state, words = what_goes_wrong(start, move)
            return Judged("wrong", landed(state), words)
        state = after(start, move)
        return Judged("solved", landed(shown(state)), reasons_for(state, start.steps))

    def solved(self, puzzle: Puzzle, start: State) -> Judged:
        return self.judge(puzzle, start, puzzle.solution)


def landed(state: State) -> State:
    """A flick is shown with one way that it may land, which its verdict does not rest on."""
    if state.to_move == CHANCE and state.is_open:
        return after(state, state.sample(new_rng()))
    return state
