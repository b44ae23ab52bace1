"""What the network is told about a seat in Snowman Meltdown, as a turn begins."""

from pathlib import Path
from typing import Final

from icetable.bots.desk import Study
from icetable.bots.network import OUT
from icetable.bots.strategies.snowman.threats import WAYS, reach_from, sift, way_to
from icetable.compiled.bitset import only
from icetable.compiled.jit import rule
from icetable.compiled.position import Ints
from icetable.compiled.turns import seat_after
from icetable.games.snowman.comet import VALUES
from icetable.games.snowman.rules import (
    FULL_HEIGHT,
    IDLE_LIMIT,
    MOST_PLAYERS,
    RULES,
    SNOWMEN,
    Position,
    occupied_by,
    shielded,
    total_height,
)

HEIGHT_HEAD_START: Final = 50
COIN_HEAD_START: Final = 30
HEIGHTS: Final = SNOWMEN * FULL_HEIGHT + 1  # that a seat can have in all
PURSES: Final = 13  # sizes of purse that are told apart
TILES: Final = 2 * len(VALUES)  # of the seat's own suit, and of another
MOODS: Final = 2 * (IDLE_LIMIT + 1) * WAYS  # to move or not, idle turns, the way to a fight

# The first row of each kind of feature. Row 0 is the network's own.
PUDDLE_ROW: Final = 1
SNOWMAN_ROWS: Final = PUDDLE_ROW + 1
WAIT_ROWS: Final = SNOWMAN_ROWS + 2 * FULL_HEIGHT * TILES * WAYS * WAYS
CROWD_ROWS: Final = WAIT_ROWS + MOST_PLAYERS * MOST_PLAYERS
HEIGHT_ROWS: Final = CROWD_ROWS + MOST_PLAYERS * HEIGHTS
PURSE_ROWS: Final = HEIGHT_ROWS + HEIGHTS * SNOWMEN
MOOD_ROWS: Final = PURSE_ROWS + PURSES
RIVAL_SHIFT: Final = MOOD_ROWS + MOODS - HEIGHT_ROWS  # to those three kinds for the chief rival
ROWS: Final = MOOD_ROWS + MOODS + RIVAL_SHIFT

# A seat's features, by their places.
HEAD_START, WAIT, CROWD, HEIGHT, PURSE, MOOD, RIVAL_HEIGHT, RIVAL_PURSE, RIVAL_MOOD = range(9)
FIRST_SNOWMAN: Final = RIVAL_MOOD + 1
FEATURES: Final = FIRST_SNOWMAN + SNOWMEN


def describe(position: Position, features: Ints) -> None:
    # Until the seats are compared, two of their places hold what the others need to know.
    for seat in range(position.players):
        reach = 0
        for snowman in range(SNOWMEN):
            stands, square = position.heights[seat][snowman] > 0, position.squares[seat][snowman]
            own_reach = reach_from(position, seat, square) if stands else 0
            features[seat * FEATURES + FIRST_SNOWMAN + snowman] = own_reach
            reach |= own_reach
        features[seat * FEATURES + WAIT] = reach
        features[seat * FEATURES + CROWD] = occupied_by(position, seat)
    for seat in range(position.players):
        describe_alone(position, seat, features)
    for seat in range(position.players):
        compare(position, seat, features)


@rule
def describe_alone(position: Position, seat: int, features: Ints) -> None:
    first, danger, targets, exposed = seat * FEATURES, 0, 0, ~shielded(position)
    for rival in range(position.players):
        if rival != seat:
            danger |= features[rival * FEATURES + WAIT]
            targets |= features[rival * FEATURES + CROWD] & exposed
    is_to_move, standing = seat == position.player, 0
    for snowman in range(SNOWMEN):
        place = first + FIRST_SNOWMAN + snowman
        height, square = position.heights[seat][snowman], position.squares[seat][snowman]
        kind = (is_to_move * FULL_HEIGHT + height - 1) * TILES + tile_kind(position, seat, square)
        ways = way_to(features[place], targets) * WAYS + way_to(danger, only(square) & exposed)
        features[place] = SNOWMAN_ROWS + kind * WAYS * WAYS + ways if height else PUDDLE_ROW
        standing += height > 0
    height, coins = total_height(position, seat), position.coins[seat]
    idleness = is_to_move * (IDLE_LIMIT + 1) + position.idle[seat]
    features[first] = HEIGHT_HEAD_START * height + COIN_HEAD_START * coins if height else OUT
    features[first + HEIGHT] = HEIGHT_ROWS + height * SNOWMEN + max(standing - 1, 0)
    features[first + PURSE] = PURSE_ROWS + min(coins, PURSES - 1)
    features[first + MOOD] = MOOD_ROWS + idleness * WAYS + way_to(features[first + WAIT], targets)


@rule
def tile_kind(position: Position, seat: int, square: int) -> int:
    is_own = position.tile_suits[square] == position.suits[seat]
    return is_own * len(VALUES) + min(position.tile_values[square], len(VALUES) - 1)


@rule
def compare(position: Position, seat: int, features: Ints) -> None:
    """With the rivals who are still in, of whom the chief has the greatest head start."""
    first, chief, rivals, crowd, wait, other = seat * FEATURES, seat, 0, 0, 0, position.player
    for _ in range(position.players):
        if other == seat:
            wait = rivals
        elif features[other * FEATURES] != OUT:
            rivals += 1
            crowd += total_height(position, other)
            if chief == seat or features[other * FEATURES] > features[chief * FEATURES]:
                chief = other
        other = seat_after(position, other)
    features[first + WAIT] = WAIT_ROWS + rivals * MOST_PLAYERS + wait
    features[first + CROWD] = CROWD_ROWS + crowd
    for kind in range(RIVAL_HEIGHT - HEIGHT):
        row = features[chief * FEATURES + HEIGHT + kind]
        features[first + RIVAL_HEIGHT + kind] = row + RIVAL_SHIFT


STUDY: Final = Study(
    RULES, describe, FEATURES, ROWS, Path(__file__).with_name("weights.npz"), sift=sift
)
