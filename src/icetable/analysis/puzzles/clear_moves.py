"""Whether one move is clearly the best, and whether a deeper look agrees."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from icetable.analysis.move_values import move_values
from icetable.analysis.puzzles.proof import is_forced_win
from icetable.analysis.review import outcome
from icetable.bots.ladder import HARD
from icetable.bots.strategy import DeepStrategy, MoveValue, QuickStrategy, Strategy
from icetable.compiled.position import CHANCE
from icetable.core.resampling import resampled
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State

SAME: Final = 1e-5  # values as close as this are those of moves that come to the same thing
MOST_RIGHT: Final = 6  # moves
HOPELESS: Final = 0.15  # a chance of winning, under which the best move is no puzzle
LIKELY: Final = 0.8  # of the margin, that a quick look must show
KEPT: Final = 0.6  # of the margin, that the deeper look must show
RIVALS: Final = 2  # the next best moves, that the deeper look weighs too
ROLLOUTS, ROLLOUT_TURNS = 32, 2  # for each of those moves, where no search can go deeper
OTHER_SEED: Final = 1


class Clear(NamedTuple):
    right: list[Move]
    rivals: list[Move]
    value: float
    gap: float

    def is_win(self, state: State) -> bool:
        return state.players > 1 and self.value > 1 - SAME


def quicker(strategy: Strategy) -> Strategy:
    return strategy.quicker() if isinstance(strategy, QuickStrategy) else strategy


def looks_wrong(state: State, strategy: Strategy, move: Move, margin: float) -> bool:
    """At a glance, by most of the margin, and with no other move that is seen to come close."""
    glance = split(move_values(state, quicker(strategy), [move]))
    return move not in glance.right and glance.gap >= LIKELY * margin


def clear_moves(state: State, strategy: Strategy, margin: float) -> Clear | None:
    """By a hint's search of every move. A quicker one first rules most positions out."""
    quick = quicker(strategy)
    if (
        quick is not strategy
        and split(move_values(state, quick, state.legal)).gap < LIKELY * margin
    ):
        return None
    clear = split(move_values(state, strategy, state.legal))
    is_hopeless = state.players > 1 and clear.value < HOPELESS
    is_few = len(clear.right) <= min(MOST_RIGHT, len(state.legal) / 2)
    return clear if clear.gap >= margin and is_few and not is_hopeless else None


def split(values: Sequence[MoveValue]) -> Clear:
    ranked = sorted(values, key=lambda each: -each.value)
    right = [each.move for each in ranked if ranked[0].value - each.value <= SAME]
    others = {round(each.value / SAME): each for each in ranked[len(right) :]}
    rivals = list(others.values())[:RIVALS]
    gap = ranked[0].value - rivals[0].value if rivals else 0
    return Clear(right, [each.move for each in rivals], ranked[0].value, gap)


def is_confirmed(state: State, strategy: Strategy, clear: Clear, margin: float) -> bool:
    """A deeper look with other seeds keeps most of the margin, and no secret changes the answer."""
    seat = state.position().to_move
    if clear.is_win(state) and not all(is_forced_win(after(state, m), seat) for m in clear.right):
        return False
    if state.has_secrets:
        twin = resampled(state, seat, Random(state.steps))
        if set(split(move_values(twin, strategy, twin.legal, OTHER_SEED)).right) != set(
            clear.right
        ):
            return False
    if isinstance(strategy, DeepStrategy):
        weighed = [*clear.right, *clear.rivals]
        found = move_values(state, strategy.deeper(), weighed, OTHER_SEED)
        least = min(each.value for each in found if each.move in clear.right)
        return all(least - e.value >= KEPT * margin for e in found if e.move not in clear.right)
    best = rollouts(state, clear.right[0], strategy)
    return all(best - rollouts(state, move, strategy) >= KEPT * margin for move in clear.rivals)


def after(state: State, move: Move) -> State:
    state = state.copy()
    state.apply(move)
    return state


def rollouts(start: State, move: Move, strategy: Strategy) -> float:
    """The mean forecast after some more turns. Each move gets the same secrets and dice."""
    seat, last_turn = start.position().to_move, start.position().turn + ROLLOUT_TURNS

    def rollout(seed: int) -> float:
        state = after(resampled(start, seat, Random(seed)), move)
        choosing, turn = new_rng(seed, "rollout"), None
        while (mover := state.to_move) is not None and state.position().turn <= last_turn:
            if turn != state.position().turn:
                turn = state.position().turn
                dice = new_rng(seed, f"rollout {turn}")
            is_free = mover == CHANCE or state.is_forced
            state.apply(
                state.sample(dice) if is_free else strategy.choose(state, HARD - 1, choosing)
            )
        return (outcome(state) if mover is None else strategy.forecast(state, choosing))[seat]

    return fmean(map(rollout, range(ROLLOUTS)))
