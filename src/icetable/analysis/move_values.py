"""What each move is worth to the seat to move. `analyse`, hints and reviews all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from icetable.bots.ladder import HARD
from icetable.bots.strategies.registry import strategy_for
from icetable.bots.strategy import ROUNDING, MoveValue, Strategy
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream, next_word
from icetable.core.errors import Error
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State, check_is_state
from icetable.core.text.messages import Message

TABLE_SEED: Final = 0  # of hints and reviews
STEP_BITS: Final = 32


@dataclass(frozen=True)
class Analysis:
    values: dict[str, float]
    """Each move's chance of winning, or expected solo score, the best first."""
    best: str
    reason: str


def analyse(state: State, seed: int | None = TABLE_SEED) -> Analysis:
    """Every legal move, and any flicks that were tried, judged on what the seat to move knows."""
    check_choice(state, "nothing to analyse")
    rng = new_rng(seed)  # which checks the seed
    seed = int(next_word(rng) if seed is None else seed)
    strategy = strategy_for(state.game.name)
    values = move_values(state, strategy, state.legal, seed)
    best = best_of(state, strategy, values, seed)
    others = (each for each in values if each.move != best.move)
    ranked = [best, *sorted(others, key=lambda each: -each.value)]
    return Analysis(
        values={state.write(each.move): float(each.value) for each in ranked},
        best=state.write(best.move),
        reason=str(reason_for(state, strategy, best.move, seed)),
    )


def check_choice(state: State, lacking: str) -> None:
    check_is_state(state)
    if state.to_move is None:
        raise Error(f"there is {lacking}: the game is over")
    if state.to_move == CHANCE:
        raise Error(f"there is {lacking} at a chance step")


def rng_at(state: State, purpose: str, seed: int = TABLE_SEED) -> Stream:
    """Seeded by the number of steps, which is no secret. So hints and reviews repeat, and agree."""
    return new_rng((seed << STEP_BITS) + state.steps, purpose)


def move_values(
    state: State, strategy: Strategy, also: Sequence[Move] = (), seed: int = TABLE_SEED
) -> list[MoveValue]:
    return strategy.move_values(state, rng_at(state, "values", seed), also)


def best_of(
    state: State, strategy: Strategy, values: list[MoveValue], seed: int = TABLE_SEED
) -> MoveValue:
    """Among equals, the hard bot's choice: in a won game, not every winning move makes progress."""
    first = max(values, key=lambda each: each.value)
    equals = {each.move: each for each in values if each.value >= first.value - ROUNDING}
    if len(equals) == 1:
        return first
    chosen = equals.get(strategy.choose(state, HARD, rng_at(state, "choose", seed)), first)
    return chosen._replace(value=first.value)


def reason_for(state: State, strategy: Strategy, move: Move, seed: int = TABLE_SEED) -> Message:
    if state.is_forced:
        return Message("It is the only move.")
    return strategy.reason(state, move, rng_at(state, "reason", seed))
