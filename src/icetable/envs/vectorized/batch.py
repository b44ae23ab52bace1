"""Many games of one kind, stepped together by compiled code."""

import sys
from copy import deepcopy
from math import ceil
from typing import Final, Self, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icetable.compiled.encoding import Observation
from icetable.compiled.jit import bound
from icetable.compiled.position import Packed, Position
from icetable.compiled.turns import NOBODY, finish
from icetable.core.errors import IllegalMove, MalformedMove, SetupError
from icetable.core.game import AnyGame
from icetable.core.options import whole_number
from icetable.core.rules.compiled_rules import Rules
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rngs
from icetable.core.state import State, new_state
from icetable.core.text.words import counted, one_line, quoted
from icetable.core.threads import share_out, threads_for
from icetable.envs.vectorized import stepping
from icetable.envs.vectorized.stepping import Games

MOST_GAMES: Final = 10**9
GAMES_WORTH_A_THREAD: Final = 8_192  # about a millisecond of work


class Pickled(TypedDict):
    game: AnyGame
    start: State
    layout: str
    games: dict[str, ArrayLike]
    threads: int | None


class Batch:
    """Games that roll their own dice, and start again as they end.

    Every array has a row for each game. `observations`, `masks` and `last_observations` are views,
    which the next step overwrites. One seed gives one run, whatever the number of threads.
    """

    def __init__(
        self,
        game: str,
        /,
        size: int = 1024,
        seed: int | None = None,
        *,
        threads: int | None = None,
        **options: object,
    ) -> None:
        start = new_state(game, **options)
        self._attach(start, new_games(start, whole_number("size", size, MOST_GAMES), seed), threads)
        self._step_all()

    @property
    def observations(self) -> Observation:
        """What the seat to move knows."""
        return self._observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """True at each action that the seat to move may take."""
        return self._games.masks

    @property
    def to_move(self) -> NDArray[np.int64]:
        return self._games.to_move.copy()

    @property
    def last_observations(self) -> Observation:
        """For a game that was just truncated, what each seat knew at its end."""
        return self._as_observations(self._games.last_observations)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Play an action in each game, and give the rewards by seat, terminated and truncated.

        If any action is illegal, this raises IllegalMove and changes no game.
        """
        given = self._checked(actions)
        self._actions[:] = given
        game = stepping.first_illegal(self._games.legal_ids, self._actions)
        if game != stepping.ALL_LEGAL:
            raise IllegalMove(f"game {game} cannot take {self._describe_refusal(int(given[game]))}")
        self._step_all()
        games = self._games
        return games.rewards.copy(), games.terminated.copy(), games.truncated.copy()

    def copy(self) -> Self:
        """An independent batch that goes on identically. So are `copy.deepcopy` and `pickle`."""
        return deepcopy(self)

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._actions)

    def __repr__(self) -> str:
        return f"<Batch of {counted(len(self), 'game')} of {self._start.game.name}>"

    def __getstate__(self) -> Pickled:
        return {
            "game": self._start.game,  # first, because unpickling it registers the game
            "start": self._start,
            "layout": layout_of(self._start),
            "games": self._games._asdict(),
            "threads": self._asked_threads,
        }

    def __setstate__(self, saved: Pickled) -> None:
        if saved["layout"] != layout_of(saved["start"]):
            raise SetupError("this batch was saved by another version of its game")
        # Arrays can come back read-only, or shared, as they do from pickle's protocol 5.
        arrays = {name: np.array(rows) for name, rows in saved["games"].items()}
        self._attach(saved["start"], Games(**arrays), saved["threads"])

    def _attach(self, start: State, games: Games, threads: int | None) -> None:
        self._start, self._games, self._rules = start, games, rules_of(start)
        self._actions = np.zeros(len(games.positions), np.int64)
        self._asked_threads = threads
        self._threads = threads_for(len(self), threads, GAMES_WORTH_A_THREAD)
        encoder, last_turn = self._rules.encoder, start.game.cutoff(start.options) or sys.maxsize
        shared = stepping.SharedRules(
            self._rules.entries,
            encoder.observer,
            encoder.id_table,
            cast(Packed, start.stored),
            last_turn,
        )
        self._step_games = bound(stepping.step_games, shared, games, self._actions)
        self._observations = self._as_observations(games.observations)

    def _as_observations(self, raw: NDArray[np.uint8]) -> Observation:
        encoder = self._rules.encoder
        return raw.view(encoder.dtype).reshape(*raw.shape[:-1], *encoder.shape)

    def _step_all(self) -> None:
        share_out(self._step_span, len(self), self._threads)

    def _step_span(self, start: int, stop: int) -> None:
        self._step_games(self._rules.new_moves(), start, stop)

    def _checked(self, actions: ArrayLike) -> NDArray[np.integer]:
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:
            raise MalformedMove(f"the actions make no array: {one_line(str(error))}") from error
        if given.shape != self._actions.shape:
            wanted = f"one action for each game, in the shape {self._actions.shape}"
            raise MalformedMove(f"a step needs {wanted}, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise MalformedMove(f"actions are whole numbers, not {given.dtype.name}")
        return given

    def _describe_refusal(self, action: int) -> str:
        moves = self._rules.encoder.actions
        if action not in range(len(moves)):
            return f"action {action}: the ids go from 0 to {len(moves) - 1}"
        text = self._start.write(cast(Move, moves[action]))
        return f"action {action}, {quoted(text)}: it is not in the mask"


def rules_of(start: State) -> Rules[Position]:
    if start.game.compiled_rules is None:
        raise SetupError(
            f"a Batch needs a game whose moves can all be listed, and {start.game.name} is not "
            "one: for flicks, see simulate_flicks"
        )
    return start.game.compiled_rules


def layout_of(start: State) -> str:
    """What the bytes of a saved batch mean."""
    rules = rules_of(start)
    return f"{rules.layout.dtype} {rules.encoder.fields} {rules.encoder.version}"


def new_games(start: State, size: int, seed: int | None) -> Games:
    """Games that are all marked as over, so that the first step starts them."""
    rules = rules_of(start)
    over = rules.changed(cast(Packed, start.stored), lambda position: finish(position, NOBODY))
    ids, width = len(rules.encoder.actions), rules.encoder.fields.itemsize
    try:
        return Games(
            positions=np.tile(over, (size, 1)),
            rngs=new_rngs(size, seed),
            legal_ids=np.zeros((size, ceil(ids / stepping.IDS_IN_A_SET)), np.uint32),
            observations=np.zeros((size, width), np.uint8),
            masks=np.zeros((size, ids), np.bool_),
            to_move=np.zeros(size, np.int64),
            rewards=np.zeros((size, start.players), np.float32),
            terminated=np.zeros(size, np.bool_),
            truncated=np.zeros(size, np.bool_),
            last_observations=np.zeros((size, start.players, width), np.uint8),
        )
    except MemoryError:
        raise SetupError(f"there is not enough memory for {counted(size, 'game')}") from None
