"""A state as OpenSpiel sees one: chance is a player, and every step has an id."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, Final

import pyspiel

from icetable.compiled.position import CHANCE
from icetable.core.errors import IllegalMove, MalformedMove
from icetable.core.game import AnyGame
from icetable.core.resampling import resampled
from icetable.core.rules.referee import Move
from icetable.core.state import State
from icetable.envs.encoders import encoder_for, outcomes, why_not
from icetable.envs.rl.episodes import is_cut_off

# OpenSpiel wants a bound, and a turn may have any number of steps. Our games end far sooner.
MOST_STEPS: Final = 1_000_000
TERMINAL: Final = int(pyspiel.PlayerId.TERMINAL)  # its CHANCE is the same number as ours


@cache
def outcome_ids(game: AnyGame) -> dict[Move, int]:
    return {move: number for number, move in enumerate(outcomes(game))}


class OpenSpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones it by a deep copy of its attributes, so each of them is cheap to copy."""

    def __init__(self, game: Any, state: State) -> None:
        super().__init__(game)
        self._state = state
        self._player = self._next_player()
        self._recalled: dict[int | None, tuple[int, str]] = {}  # so many steps, as a seat saw them

    def __reduce__(self) -> tuple[object, ...]:
        return replayed, (self.get_game(), self.history())

    @property
    def game_state(self) -> State:
        """A copy of the referee's state, secrets and all."""
        return self._state.copy()

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == TERMINAL

    def returns(self) -> list[float]:
        state = self._state
        return list(state.returns) if self.is_terminal() else [0.0] * state.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._player != CHANCE:
            return []
        state, ids = self._state, outcome_ids(self._state.game)
        ways = {ids[move]: state.game.rules.weight_in(state.stored, move) for move in state.legal}
        total = sum(ways.values())
        return [(number, ways[number] / total) for number in sorted(ways)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """Another history that the player cannot tell from this one, drawn by its odds."""
        twin = self.get_game().new_initial_state()
        for _, link in resampled(self._state, player, Random(sampler())).steps_since(0):
            twin.apply_action(twin._id_of(link.move))
        return twin

    def recall(self, seat: int | None) -> str:
        """All that a seat, or a spectator, has seen and done: a line for each step."""
        state = self._state
        steps, text = self._recalled.get(seat, (0, ""))
        text += "".join(f"{line}\n" for line in lines_seen(state, seat, steps))
        self._recalled[seat] = state.steps, text
        return text

    def __str__(self) -> str:
        """OpenSpiel's tools tell states apart by this, so it holds more than the board."""
        state = self._state
        rest = "; ".join(state.history) if state.game.rules.has_secrets else vars(state.position())
        return f"{state}\n{rest}"

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self._id_of, self._state.legal))

    def _apply_action(self, action: int) -> None:
        state = self._state
        if self.is_terminal():
            raise IllegalMove(f"action {action}: the game is over")
        move = self._move_of(self._player, action)
        if move not in state.legal:
            raise IllegalMove(f"action {action}: {why_not(state, state.write(move))}")
        state.apply(move)
        self._player = self._next_player()

    def _action_to_string(self, player: int, action: int) -> str:
        return self._state.write(self._move_of(player, action))

    def _id_of(self, move: Move) -> int:
        state = self._state
        if self._player == CHANCE:
            return outcome_ids(state.game)[move]
        return int(encoder_for(state.game).action(state, move))

    def _move_of(self, player: int, action: int) -> Move:
        state = self._state
        if player != CHANCE:
            return encoder_for(state.game).move(state, action)
        listed = outcomes(state.game)
        if not 0 <= action < len(listed):
            raise MalformedMove(f"an outcome is from 0 to {len(listed) - 1}, not {action}")
        return listed[action]

    def _next_player(self) -> int:
        state = self._state
        is_cut = state.steps >= MOST_STEPS or is_cut_off(state, state.game.cutoff(state.options))
        return TERMINAL if is_cut or state.to_move is None else state.to_move


def replayed(game: Any, actions: list[int]) -> Any:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def lines_seen(state: State, seat: int | None, since: int) -> list[str]:
    moves = [state.write(link.move) for _, link in state.steps_since(since)]
    if not state.game.rules.has_secrets:
        return moves
    lines = []
    for move, event in zip(moves, state.events(seat, since), strict=True):
        is_seen = event["by"] == seat or (state.game.moves_are_public and event["by"] != CHANCE)
        parts = move if is_seen else "", event["text"], event["secret"]
        lines.append(" | ".join(filter(None, parts)))
    return lines
