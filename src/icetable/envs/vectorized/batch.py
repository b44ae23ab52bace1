"""Many games of one kind, stepped together by compiled code."""

import sys
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cache, partial
from typing import Final, NamedTuple, Self, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icetable.compiled.encoding import Observation, id_table_of
from icetable.compiled.jit import bound, linked
from icetable.compiled.position import CHANCE, Packed
from icetable.compiled.structs import Rows
from icetable.core.errors import Error, IllegalMove, MalformedMove, SetupError
from icetable.core.game import AnyGame
from icetable.core.options import whole_number
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rngs
from icetable.core.state import State, new_state
from icetable.core.text.words import counted, one_line, quoted
from icetable.core.threads import share_out, threads_for
from icetable.envs.arrays import array_of
from icetable.envs.encoders import outcomes
from icetable.envs.vectorized import stepping
from icetable.envs.vectorized.states import listed_rules, positions_of, running_states
from icetable.envs.vectorized.stepping import ALL_LEGAL, BEGIN, WAIT, Games

MOST_GAMES: Final = 10**9
GAMES_WORTH_A_THREAD: Final = 8_192  # about a millisecond of work
NAME: Final = "a Batch"


class NoSuchRows(Error, IndexError):
    """An index that picks no games of a batch."""


class Settings(NamedTuple):
    auto_reset: bool
    roll_chance: bool
    threads: int | None


class Pickled(TypedDict):
    game: AnyGame
    start: State
    layout: str
    games: dict[str, ArrayLike]
    settings: Settings


