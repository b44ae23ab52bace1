"""The preallocated memory of a depth-first search, for a game with no secrets.

It is one NumPy struct, so a recursive search passes a single pointer. Each search gets a fresh one:
threads share nothing, and no answer depends on what was asked before.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from sys import maxsize
from typing import Annotated, Final, Generic, TypeAlias, cast, get_args
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from icetable.bots.model import Design, Model, shipped_model
from icetable.bots.network import weights_in
from icetable.compiled.engine import Entry
from icetable.compiled.intrinsics import NOTHING, NUMBERS, header
from icetable.compiled.jit import call, entry_point, rule
from icetable.compiled.position import Ints, P, Packed, Position
from icetable.core.rules.compiled_rules import Rules

Reals: TypeAlias = NDArray[np.float64]
Weights: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[np.int64]

SEATS: Final = 4  # at most
PLIES: Final = 96  # steps in the longest line
TABLE_SLOTS: Final = 1 << 15  # in the transposition table
HASH_KEY_BITS: Final = 46  # so that a hash fits in 63
HIDDEN: Final = (64, 32)  # units of the network
HISTORY_SLOTS: Final = 4093  # a prime, so that few moves share a remainder
ROOT: Final = 0  # the ply that a search starts from


class Workspace:
    """A size that is given as a string differs from game to game."""

    legal: int  # this and the next four are addresses
    apply: int
    describe: int
    measure_distances: int
    rate_moves: int
    max_turns: int  # as the evaluation sees it
    steps: int  # played so far, which is the measure of work
    most_steps: int  # after which the search gives up
    only: int  # the one move to try at the root, or 0 for all
    line: Annotated[Packed, PLIES, "position"]
    moves: Annotated[Numbers, PLIES, "moves"]
    values: Annotated[Reals, PLIES, "moves"]  # of those moves, to whoever makes them
    priorities: Annotated[Numbers, "moves"]  # for move ordering, of the moves that were last rated
    chances: Annotated[Reals, PLIES, SEATS]  # each seat's chance of winning
    hash_keys: Annotated[Numbers, "position"]
    hashes: Annotated[Numbers, TABLE_SLOTS]
    transposition_table: Annotated[Reals, TABLE_SLOTS, SEATS]  # by hash
    history_scores: Annotated[Reals, SEATS, HISTORY_SLOTS]  # the history heuristic
    features: Annotated[Numbers, "features"]
    weights: Annotated[Weights, "weights"]  # this and the next four are for `network.forward`
    sizes: Annotated[Numbers, len(HIDDEN) + 2]
    active: Annotated[Numbers, "scratch"]
    levels: Annotated[Weights, "scratch"]
    sums: Annotated[Weights, "scratch"]
    distances: Annotated[Numbers, SEATS]  # from a win, in the game's own measure
    length_weights: Annotated[Reals, 3]  # of the model in `heed_turn_cap`


@dataclass(frozen=True)
class SearchSpec(Generic[P]):
    """What a game's workspaces are made from. Its position must have `max_turns`."""

    rules: Rules[P]
    describe: Callable[[P, Ints], None]
    """Write `features` numbers for each seat in turn, for `value_network.py`."""
    measure_distances: Callable[[P, Ints], None]
    """Write how much each seat must still do to win, as a number from 1."""
    features: int
    inputs: int
    folder: Path
    """It holds our own model for each number of players."""
    ignored: tuple[str, ...] = ()
    """Fields that do not make two positions differ."""
    rate_moves: Callable[[P, Ints, Ints], None] | None = None
    """Given the legal moves, write each one's priority for move ordering."""
    _blanks: WeakKeyDictionary[Model, NDArray[np.uint8]] = field(default_factory=WeakKeyDictionary)

    def design(self, players: int) -> Design:
        encoding = f"seat features 1, for {players}"
        return Design(encoding, self._sizes, {"length": (0.0, 1.0, -1.0)})

    def workspace(
        self, root: Packed, model: Model | None = None, heeds_cap: bool = False
    ) -> Workspace:
        """Without `heeds_cap`, a search sees the draw at the turn cap only by reaching it."""
        model = model or shipped_model(self.folder / f"for_{root[self.start_of('players')]}.npz")
        if model not in self._blanks:
            self._blanks[model] = self._blank_for(model)
        workspaces = self._blanks[model].copy().view(self._dtype)
        workspaces["line"][0, ROOT] = root
        workspaces["max_turns"] = root[self.start_of("max_turns")] if heeds_cap else maxsize
        return cast(Workspace, workspaces[0])

    def _blank_for(self, model: Model) -> NDArray[np.uint8]:
        """As bytes, because NumPy copies a struct field by field."""
        blank = np.zeros(1, self._dtype)
        blank["hash_keys"], blank["most_steps"] = self._hash_keys, maxsize
        blank["weights"], blank["sizes"], _ = model.network
        blank["length_weights"] = model.constants["length"]
        for name, value in self._addresses.items():
            blank[name] = value
        return blank.view(np.uint8)

    @property
    def _sizes(self) -> tuple[int, ...]:
        return self.inputs, *HIDDEN, 1

    def start_of(self, name: str) -> int:
        """Where a field lies in a packed position."""
        return next(each.start for each in self.rules.layout.fields if each.name == name)

    @cached_property
    def _addresses(self) -> dict[str, int]:
        entries, layout = self.rules.entries, self.rules.layout
        return {
            "legal": entries[Entry.LEGAL],
            "apply": entries[Entry.APPLY],
            "describe": entry_point(self.describe, layout, [NUMBERS], NOTHING),
            "measure_distances": entry_point(self.measure_distances, layout, [NUMBERS], NOTHING),
            "rate_moves": entry_point(self.rate_moves, layout, [NUMBERS] * 2, NOTHING)
            if self.rate_moves
            else 0,
        }

    @cached_property
    def _hash_keys(self) -> list[int]:
        source, skipped = Random(0), set(map(self.start_of, self.ignored))
        places = range(self.rules.layout.size)
        return [0 if place in skipped else source.getrandbits(HASH_KEY_BITS) for place in places]

    @cached_property
    def _dtype(self) -> np.dtype[np.void]:
        sizes = {
            "position": self.rules.layout.size,
            "moves": 1 + self.rules.most_moves,
            "features": SEATS * self.features,
            "weights": weights_in(self._sizes),
            "scratch": 1 + max(self.features, *HIDDEN),
        }
        kinds = {int: "i8", Numbers: "i8", Packed: "i4", Reals: "f8", Weights: "f4"}
        fields = []
        for name, hint in Workspace.__annotations__.items():
            kind, *shape = get_args(hint) or (hint,)
            fields.append((name, kinds[kind], tuple(sizes.get(size, size) for size in shape)))
        return np.dtype((np.record, fields), align=True)


