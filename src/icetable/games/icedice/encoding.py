"""IceDice in numbers. `docs/encodings.md` describes them."""

from typing import Annotated

from icetable.compiled.encoding import Encoding, UpTo, write_numbers
from icetable.compiled.position import Grid, Ints
from icetable.compiled.turns import seen_from
from icetable.games.icedice.notation import NOTATION
from icetable.games.icedice.rules import (
    COLOURS,
    EMPTY,
    FACES,
    MOST_PLAYERS,
    MOST_TREES,
    SIZES,
    Phase,
    Position,
    Step,
    colours_on_counter,
    solid_trees,
)


class Seen:
    players: Annotated[int, UpTo(MOST_PLAYERS)]
    trees_to_win: Annotated[int, UpTo(MOST_TREES)]
    seat: Annotated[Ints, MOST_PLAYERS]
    player: Annotated[Ints, MOST_PLAYERS]
    phase: Annotated[Ints, len(Phase)]
    colour_face: Annotated[Ints, FACES]
    size_face: Annotated[Ints, FACES]
    counter: Annotated[Grid, COLOURS, SIZES]
    at_stake: Annotated[int, UpTo(COLOURS - 1)]
    bank: Annotated[Ints, COLOURS * SIZES, UpTo(MOST_PLAYERS)]
    vaults: Annotated[Grid, MOST_PLAYERS, COLOURS * SIZES, UpTo(MOST_PLAYERS)]
    trees: Annotated[Ints, MOST_PLAYERS, UpTo(MOST_TREES - 1 + COLOURS)]


def observe(position: Position, seat: int, seen: Seen) -> None:
    seen.players, seen.trees_to_win = position.players, position.trees_to_win
    seen.seat[seat] = 1
    seen.player[seen_from(position, seat, position.player)] = 1
    seen.phase[position.phase] = 1
    if position.colour_face != EMPTY:
        seen.colour_face[position.colour_face] = seen.size_face[position.size_face] = 1
    for colour in range(COLOURS):
        for size in range(SIZES):
            seen.counter[colour][size] = position.counter[colour] == size
    seen.at_stake = colours_on_counter(position)
    write_numbers(seen.bank, position.bank)
    for owner in range(position.players):
        place = seen_from(position, seat, owner)
        seen.trees[place] = solid_trees(position, owner)
        write_numbers(seen.vaults[place], position.vaults[owner])


ENCODING = Encoding(
    Seen, observe, actions=NOTATION.moves(Step.TAKE, Step.STEAL, Step.ROLL, Step.STOP), version=1
)
