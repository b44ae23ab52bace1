"""The strategy for any game whose moves can be listed: tree search with random playouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from typing import Final, Generic, Self

import numpy as np
from numpy.typing import NDArray

from icetable.bots.ladder import by_level
from icetable.bots.search.tree_search import (
    HORIZON,
    Roots,
    Simulations,
    settings_for,
    with_playouts,
)
from icetable.bots.search.tree_walk import ALL_SEEING
from icetable.bots.strategy import MoveValue
from icetable.compiled.encoding import NO_MOVE
from icetable.compiled.engine import Entries, Entry
from icetable.compiled.intrinsics import NOTHING, NUMBERS
from icetable.compiled.jit import entry_point
from icetable.compiled.moves import Moves
from icetable.compiled.position import P
from icetable.compiled.rng import Stream
from icetable.core.rules.compiled_rules import Rules
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message

# A level is an amount of work and not of time, so that a seeded bot repeats on any machine.
SIMULATIONS: Final = by_level(20, 60, 160, 450, 1_200, 2_800, 6_500, 15_000)
TRIALS: Final = 1_000  # simulations for each move that is weighed
DEVIATIONS: Final = 3.0  # standard errors that count as noise: one tree's trials are much alike


@dataclass(frozen=True, eq=False)
class Mcts(Generic[P]):
    """The search for one game."""

    rules: Rules[P]
    pruned_moves: Callable[[P, Moves], None] | None = None
    """Offers, in place of all legal moves, those that are worth trying. It is compiled."""
    horizon: int = HORIZON
    """The steps in a playout, after which the scores decide."""
    trials: int = TRIALS

    @cached_property
    def entries(self) -> Entries:
        entries = self.rules.entries.copy()
        if self.pruned_moves:
            entries[Entry.LEGAL] = entry_point(
                self.pruned_moves, self.rules.layout, [NUMBERS], NOTHING
            )
        return entries

    def quicker(self) -> Self:
        return replace(self, trials=self.trials // 5)

    def deeper(self) -> Self:
        return replace(self, trials=self.trials * 10)

    def choose(self, state: CompiledState[P], level: int, rng: Stream) -> int:
        return self.best(state, SIMULATIONS[level], rng)

    def best(self, state: CompiledState[P], simulations: int, rng: Stream) -> int:
        """The move that the search tried most, and of those the one that did best."""
        seat = self.rules.to_move_in(state.stored)
        [openings], [payoffs] = self._search(state, simulations, rng, seat, NO_MOVE)
        moves, places, visits = np.unique(openings, return_inverse=True, return_counts=True)
        return int(moves[np.lexsort((np.bincount(places, payoffs[:, seat]), visits))[-1]])

    def move_values(
        self, state: CompiledState[P], rng: Stream, also: Sequence[int] = ()
    ) -> list[MoveValue[int]]:
        """Each legal move by a search of its own, so that a bad one is judged as well as a good."""
        seat, options = self.rules.to_move_in(state.stored), []
        for move in state.legal:
            outcomes = self._outcomes(state, rng, seat, move)[:, seat]
            noise = DEVIATIONS * outcomes.std() / sqrt(len(outcomes))
            options.append(MoveValue(move, float(outcomes.mean()), float(noise)))
        return options

    def reason(self, state: CompiledState[P], move: int, rng: Stream) -> Message:
        return Message("It did best in trial games.")

    def forecast(self, state: CompiledState[P], rng: Stream) -> tuple[float, ...]:
        return tuple(map(float, self._outcomes(state, rng, ALL_SEEING, NO_MOVE).mean(axis=0)))

    def _outcomes(
        self, state: CompiledState[P], rng: Stream, seat: int, first: int
    ) -> NDArray[np.float64]:
        """A row for each trial game, of each seat's share of the win, or of the solo score."""
        # The early ones are little better than random play.
        payoffs = self._search(state, self.trials, rng, seat, first).payoffs[0, self.trials // 2 :]
        if state.players == 1:
            return payoffs.astype(float)
        won = payoffs == payoffs.max(axis=1, keepdims=True)
        return np.asarray(won / won.sum(axis=1, keepdims=True))

    def _search(
        self, state: CompiledState[P], simulations: int, rng: Stream, seat: int, first: int
    ) -> Simulations:
        roots = Roots(state.stored[None], np.asarray(rng)[None], seat, first)
        settings = settings_for(horizon=self.horizon)
        return with_playouts(self.rules, self.entries, roots, simulations, settings)
