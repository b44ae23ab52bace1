"""The best move for the seat to move, with a reason and the odds."""

from dataclasses import dataclass
from typing import Final

from icetable.analysis.move_values import best_of, check_choice, move_values, reason_for, rng_at
from icetable.bots.strategies.registry import strategy_for
from icetable.bots.strategy import (
    SecretsStrategy,
    Strategy,
    TimedStrategy,
    percent,
)
from icetable.core.rules.referee import Move
from icetable.core.state import State
from icetable.core.text.messages import Message

SECONDS_PER_TURN: Final = 10  # that a person is expected to take against a clock
# The turns after this one that a hint plans for: the most that the clock allows, or from
# LONG_HORIZON on, a whole game's. They are few, so that a review can try them all.
SHORT_HORIZONS: Final = (0, 1, 2, 4, 8)
LONG_HORIZON: Final = 16


@dataclass(frozen=True)
class Hint:
    move: str
    """In the game's notation."""
    words: Message
    """The move, as an order."""
    reason: Message
    odds: Message
    """After that move, as in "62% to win"."""
    is_private: bool
    """Whether the seat to move has secrets, which the move, the reason or the odds may show."""


def hint(state: State, seconds_left: float | None = None) -> Hint:
    """It knows only what the seat to move knows, and asking again gives the same answer.

    `seconds_left` is on the game's clock, if it has one.
    """
    check_choice(state, "no hint to give")
    turns = None if seconds_left is None else int(max(seconds_left, 0) // SECONDS_PER_TURN)
    strategy = strategy_within(state, horizon_for(turns))
    best = best_of(state, strategy, move_values(state, strategy))
    value = best.value
    if (exact := strategy_within(state, turns)) != strategy:
        value = exact.forecast(state, rng_at(state, "forecast"))[state.position().to_move]
    return Hint(
        move=state.write(best.move),
        words=state.in_words(state.write(best.move)),
        reason=reason_for(state, strategy, best.move),
        odds=odds_of(value, state.players),
        is_private=mover_has_secrets(state, strategy),
    )


def horizon_for(turns: int | None) -> int | None:
    if turns is None or turns >= LONG_HORIZON:
        return None
    return max(horizon for horizon in SHORT_HORIZONS if horizon <= turns)


def strategy_within(state: State, turns: int | None) -> Strategy:
    """The game's strategy. If a clock ends this game, it plans for so many turns after this one."""
    strategy = strategy_for(state.game.name)
    if turns is not None and isinstance(strategy, TimedStrategy) and strategy.is_timed(state):
        return strategy.ending_at(state.position().turn + turns)
    return strategy


def hinted_moves(state: State, judged_by: Strategy) -> set[Move]:
    """What hints may have given here, whatever the clock showed, besides this strategy's best."""
    others = {strategy_within(state, turns) for turns in (*SHORT_HORIZONS, None)} - {judged_by}
    return {best_of(state, each, move_values(state, each)).move for each in others}


def mover_has_secrets(state: State, strategy: Strategy) -> bool:
    if isinstance(strategy, SecretsStrategy):
        return strategy.mover_has_secrets(state)
    return state.has_secrets


def odds_of(value: float, players: int) -> Message:
    if players == 1:
        return Message("{points:.1f} points expected", points=value)
    return Message("{chance} to win", chance=percent(value))
