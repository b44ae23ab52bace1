"""Snowman Meltdown in numbers. `docs/encodings.md` describes them."""

from typing import Annotated, Final

import numpy as np

from icetable.core.encoding import Encoding, UpTo
from icetable.core.jit import rule
from icetable.core.kit import seen_from
from icetable.core.position import Cube, Grid, Ints
from icetable.games.snowman.comet import SQUARES, SUITS, VALUES
from icetable.games.snowman.notation import NOTATION
from icetable.games.snowman.rules import (
    FULL_HEIGHT,
    IDLE_LIMIT,
    MOST_PLAYERS,
    NONE,
    SNOWMEN,
    STARTING_COINS,
    Phase,
    Step,
    Table,
    battleground,
)

RANK_OF_VALUE: Final = np.searchsorted(VALUES, range(max(VALUES) + 1))


class Seen:
    player: Annotated[Ints, MOST_PLAYERS]
    to_move: Annotated[Ints, MOST_PLAYERS]
    phase: Annotated[Ints, len(Phase)]
    suits: Annotated[Grid, MOST_PLAYERS, SUITS]
    coins: Annotated[Ints, MOST_PLAYERS, UpTo(MOST_PLAYERS * STARTING_COINS)]
    idle: Annotated[Ints, MOST_PLAYERS, UpTo(IDLE_LIMIT)]
    victim: Annotated[Ints, FULL_HEIGHT]
    tile_suits: Annotated[Grid, SUITS, SQUARES]
    tile_values: Annotated[Grid, len(VALUES), SQUARES]
    snowmen: Annotated[Cube, MOST_PLAYERS, FULL_HEIGHT, SQUARES, UpTo(SNOWMEN)]
    fields: Annotated[Grid, MOST_PLAYERS, SQUARES]
    battleground: Annotated[Ints, SQUARES]


def observe(table: Table, seat: int, seen: Seen) -> None:
    seen.player[seen_from(table, seat, table.player)] = 1
    if table.to_move >= 0:
        seen.to_move[seen_from(table, seat, table.to_move)] = 1
    seen.phase[table.phase] = 1
    for square in range(table.laid):
        seen.tile_suits[table.tile_suits[square]][square] = 1
        seen.tile_values[RANK_OF_VALUE[table.tile_values[square]]][square] = 1
    for owner in range(table.players):
        observe_side(table, owner, seen_from(table, seat, owner), seen)
    if table.to_move >= 0 and table.phase in (Phase.FIGHTING, Phase.HELD_UP):
        seen.battleground[battleground(table)] = 1
        if table.phase == Phase.HELD_UP:
            seen.victim[table.heights[table.to_move][table.victim] - 1] = 1


@rule
def observe_side(table: Table, owner: int, place: int, seen: Seen) -> None:
    seen.suits[place][table.suits[owner]] = 1
    seen.coins[place], seen.idle[place] = table.coins[owner], table.idle[owner]
    if table.fields[owner] != NONE:
        seen.fields[place][table.fields[owner]] = 1
    for snowman in range(SNOWMEN):
        height = table.heights[owner][snowman]
        if height > 0:
            seen.snowmen[place][height - 1][table.squares[owner][snowman]] += 1


ENCODING = Encoding(
    Seen, observe, actions=NOTATION.moves(*(step for step in Step if step != Step.TILE)), version=1
)
