"""States to observations and masks, and moves to action ids, for compiled or plain rules."""

from abc import ABC, abstractmethod
from functools import cache
from operator import index
from pkgutil import resolve_name
from typing import Any, Generic, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from icetable.compiled.encoding import Encoding, Mask, Observation, ObservationLayout
from icetable.compiled.position import CHANCE, Packed, Position
from icetable.core.errors import IllegalMove, MalformedMove, SetupError
from icetable.core.game import AnyGame
from icetable.core.rules.compiled_rules import Rules
from icetable.core.rules.plain_encoding import Controls, PlainEncoding
from icetable.core.rules.referee import Move
from icetable.core.state import CompiledState, K, M, P, State
from icetable.core.text.words import quoted

# From an RL library: an id, or in a game with continuous moves an id and its controls.
Action: TypeAlias = Any


def encoding_of(game: AnyGame) -> Encoding[Position] | PlainEncoding[Position, Move]:
    """The game's encoding, found without compiling anything."""
    given = game.rules.encoding
    if given is None:
        raise SetupError(
            f"the environments need an `encoding`, and the rules of {game.name} have none"
        )
    return cast(Encoding[Position], resolve_name(given) if isinstance(given, str) else given)


@cache
def encoder_for(game: AnyGame) -> "StateEncoder":
    encoding = encoding_of(game)
    if isinstance(encoding, PlainEncoding):
        return PlainStateEncoder(game, encoding)
    return cast(StateEncoder, CompiledStateEncoder(game, cast(Rules[Position], game.rules)))


@cache
def outcomes(game: AnyGame) -> list[Move]:
    """Chance's steps by id: whatever the notation can spell, and no player can choose."""
    encoder, start = encoder_for(game), State(game, {})
    return [move for move in game.notation.moves() if encoder.action_for(start, move) is None]


class StateEncoder(ABC, Generic[P, M, K]):
    def __init__(self, game: AnyGame, fields: ObservationLayout, ids: int, controls: int) -> None:
        self.game, self.fields, self.ids, self.controls = game, fields, ids, controls

    def __reduce__(self) -> tuple[object, ...]:
        # The addresses of compiled code mean nothing in another process.
        return encoder_for, (self.game,)

    @abstractmethod
    def observation(self, state: State[P, M, K], seat: int) -> Observation: ...

    @abstractmethod
    def mask(self, state: State[P, M, K]) -> Mask:
        """For the seat to move. At a chance step, and at the end, all are 0."""

    @abstractmethod
    def _move_for(self, state: State[P, M, K], number: int, controls: Controls) -> M: ...

    @abstractmethod
    def action_for(self, state: State[P, M, K], move: M) -> tuple[int, Controls] | None: ...

    def move(self, state: State[P, M, K], action: Action) -> M:
        """What the action stands for, legal or not."""
        return self._move_or_refusal(state, *self._split(action))

    def legal_move(self, state: State[P, M, K], action: Action, mask: Mask) -> M:
        """Raise MalformedMove for an action outside the space, and IllegalMove if it is masked."""
        number, controls = self._split(action)
        move = self._move_or_refusal(state, number, controls)
        if not mask[number]:
            raise IllegalMove(f"action {number}: {why_not(state, state.write(move))}")
        return move

    def action(self, state: State[P, M, K], move: M) -> Action:
        found = self.action_for(state, move)
        if found is None:
            raise IllegalMove(f"{quoted(state.write(move))} has no action: no player can choose it")
        number, controls = found
        return (number, np.array(controls, np.float32)) if self.controls else number

    def _move_or_refusal(self, state: State[P, M, K], number: int, controls: Controls) -> M:
        try:
            return self._move_for(state, number, controls)
        except IllegalMove as refusal:
            raise IllegalMove(f"action {number}: {refusal}") from None

    def _split(self, action: Action) -> tuple[int, Controls]:
        try:
            number, controls = action if self.controls else (action, ())
            if 0 <= (number := index(number)) < self.ids:
                return number, self._checked(controls) if self.controls else ()
        except (TypeError, ValueError):
            pass
        wanted = f"a whole number from 0 to {self.ids - 1}"
        if self.controls:
            wanted = f"a pair of {wanted} and {self.controls} controls from -1 to 1"
        raise MalformedMove(f"an action is {wanted}, not {quoted(action)}")

    def _checked(self, controls: ArrayLike) -> Controls:
        numbers = np.asarray(controls, float)
        if numbers.shape != (self.controls,) or not np.all(abs(numbers) <= 1):
            raise ValueError
        return cast(Controls, numbers.tolist())


def why_not(state: State[P, M, K], move: str) -> str:
    """The rule that a move breaks, where the game can name it."""
    if state.to_move == CHANCE:
        return f"cannot play {quoted(move)}: chance is next"
    try:
        state.read(move)
    except IllegalMove as refusal:
        return str(refusal)
    return f"cannot play {quoted(move)}: it is not among the legal moves"


class CompiledStateEncoder(StateEncoder[P, int, Packed]):
    def __init__(self, game: AnyGame, rules: Rules[P]) -> None:
        self._encoder = rules.encoder
        super().__init__(game, self._encoder, len(self._encoder.actions), controls=0)

    def observation(self, state: CompiledState[P], seat: int) -> Observation:
        return self._encoder.observation(state.stored, seat)

    def mask(self, state: CompiledState[P]) -> Mask:
        return self._encoder.mask(state.stored)

    def _move_for(self, state: CompiledState[P], number: int, controls: Controls) -> int:
        return self._encoder.actions[number]

    def action_for(self, state: CompiledState[P], move: int) -> tuple[int, Controls] | None:
        return (self._encoder.ids[move], ()) if move in self._encoder.ids else None


class PlainStateEncoder(StateEncoder[P, M, K]):
    def __init__(self, game: AnyGame, encoding: PlainEncoding[P, M]) -> None:
        self._encoding = encoding
        super().__init__(
            game, ObservationLayout(encoding.observation), encoding.actions, encoding.controls
        )

    def observation(self, state: State[P, M, K], seat: int) -> Observation:
        layout = self.fields.fields
        seen = self._encoding.observation()
        for name in layout.names or ():
            setattr(seen, name, np.zeros(layout[name].shape, self.fields.dtype))
        self._encoding.observe(state.position(), seat, seen)
        struct = np.array([tuple(vars(seen).values())], layout)
        return struct.view(self.fields.dtype).reshape(self.fields.shape)

    def mask(self, state: State[P, M, K]) -> Mask:
        mask = np.zeros(self.ids, np.int8)
        if state.to_move not in (None, CHANCE):
            mask[self._encoding.open_ids(state.position())] = 1
            for move in state.legal:
                found = self.action_for(state, move)
                if found is None:
                    raise LookupError("a legal move is missing from the encoding's actions")
                mask[found[0]] = 1
        return mask

    def _move_for(self, state: State[P, M, K], number: int, controls: Controls) -> M:
        return self._encoding.move_for(state.position(), number, controls)

    def action_for(self, state: State[P, M, K], move: M) -> tuple[int, Controls] | None:
        return self._encoding.action_for(state.position(), move)
