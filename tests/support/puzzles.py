"""Small puzzles whose answers are plain."""

from icetable.analysis.puzzles.puzzle import Puzzle

# Seat 1 has a whole tree at stake, and would win by stopping.
TREE_AT_STAKE = [
    *("rolled red small", "take red small", "stop"),
    *("rolled blue small", "take blue small", "stop"),
    *("rolled red medium", "take red medium", "stop"),
    *("rolled blue medium", "take blue medium", "stop"),
    *("rolled red large", "take red large"),
]


def puzzle(name, steps, solution, **more):
    record = "\n".join(["game: icedice", "trees: 1", *steps])
    return Puzzle(id=name, record=record, solution=solution, themes=["stop"], rating=1100, **more)


STOP = puzzle("stop", TREE_AT_STAKE, ["stop"])
TWO_WAYS = puzzle(
    "two-ways",
    [*TREE_AT_STAKE[:-2], "rolled red medium/large"],
    ["take red large", "stop"],
    also_right=[["take red medium", "roll"]],
)


def choices_of(puzzle, start):
    """The steps of its solution that a player has to make."""
    state, choices = start.copy(), []
    for step in puzzle.solution:
        choices += [step] * (state.to_move == start.to_move and not state.is_forced)
        state.play(step)
    return choices
