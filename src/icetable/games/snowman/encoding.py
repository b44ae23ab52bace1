"""Snowman Meltdown in numbers. `docs/encodings.md` describes them."""

from typing import Annotated

from icetable.compiled.encoding import Encoding, UpTo, write_flag, write_where
from icetable.compiled.intrinsics import unsigned
from icetable.compiled.jit import rule
from icetable.compiled.position import Cube, Grid, Ints
from icetable.compiled.squares import Squares
from icetable.compiled.turns import seen_from
from icetable.games.snowman.comet import SIDE, SQUARES, SUITS, VALUES
from icetable.games.snowman.notation import NOTATION
from icetable.games.snowman.rules import (
    FULL_HEIGHT,
    IDLE_LIMIT,
    MOST_PLAYERS,
    SNOWMEN,
    STARTING_COINS,
    Phase,
    Position,
    Step,
    battleground,
    idleness,
)
from icetable.games.snowman.symmetries import symmetries

MOST_COINS = MOST_PLAYERS * STARTING_COINS


class Seen:
    player: Annotated[Ints, MOST_PLAYERS]
    to_move: Annotated[Ints, MOST_PLAYERS]
    phase: Annotated[Ints, len(Phase)]
    suits: Annotated[Grid, MOST_PLAYERS, SUITS]
    coins: Annotated[Ints, MOST_PLAYERS, UpTo(MOST_COINS)]
    idle: Annotated[Ints, MOST_PLAYERS, UpTo(IDLE_LIMIT)]
    victim: Annotated[Ints, FULL_HEIGHT]
    tile_suits: Annotated[Grid, SUITS, SQUARES]
    tile_values: Annotated[Grid, len(VALUES), SQUARES]
    snowmen: Annotated[Cube, MOST_PLAYERS, FULL_HEIGHT, SQUARES, UpTo(SNOWMEN)]
    fields: Annotated[Grid, MOST_PLAYERS, SQUARES]
    battleground: Annotated[Ints, SQUARES]


def observe(position: Position, seat: int, seen: Seen) -> None:
    seen.player[seen_from(position, seat, position.player)] = 1
    if position.to_move >= 0:
        seen.to_move[seen_from(position, seat, position.to_move)] = 1
    seen.phase[position.phase] = 1
    for suit in range(SUITS):
        write_where(seen.tile_suits[suit], position.tile_suits, suit)
    for rank, value in enumerate(VALUES):
        write_where(seen.tile_values[rank], position.tile_values, value)
    for square in range(position.laid, SQUARES):  # these have no tile, and not one of zeros
        seen.tile_suits[0][square] = seen.tile_values[0][square] = 0
    for owner in range(position.players):
        observe_side(position, owner, seen_from(position, seat, owner), seen)
    if position.to_move >= 0 and position.phase in (Phase.FIGHTING, Phase.HELD_UP):
        seen.battleground[battleground(position)] = 1
        if position.phase == Phase.HELD_UP:
            seen.victim[position.heights[position.to_move][position.victim] - 1] = 1


@rule
def observe_side(position: Position, owner: int, place: int, seen: Seen) -> None:
    seen.suits[place][position.suits[owner]] = 1
    seen.coins[place] = min(position.coins[owner], MOST_COINS)
    seen.idle[place] = idleness(position, owner)
    write_flag(seen.fields[place], position.fields[owner])
    for snowman in range(SNOWMEN):
        height, square = position.heights[owner][snowman], position.squares[owner][snowman]
        seen.snowmen[place][unsigned(max(height - 1, 0))][unsigned(square)] += height > 0


ENCODING = Encoding(
    Seen,
    observe,
    actions=NOTATION.moves(*(step for step in Step if step != Step.TILE)),
    version=1,
    squares=Squares(
        SIDE,
        SIDE,
        {"tile_suits": 1, "tile_values": 1, "snowmen": 2, "fields": 1, "battleground": 0},
        tuple(symmetries()),
    ),
)
