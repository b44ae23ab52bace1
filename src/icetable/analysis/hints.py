"""The best move for the seat to move, with a reason and the odds."""

from dataclasses import dataclass
from typing import Final

from icetable.bots.levels import strategy_for
from icetable.bots.strategy import MoveValue
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream
from icetable.core.errors import Error
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.core.text.messages import Message

ROUNDING: Final = 1e-9  # values that are no further apart than this are equal


@dataclass(frozen=True)
class Hint:
    move: str
    """In the game's notation."""
    reason: Message
    """One short sentence."""
    odds: Message
    """After that move, as in "62% to win"."""
    is_private: bool
    """Whether any of it owes something to the secrets of the seat to move."""


def hint(state: State, seconds_left: float | None = None) -> Hint:
    """It knows only what the seat to move knows, and asking again gives the same answer."""
    if state.to_move is None:
        raise Error("there is no hint to give: the game is over")
    if state.to_move == CHANCE:
        raise Error("there is no hint to give at a chance step")
    best = best_of(state, move_values(state))
    only = Message("It is the only move.")
    reason = only if state.is_forced else reason_for(state, best.move)
    odds = Message.verbatim(odds_of(best.value, state.players))
    return Hint(state.write(best.move), reason, odds, state.game.rules.has_secrets)


def rng_at(state: State, purpose: str) -> Stream:
    """Seeded by the number of steps, which is no secret. So hints and reviews repeat, and agree."""
    return new_rng(state.steps, purpose)


def move_values(state: State, played: Move | None = None) -> list[MoveValue]:
    return strategy_for(state.game.name).move_values(state, rng_at(state, "weigh"), played)


def best_of(state: State, valued: list[MoveValue]) -> MoveValue:
    """Among equals, the hard bot's choice: in a won game, not every winning move makes progress."""
    most = max(each.value for each in valued)
    equals = {each.move: each for each in valued if each.value >= most - ROUNDING}
    first = max(equals.values(), key=lambda each: each.value)
    if len(equals) == 1:
        return first
    chosen = strategy_for(state.game.name).choose(state, "hard", rng_at(state, "choose"))
    return equals.get(chosen, first)


def reason_for(state: State, move: Move) -> Message:
    words = strategy_for(state.game.name).reason(state, move, rng_at(state, "reason"))
    return Message.from_text(f"{words[:1].upper()}{words[1:].removesuffix('.')}.")


def odds_of(value: float, players: int) -> str:
    return f"{value:.1f} points expected" if players == 1 else f"{percent(value)} to win"


def percent(chance: float) -> str:
    """Rounding never makes a certainty."""
    if ROUNDING < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - ROUNDING else f"{abs(chance):.0%}"
