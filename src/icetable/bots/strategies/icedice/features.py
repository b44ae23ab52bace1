"""What the network is told about a seat in IceDice, when the Counter is empty."""

from math import comb
from pathlib import Path
from typing import Final

from icetable.bots.search.workspace import SearchSpec
from icetable.compiled.jit import rule
from icetable.compiled.position import Ints
from icetable.compiled.turns import seen_from
from icetable.games.icedice.rules import (
    COLOURS,
    LARGE,
    MEDIUM,
    MOST_PLAYERS,
    MOST_TREES,
    RULES,
    SIZES,
    SMALL,
    Position,
    piece_of,
    solid_trees,
)

MOST_BANKED: Final = 2  # copies of a piece: any more, and it is no safer from theft
HOLDINGS: Final = (MOST_TREES + 1) * (MOST_BANKED + 1)
BIAS_PER_TREE: Final = 60
BIAS_PER_PIECE: Final = 10

# The first row of each kind of feature, among the network's inputs.
COLOUR_ROWS: Final = 0
WAIT_ROWS: Final = COLOUR_ROWS + comb(HOLDINGS + SIZES - 1, SIZES)
TREE_ROWS: Final = WAIT_ROWS + MOST_PLAYERS * MOST_TREES
ROWS: Final = TREE_ROWS + MOST_TREES * MOST_TREES
FEATURES: Final = 3 + COLOURS


def describe(position: Position, features: Ints) -> None:
    for seat in range(position.players):
        first, trees, pieces = seat * FEATURES, solid_trees(position, seat), 0
        for piece in range(COLOURS * SIZES):
            pieces += position.vaults[seat][piece]
        wait, missing = seen_from(position, position.player, seat), position.trees_to_win - trees
        features[first] = BIAS_PER_TREE * trees + BIAS_PER_PIECE * pieces
        features[first + 1] = WAIT_ROWS + wait * MOST_TREES + missing - 1
        features[first + 2] = TREE_ROWS + trees * MOST_TREES + missing - 1
        for colour in range(COLOURS):
            features[first + 3 + colour] = COLOUR_ROWS + colour_kind(position, seat, colour)


def measure_distances(position: Position, distances: Ints) -> None:
    """The fewest pieces that each seat lacks for all its trees."""
    for seat in range(position.players):
        wanted, distances[seat] = position.trees_to_win, 0
        for lacking in range(SIZES + 1):
            for tree in range(COLOURS * position.trees_to_win):
                if wanted > 0 and pieces_lacking(position, seat, tree) == lacking:
                    wanted -= 1
                    distances[seat] += lacking


@rule
def pieces_lacking(position: Position, seat: int, tree: int) -> int:
    """Trees are counted through the colours, and then again for a second tree of each."""
    copies, colour = divmod(tree, COLOURS)
    lacking = 0
    for size in range(SIZES):
        lacking += position.vaults[seat][piece_of(colour, size)] <= copies
    return lacking


@rule
def holding(position: Position, seat: int, piece: int) -> int:
    owned, banked = position.vaults[seat][piece], position.bank[piece]
    return min(owned, MOST_TREES) * (MOST_BANKED + 1) + min(banked, MOST_BANKED)


@rule
def colour_kind(position: Position, seat: int, colour: int) -> int:
    """A number for a colour's three holdings in any order, since the die favours no size."""
    small = holding(position, seat, piece_of(colour, SMALL))
    medium = holding(position, seat, piece_of(colour, MEDIUM))
    large = holding(position, seat, piece_of(colour, LARGE))
    least, most = min(small, medium, large), max(small, medium, large)
    middle = small + medium + large - least - most
    return least + middle * (middle + 1) // 2 + most * (most + 1) * (most + 2) // 6


SEARCH_SPEC: Final = SearchSpec(
    RULES,
    describe,
    measure_distances,
    FEATURES,
    ROWS,
    Path(__file__).parent,
    ignored=("colour_face", "size_face", "seats_out"),
)
