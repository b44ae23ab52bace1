"""What a kind of puzzle answers. Most games have best moves, and ICECOOL2 has trick shots."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.analysis.puzzles.puzzle import Puzzle
from icetable.bots.levels import new_bot
from icetable.compiled.position import CHANCE
from icetable.core.game import AnyGame
from icetable.core.options import Values
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.core.text.messages import Message

Verdict: TypeAlias = Literal["right", "solved", "wrong"]

FALLIBLE = ("level3", "level4", "level5")
MOST_STEPS = 2_000  # of a game that is searched


class Found(NamedTuple):
    puzzle: Puzzle
    position: NDArray[np.int32]
    """As numbers. A near copy differs in few of them."""
    worth: tuple[float, ...] = ()
    """Of the best moves, rounded. A copy in other colours has the same."""


class Judged(NamedTuple):
    verdict: Verdict
    """A try that is right so far goes on from `state`."""
    state: State
    """After the try, and all that is shown of what follows."""
    words: Message


class Judge(Protocol):
    def task(self, puzzle: Puzzle) -> Message:
        """What a player is asked to do."""

    def judge(self, puzzle: Puzzle, start: State, choices: Sequence[str]) -> Judged:
        """`choices` are the player's own steps so far, without the forced ones."""

    def solved(self, puzzle: Puzzle, start: State) -> Judged:
        """The solution, with its reason."""


class PuzzleKind(Judge, Protocol):
    @property
    def themes(self) -> Mapping[str, str]:
        """Their titles, by the words in a puzzle file."""

    def find(self, game: AnyGame, seed: int) -> Found | None:
        """In the game of that seed."""


def choices_in(game: AnyGame, options: Values, seed: int) -> Iterator[State]:
    """Each position with a choice, in a game between fallible bots."""
    state, dice = State(game, options), new_rng(seed)
    bots = [new_bot(FALLIBLE[(seed + n) % len(FALLIBLE)], seed) for n in range(state.players)]
    while (seat := state.to_move) is not None and state.steps < MOST_STEPS:
        if seat == CHANCE:
            state.apply(state.sample(dice))
            continue
        if not state.is_forced:
            yield state.copy()
        state.play(bots[seat].choose(state))
