"""Where a search of a game with no secrets does its work.

A desk is one record, so a recursive search passes a single pointer. Each search gets a fresh one:
threads share nothing, and no answer depends on what was asked before.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated, Any, Final, TypeAlias, cast, get_args

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.engine import Entry
from icetable.compiled.jit import NOTHING, NUMBERS, call, entry_point, header, rule
from icetable.compiled.position import Ints, Packed, Position
from icetable.core.rules.compiled_rules import Rules

Reals: TypeAlias = NDArray[np.float64]
Weights: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[np.int64]

SEATS: Final = 4  # at most
PLIES: Final = 96  # steps in the longest line
SLOTS: Final = 1 << 15  # in the memo
SALT_BITS: Final = 46  # so that a fingerprint fits in 63
HIDDEN: Final = 16  # units of the network
MERITS: Final = 4093  # a prime, so that few moves share a remainder
ROOT: Final = 0  # the ply that a search starts from


class Desk:
    """A size in words differs from game to game."""

    legal: int  # this and the next three are addresses
    apply: int
    describe: int
    sift: int
    steps: int  # played so far, which is the measure of work
    only: int  # the one move to try at the root, or 0 for all
    line: Annotated[Packed, PLIES, "position"]
    moves: Annotated[Numbers, PLIES, "moves"]
    values: Annotated[Reals, PLIES, "moves"]  # of those moves, to whoever makes them
    appeals: Annotated[Numbers, "moves"]  # of the moves that were last sifted
    worths: Annotated[Reals, PLIES, SEATS]  # each seat's chance of winning
    salts: Annotated[Numbers, "position"]
    fingerprints: Annotated[Numbers, SLOTS]
    memo: Annotated[Reals, SLOTS, SEATS]  # what is known of the position with that fingerprint
    merits: Annotated[Reals, SEATS, MERITS]  # how often a move has proved good
    features: Annotated[Numbers, "features"]
    weights: Annotated[Weights, "rows", HIDDEN]


@dataclass(frozen=True)
class Study:
    """What a game's desks are made from."""

    rules: Rules[Any]
    describe: Callable[[Any, Ints], None]
    """Write `features` numbers for each seat in turn, for `network.py`."""
    features: int
    rows: int
    weights_file: Path
    """Has an array for each number of players, under that number."""
    ignored: tuple[str, ...] = ()
    """Fields that do not make two positions differ."""
    sift: Callable[[Any, Ints, Ints], None] | None = None
    """Given the legal moves, write how promising each looks."""
    _blanks: dict[int, NDArray[Any]] = field(default_factory=dict)

    def desk(self, root: Packed) -> Desk:
        players = int(root[self.start_of("players")])
        if players not in self._blanks:
            with np.load(self.weights_file) as stored:
                self.adopt(players, stored[str(players)])
        desks = self._blanks[players].copy().view(self._dtype)
        desks["line"][0, ROOT] = root
        return cast(Desk, desks[0])

    def adopt(self, players: int, weights: Weights) -> None:
        """From now on, judge games of so many players by these weights."""
        blank = np.zeros(1, self._dtype)
        for name, value in {**self._addresses, "salts": self._salts, "weights": weights}.items():
            blank[name] = value
        # As bytes, because NumPy copies a record field by field.
        self._blanks[players] = blank.view(np.uint8)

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
            "sift": entry_point(self.sift, layout, [NUMBERS] * 2, NOTHING) if self.sift else 0,
        }

    @cached_property
    def _salts(self) -> list[int]:
        source, skipped = Random(0), set(map(self.start_of, self.ignored))
        places = range(self.rules.layout.size)
        return [0 if place in skipped else source.getrandbits(SALT_BITS) for place in places]

    @cached_property
    def _dtype(self) -> np.dtype[Any]:
        sizes = {
            "position": self.rules.layout.size,
            "moves": 1 + self.rules.most_moves,
            "features": SEATS * self.features,
            "rows": self.rows,
        }
        kinds = {int: "i8", Numbers: "i8", Packed: "i4", Reals: "f8", Weights: "f4"}
        fields = []
        for name, hint in Desk.__annotations__.items():
            kind, *shape = get_args(hint) or (hint,)
            fields.append((name, kinds[kind], tuple(sizes.get(size, size) for size in shape)))
        return np.dtype((np.record, fields), align=True)


def valued_moves(desk: Desk) -> dict[int, float]:
    """What the last search made of the root's moves."""
    count, *moves = desk.moves[ROOT].tolist()
    return dict(zip(moves[:count], desk.values[ROOT, 1:].tolist(), strict=False))


@rule
def at(desk: Desk, ply: int) -> Position:
    return header(desk.line[ply])


@rule
def play(desk: Desk, ply: int, move: int) -> None:
    """Put the position after a move on the next ply."""
    before, after = desk.line[ply], desk.line[ply + 1]
    for place in range(len(desk.salts)):
        after[place] = before[place]
    call(desk.apply, after, (move,))
    desk.steps += 1


@rule
def list_moves(desk: Desk, ply: int) -> int:
    """Fill `moves[ply]` from index 1, and say how many there are."""
    desk.moves[ply, 0] = 0
    call(desk.legal, desk.line[ply], (desk.moves[ply],))
    return int(desk.moves[ply, 0])


@rule
def fingerprint(desk: Desk, ply: int) -> int:
    position, total = desk.line[ply], 0
    for place in range(len(desk.salts)):
        total += position[place] * desk.salts[place]
    return total


@rule
def copy_worths(source: Reals, destination: Reals) -> None:
    for seat in range(SEATS):
        destination[seat] = source[seat]


@rule
def has_turn_passed(desk: Desk, ply: int) -> bool:
    """In the step that led to this ply."""
    return at(desk, ply).turn != at(desk, ply - 1).turn


@rule
def keep_best(desk: Desk, ply: int, best: float) -> float:
    """Take the next ply's worths if they beat the mover's best so far, and return the new best."""
    worth = desk.worths[ply + 1, at(desk, ply).to_move]
    if worth > best:
        copy_worths(desk.worths[ply + 1], desk.worths[ply])
    return max(best, float(worth))