class Batch:
    """Games that, unless told otherwise, roll their own dice and start again as they end.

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
        auto_reset: bool = True,
        roll_chance: bool = True,
        **options: object,
    ) -> None:
        start, size = new_state(game, **options), whole_number("size", size, MOST_GAMES)
        settings = Settings(bool(auto_reset), bool(roll_chance), threads)
        self._attach(start, new_games(start, settings, size, seed), settings)
        self.reset()

    @classmethod
    def from_states(
        cls,
        states: Iterable[State],
        seed: int | None = 0,
        auto_reset: bool = True,
        roll_chance: bool = True,
        *,
        threads: int | None = None,
    ) -> Self:
        """A row for each state, which stays as it is. A game that ends is followed by a new one."""
        states = running_states(states)
        for index, state in enumerate(states):
            if state.options != states[0].options:
                raise SetupError(f"a Batch has one set of options, and state {index} has another")
        batch, start = object.__new__(cls), states[0].rewound(0)
        settings = Settings(bool(auto_reset), bool(roll_chance), threads)
        batch._attach(start, new_games(start, settings, len(states), seed), settings)
        batch._begin(batch._all, positions_of(states))
        return batch

    @property
    def observations(self) -> Observation:
        """What the seat to move knows, or if there is none, the seat whose turn it is."""
        return self._observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """True at each action that the seat to move may take."""
        return self._games.masks

    @property
    def to_move(self) -> NDArray[np.int64]:
        """A seat, CHANCE, or -2 for a game that is over."""
        return self._games.to_move.copy()

    @property
    def last_observations(self) -> Observation:
        """What each seat knew as a game was truncated, or without `auto_reset`, as it ended."""
        return self._as_observations(self._games.last_observations)

    @property
    def outcomes(self) -> list[str]:
        """Chance's steps, by the ids that `chances` and `step` give them."""
        return list(map(self._start.write, outcomes(self._start.game)))

    def chances(self) -> NDArray[np.float64]:
        """Each outcome's probability where chance is next, and 0 in the other rows."""
        rules, ways = self._rules, np.zeros((len(self), len(outcomes(self._start.game))))
        stepping.weigh_outcomes(rules.entries, self._fixed, self._games, rules.new_moves(), ways)
        return np.asarray(ways / np.maximum(ways.sum(axis=1, keepdims=True), 1))

    def step(
        self, actions: ArrayLike, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Play an action in each game, and give the rewards by seat, terminated and truncated.

        A game that is over, or is False in `where`, ignores its action. If any other action is
        illegal, this raises IllegalMove and changes no game.
        """
        given, is_moving = self.checked_actions(actions), self._flags(where)
        game = self._choose_moves(np.ascontiguousarray(given, np.int64), is_moving)
        if game != ALL_LEGAL:
            raise IllegalMove(f"game {game} cannot take {self._refusal(game, int(given[game]))}")
        return self._play(), *self.endings

    def reset(self, where: ArrayLike | None = None) -> None:
        """Start a new game in each row, or in those that are True in `where`."""
        self._begin(self._flags(where), cast(Packed, self._start.stored))

    def copy(self) -> Self:
        """An independent batch that goes on identically. So are `copy.deepcopy` and `pickle`."""
        return deepcopy(self)

    __copy__ = copy

    def __getitem__(self, rows: ArrayLike | slice) -> Self:
        """An independent batch. A row goes on as it would here, and its repeats get other dice."""
        try:
            picked = np.atleast_1d(np.arange(len(self))[cast(slice, rows)])
        except (IndexError, TypeError, ValueError) as error:
            raise NoSuchRows(f"these are no rows of {self!r}: {one_line(str(error))}") from None
        if not picked.size:
            raise NoSuchRows("no row was picked, and a batch needs at least one")
        if picked.ndim != 1:
            raise NoSuchRows(f"pick one row or a flat list of them, not the shape {picked.shape}")
        games = Games._make(array[picked] for array in self._games)
        is_repeat = np.ones(len(picked), bool)
        is_repeat[np.unique(picked, return_index=True)[1]] = False
        seed = int(games.rngs.sum())
        games.rngs[is_repeat] = new_rngs(int(is_repeat.sum()), seed)
        batch = object.__new__(type(self))
        batch._attach(self._start, games, self._settings)
        return batch

    def __len__(self) -> int:
        return len(self._all)

    def __repr__(self) -> str:
        return f"<Batch of {counted(len(self), 'game')} of {self._start.game.name}>"

    def __getstate__(self) -> Pickled:
        return {
            "game": self._start.game,  # first, because unpickling it registers the game
            "start": self._start,
            "layout": layout_of(self._start),
            "games": self._games._asdict(),
            "settings": self._settings,
        }

    def __setstate__(self, saved: Pickled) -> None:
        if saved["layout"] != layout_of(saved["start"]):
            raise SetupError("this batch was saved by another version of its game")
        # Arrays can come back read-only, or shared, as they do from pickle's protocol 5.
        arrays = {name: np.array(rows) for name, rows in saved["games"].items()}
        self._attach(saved["start"], Games(**arrays), saved["settings"])

    # What follows serves the rest of the package, and is no part of the public API.

    @property
    def start(self) -> State:
        return self._start

    @property
    def positions(self) -> NDArray[np.int32]:
        return self._games.positions

    @property
    def endings(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        return self._games.terminated.copy(), self._games.truncated.copy()

    def checked_actions(self, actions: ArrayLike) -> NDArray[np.integer]:
        given = self._one_for_each(actions, "action")
        if given.dtype.kind not in "iu":
            raise MalformedMove(f"actions are whole numbers, not {given.dtype.name}")
        return given

    def _attach(self, start: State, games: Games, settings: Settings) -> None:
        self._start, self._games, self._settings = start, games, settings
        self._rules = listed_rules(start.game, NAME)
        self._all = np.ones(len(games.positions), bool)
        self._threads = threads_for(len(self), settings.threads, GAMES_WORTH_A_THREAD)
        self._fixed, loop = loop_for(start.game, settings.auto_reset, settings.roll_chance)
        last_turn = start.game.cutoff(start.options) or sys.maxsize
        self._step_games = bound(
            loop, (stepping.Start(cast(Packed, start.stored), last_turn), games)
        )
        moves = self._fixed.ids.moves
        self._choose_moves = bound(stepping.choose_moves, moves, self._fixed.actions, games)
        self._observations = self._as_observations(games.observations)
        self._rewards_shape = len(self), start.players

    def _as_observations(self, raw: NDArray[np.uint8]) -> Observation:
        encoder = self._rules.encoder
        return raw.view(encoder.dtype).reshape(*raw.shape[:-1], *encoder.shape)

    def _begin(self, where: Rows, positions: Rows) -> None:
        self._games.positions[where] = positions
        self._games.chosen[:] = np.where(where, BEGIN, WAIT)
        self._play()

    def _play(self) -> NDArray[np.float32]:
        rewards = np.zeros(self._rewards_shape, np.float32)
        share_out(partial(self._play_span, rewards), len(rewards), self._threads)
        return rewards

    def _play_span(self, rewards: Rows, first: int, last: int) -> None:
        self._step_games((rewards, self._rules.new_moves(), first, last))

    def _flags(self, where: ArrayLike | None) -> NDArray[np.bool_]:
        if where is None:
            return self._all
        given = self._one_for_each(where, "flag")
        if given.dtype != bool:
            raise MalformedMove(f"`where` is True or False for each game, not {given.dtype.name}")
        return np.ascontiguousarray(given)

    def _one_for_each(self, values: ArrayLike, kind: str) -> Rows:
        given = array_of(values, f"{kind}s", MalformedMove)
        if given.shape != self._all.shape:
            wanted = f"one {kind} for each game, in the shape {self._all.shape}"
            raise MalformedMove(f"this needs {wanted}, not {given.shape}")
        return given

    def _refusal(self, game: int, action: int) -> str:
        kind, moves = "action", cast(list[Move], self._rules.encoder.actions)
        cause = "it is not in the mask"
        if self._games.to_move[game] == CHANCE:
            kind, moves, cause = "outcome", outcomes(self._start.game), "it has no chance"
        if action not in range(len(moves)):
            return f"{kind} {action}: the ids go from 0 to {len(moves) - 1}"
        return f"{kind} {action}, {quoted(self._start.write(moves[action]))}: {cause}"


@cache
def loop_for(
    game: AnyGame, auto_reset: bool, roll_chance: bool
) -> tuple[stepping.Fixed, Callable[..., None]]:
    rules = listed_rules(game, NAME)
    encoder, by_chance = rules.encoder, [] if roll_chance else cast(list[int], outcomes(game))
    ids = id_table_of([*encoder.actions, *by_chance])
    sizes = len(encoder.actions), rules.most_moves, rules.layout.size, encoder.fields.itemsize
    fixed = stepping.Fixed(ids, *sizes, auto_reset, roll_chance)
    return fixed, linked(stepping.step_games, encoder.entries, fixed)


def layout_of(start: State) -> str:
    """What the bytes of a saved batch mean."""
    rules = listed_rules(start.game, NAME)
    return f"{rules.layout.dtype} {rules.encoder.fields} {rules.encoder.version} {Games._fields}"


def new_games(start: State, settings: Settings, size: int, seed: int | None) -> Games:
    fixed, _ = loop_for(start.game, settings.auto_reset, settings.roll_chance)
    try:
        return Games(
            positions=np.zeros((size, fixed.position_size), np.int32),
            rngs=new_rngs(size, seed),
            legal_ids=np.zeros((size, stepping.sets_for(fixed.ids)), np.uint32),
            chosen=np.zeros(size, np.int64),
            observations=np.zeros((size, fixed.observation_bytes), np.uint8),
            masks=np.zeros((size, fixed.actions), np.bool_),
            to_move=np.zeros(size, np.int64),
            terminated=np.zeros(size, np.bool_),
            truncated=np.zeros(size, np.bool_),
            last_observations=np.zeros((size, start.players, fixed.observation_bytes), np.uint8),
        )
    except MemoryError:
        raise SetupError(f"there is not enough memory for {counted(size, 'game')}") from None
