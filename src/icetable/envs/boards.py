"""A board game's observations as planes, and its symmetries. Both only rearrange the numbers."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icetable.compiled.encoding import Encoding, ObservationLayout
from icetable.compiled.position import Position
from icetable.compiled.squares import Squares, Symmetry
from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.registry import load_game
from icetable.envs.arrays import array_of
from icetable.envs.encoders import encoding_of

Indexes = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Transform:
    """One of a game's symmetries. Values and rewards stay as they are."""

    name: str
    actions: Indexes
    """The id that each action becomes."""
    sources: Indexes
    """For each number of the new observation, its flat index in the old one."""

    def observations(self, observations: ArrayLike) -> NDArray[np.generic]:
        """One observation, or any array of them."""
        return flat(observations, self.sources.shape, "observations")[..., self.sources]

    def policies(self, policies: ArrayLike) -> NDArray[np.generic]:
        """Anything with a number for each action id on its last axis: masks, priors or visits."""
        return flat(policies, self.actions.shape, "policies")[..., np.argsort(self.actions)]


def planes(game: str, observations: ArrayLike) -> NDArray[np.generic]:
    """Each observation as (planes, rows, columns), with no number lost.

    The fields that are by square come first. Each other number then fills a plane of its own.
    """
    found = load_game(game)
    shape = ObservationLayout(board_of(found)[0].observation).shape
    return flat(observations, shape, "observations")[..., plane_sources(found)]


def symmetries(game: str) -> list[Transform]:
    """The identity is first."""
    return list(transforms_of(load_game(game)))


def board_of(game: AnyGame) -> tuple[Encoding[Position], Squares]:
    encoding = encoding_of(game)
    if not isinstance(encoding, Encoding) or encoding.squares is None:
        raise SetupError(f"{game.name} has no board of squares, and so no planes or symmetries")
    return encoding, encoding.squares


def flat(given: ArrayLike, shape: tuple[int, ...], name: str) -> NDArray[np.generic]:
    array = array_of(given, name, SetupError)
    if array.shape[-len(shape) :] != shape:
        raise SetupError(f"the shape of these {name} must end in {shape}, and it is {array.shape}")
    return array.reshape(*array.shape[: -len(shape)], np.prod(shape))


def indexes_by_field(game: AnyGame) -> dict[str, Indexes]:
    """Each field's flat indexes, in its shape but with rows and columns as one axis."""
    encoding, board = board_of(game)
    layout, found, start = ObservationLayout(encoding.observation).fields, {}, 0
    for name in layout.names or ():
        shape, axis = layout[name].shape, board.fields.get(name)
        if axis is not None and shape[axis : axis + 2] == (board.rows, board.columns):
            shape = (*shape[:axis], board.rows * board.columns, *shape[axis + 2 :])
        found[name] = start + np.arange(np.prod(shape, dtype=int)).reshape(shape)
        start += found[name].size
    for name, axis in board.fields.items():
        if name not in found or (found[name].shape[axis:] or (0,))[0] < board.rows * board.columns:
            raise SetupError(f"{game.name} observes no field {name} with squares on axis {axis}")
    return found


@cache
def plane_sources(game: AnyGame) -> Indexes:
    board, fields = board_of(game)[1], indexes_by_field(game)
    count = board.rows * board.columns
    by_square = [
        np.moveaxis(indexes, board.fields[name], -1)[..., :count].reshape(-1, count)
        for name, indexes in fields.items()
        if name in board.fields
    ]
    others = np.setdiff1d(np.concatenate(list(fields.values()), axis=None), np.vstack(by_square))
    return np.vstack([*by_square, others[:, None].repeat(count, 1)]).reshape(
        -1, board.rows, board.columns
    )


@cache
def transforms_of(game: AnyGame) -> list[Transform]:
    identity = Symmetry("identity", (), lambda move: move)
    return [transform_for(game, each) for each in (identity, *board_of(game)[1].symmetries)]


def transform_for(game: AnyGame, symmetry: Symmetry) -> Transform:
    (encoding, board), fields = board_of(game), indexes_by_field(game)
    axes = {**dict.fromkeys(board.fields.items(), symmetry.squares), **symmetry.others}
    ids = {move: action for action, move in enumerate(encoding.actions)}
    actions = np.array([ids.get(symmetry.move(move), -1) for move in ids])
    for goals in (actions, *axes.values()):
        if sorted(goals) != list(range(len(goals))):
            raise SetupError(f"the symmetry {symmetry.name} of {game.name} is not one to one")
    for (name, axis), goals in axes.items():
        order = [*np.argsort(goals), *range(len(goals), fields[name].shape[axis])]
        fields[name] = fields[name].take(order, axis)
    sources = np.concatenate(list(fields.values()), axis=None)
    sources = sources.reshape(ObservationLayout(encoding.observation).shape)
    actions.flags.writeable = sources.flags.writeable = False
    return Transform(symmetry.name, actions, sources)
