"""What the network is told about a seat in Snowman Meltdown, as a turn begins."""

from pathlib import Path
from typing import Final

from icetable.bots.search.value_network import OUT
from icetable.bots.search.workspace import SearchSpec
from icetable.bots.strategies.snowman.threats import ACCESS_KINDS, access_to, rate_moves, reach_from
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
    idleness,
    occupied_by,
    shielded,
    total_height,
)

BIAS_PER_HEIGHT: Final = 50
BIAS_PER_COIN: Final = 30
HEIGHTS: Final = SNOWMEN * FULL_HEIGHT + 1  # that a seat can have in all
COIN_COUNTS: Final = 13  # sizes of purse that are told apart
TILES: Final = 2 * len(VALUES)  # of the seat's own suit, and of another
# To move or not, idle turns, the way to a fight.
TEMPO_KINDS: Final = 2 * (IDLE_LIMIT + 1) * ACCESS_KINDS

# The first row of each kind of feature, among the network's inputs.
MELTED_ROW: Final = 0
SNOWMAN_ROWS: Final = MELTED_ROW + 1
HEIGHT_ROWS: Final = SNOWMAN_ROWS + 2 * FULL_HEIGHT * TILES * ACCESS_KINDS * ACCESS_KINDS
COIN_ROWS: Final = HEIGHT_ROWS + HEIGHTS * SNOWMEN
TEMPO_ROWS: Final = COIN_ROWS + COIN_COUNTS
# The kinds so far come again for the chief rival, so much further on.
RIVAL_SHIFT: Final = TEMPO_ROWS + TEMPO_KINDS
WAIT_ROWS: Final = 2 * RIVAL_SHIFT
RIVALS_HEIGHT_ROWS: Final = WAIT_ROWS + MOST_PLAYERS * MOST_PLAYERS
ROWS: Final = RIVALS_HEIGHT_ROWS + MOST_PLAYERS * HEIGHTS

# A seat's features, by their places. Those from HEIGHT on come again for the chief rival.
BIAS, WAIT, RIVALS_HEIGHT, HEIGHT, COINS, TEMPO, FIRST_SNOWMAN = range(7)
RIVAL_HEIGHT: Final = FIRST_SNOWMAN + SNOWMEN
FEATURES: Final = 2 * RIVAL_HEIGHT - HEIGHT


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
        features[seat * FEATURES + RIVALS_HEIGHT] = occupied_by(position, seat)
    for seat in range(position.players):
        describe_alone(position, seat, features)
    for seat in range(position.players):
        compare(position, seat, features)


def measure_distances(position: Position, distances: Ints) -> None:
    """The height that each seat's rivals have in all."""
    everyones = 0
    for seat in range(position.players):
        everyones += total_height(position, seat)
    for seat in range(position.players):
        distances[seat] = everyones - total_height(position, seat)


@rule
def describe_alone(position: Position, seat: int, features: Ints) -> None:
    first, danger, targets, exposed = seat * FEATURES, 0, 0, ~shielded(position)
    for rival in range(position.players):
        if rival != seat:
            danger |= features[rival * FEATURES + WAIT]
            targets |= features[rival * FEATURES + RIVALS_HEIGHT] & exposed
    is_to_move, standing = seat == position.player, 0
    for snowman in range(SNOWMEN):
        place = first + FIRST_SNOWMAN + snowman
        height, square = position.heights[seat][snowman], position.squares[seat][snowman]
        kind = (is_to_move * FULL_HEIGHT + height - 1) * TILES + tile_kind(position, seat, square)
        access = access_to(features[place], targets) * ACCESS_KINDS + access_to(
            danger, only(square) & exposed
        )
        features[place] = (
            SNOWMAN_ROWS + kind * ACCESS_KINDS * ACCESS_KINDS + access if height else MELTED_ROW
        )
        standing += height > 0
    height, coins = total_height(position, seat), position.coins[seat]
    tempo = is_to_move * (IDLE_LIMIT + 1) + idleness(position, seat)
    features[first] = BIAS_PER_HEIGHT * height + BIAS_PER_COIN * coins if height else OUT
    features[first + HEIGHT] = HEIGHT_ROWS + height * SNOWMEN + max(standing - 1, 0)
    features[first + COINS] = COIN_ROWS + min(coins, COIN_COUNTS - 1)
    features[first + TEMPO] = (
        TEMPO_ROWS + tempo * ACCESS_KINDS + access_to(features[first + WAIT], targets)
    )


@rule
def tile_kind(position: Position, seat: int, square: int) -> int:
    is_own = position.tile_suits[square] == position.suits[seat]
    return is_own * len(VALUES) + min(position.tile_values[square], len(VALUES) - 1)


@rule
def compare(position: Position, seat: int, features: Ints) -> None:
    """With the rivals who are still in, of whom the chief has the greatest bias."""
    first, chief, rivals, rivals_height, wait, other = (
        seat * FEATURES,
        seat,
        0,
        0,
        0,
        position.player,
    )
    for _ in range(position.players):
        if other == seat:
            wait = rivals
        elif features[other * FEATURES] != OUT:
            rivals += 1
            rivals_height += total_height(position, other)
            if chief == seat or features[other * FEATURES] > features[chief * FEATURES]:
                chief = other
        other = seat_after(position, other)
    features[first + WAIT] = WAIT_ROWS + rivals * MOST_PLAYERS + wait
    features[first + RIVALS_HEIGHT] = RIVALS_HEIGHT_ROWS + rivals_height
    for kind in range(RIVAL_HEIGHT - HEIGHT):
        row = features[chief * FEATURES + HEIGHT + kind]
        features[first + RIVAL_HEIGHT + kind] = row + RIVAL_SHIFT


SEARCH_SPEC: Final = SearchSpec(
    RULES,
    describe,
    measure_distances,
    FEATURES,
    ROWS,
    Path(__file__).parent,
    ignored=("seats_out",),  # the heights tell that
    rate_moves=rate_moves,
)