def root_values(workspace: Workspace) -> dict[int, float]:
    """The value of each move at the root, from the last search."""
    count, *moves = workspace.moves[ROOT].tolist()
    return dict(zip(moves[:count], workspace.values[ROOT, 1:].tolist(), strict=False))


@rule
def at(workspace: Workspace, ply: int) -> Position:
    return header(workspace.line[ply])


@rule
def play(workspace: Workspace, ply: int, move: int) -> None:
    """Put the position after a move on the next ply."""
    before, after = workspace.line[ply], workspace.line[ply + 1]
    for place in range(len(workspace.hash_keys)):
        after[place] = before[place]
    call(workspace.apply, after, (move,))
    workspace.steps += 1


@rule
def has_given_up(workspace: Workspace) -> bool:
    return workspace.steps > workspace.most_steps


@rule
def list_moves(workspace: Workspace, ply: int) -> int:
    """Fill `moves[ply]` from index 1, and say how many there are."""
    workspace.moves[ply, 0] = 0
    call(workspace.legal, workspace.line[ply], (workspace.moves[ply],))
    return int(workspace.moves[ply, 0])


@rule
def hash_of(workspace: Workspace, ply: int) -> int:
    position, total = workspace.line[ply], 0
    for place in range(len(workspace.hash_keys)):
        total += position[place] * workspace.hash_keys[place]
    return total


@rule
def copy_chances(source: Reals, destination: Reals) -> None:
    for seat in range(SEATS):
        destination[seat] = source[seat]


@rule
def has_turn_passed(workspace: Workspace, ply: int) -> bool:
    """In the step that led to this ply."""
    return at(workspace, ply).turn != at(workspace, ply - 1).turn


@rule
def keep_best(workspace: Workspace, ply: int, best: float) -> float:
    """Take the next ply's chances if they beat the mover's best so far. Returns the new best."""
    value = workspace.chances[ply + 1, at(workspace, ply).to_move]
    if value > best:
        copy_chances(workspace.chances[ply + 1], workspace.chances[ply])
    return max(best, float(value))
