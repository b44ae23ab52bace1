"""How Snowman Meltdown's steps are written, and why a step is refused."""

from typing import NoReturn

from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.core.errors import IllegalMove
from icetable.core.notation import Notation, form
from icetable.games.snowman.comet import SUIT_NAMES, VALUES
from icetable.games.snowman.rules import (
    FULL_HEIGHT,
    IDLE_LIMIT,
    NONE,
    Phase,
    Position,
    Step,
    battleground,
    free_destinations,
    must_melt,
    paid_destinations,
    shielded,
    snowman_at,
)

SQUARE_NAMES = [column + row for row in "1234" for column in "abcd"]
HEIGHTS = {height: str(height) for height in range(1, FULL_HEIGHT + 1)}

NOTATION = Notation(
    form(Step.TILE, "tile {} {}", SUIT_NAMES, {value: str(value) for value in VALUES}),
    form(Step.MOVE, "move {}/{} {}", SQUARE_NAMES, HEIGHTS, SQUARE_NAMES),
    form(Step.MELT, "melt {}/{}", SQUARE_NAMES, HEIGHTS),
    form(Step.ATTACK, "attack {}/{}", SUIT_NAMES, HEIGHTS),
    form(Step.HOLDUP, "holdup {}/{}", SUIT_NAMES, HEIGHTS),
    form(Step.PAY, "pay"),
    form(Step.REFUSE, "refuse"),
    form(Step.FIELD, "field {}", SQUARE_NAMES),
    form(Step.END, "end"),
)

EXPECTED = {
    Phase.LAYING: ({Step.TILE}, "the board is still being laid, as in 'tile suns 2'"),
    Phase.MOVING: ({Step.MOVE, Step.MELT}, "a turn starts with a 'move' or a 'melt'"),
    Phase.FIGHTING: ({Step.ATTACK, Step.HOLDUP}, "an 'attack' or a 'holdup' must come next"),
    Phase.HELD_UP: ({Step.PAY, Step.REFUSE}, "the victim must 'pay' or 'refuse' first"),
    Phase.SHIELDING: ({Step.FIELD, Step.END}, "the turn closes with a 'field' or with 'end'"),
}


def judge(position: Position, move: int, legal: list[int]) -> NoReturn:
    raise IllegalMove(why_not(position, move))


def why_not(position: Position, move: int) -> str:
    step, first, height, destination = parts(move)
    steps, reminder = EXPECTED[position.phase]
    if step not in steps:
        return reminder
    if step == Step.TILE:
        return "that tile is on the board already"
    if step in (Step.ATTACK, Step.HOLDUP):
        square = SQUARE_NAMES[battleground(position)]
        return f"{square} has no opposing snowman of {SUIT_NAMES[first]} with height {height}"
    if step == Step.FIELD:
        return f"a force field needs one of the player's snowmen on {SQUARE_NAMES[first]}"
    if snowman_at(position, position.player, first, height) == NONE:
        missing = f"no snowman of height {height} on {SQUARE_NAMES[first]}"
        return f"players move only their own snowmen, and seat {position.player + 1} has {missing}"
    return why_not_walk(position, first, destination)


def why_not_walk(position: Position, square: int, destination: int) -> str:
    goal = SQUARE_NAMES[destination]
    if must_melt(position):
        return f"after {IDLE_LIMIT} turns with no fight, a snowman must 'melt'"
    if not has(
        free_destinations(position, square) | paid_destinations(position, square), destination
    ):
        tile = f"{position.tile_values[square]} of {SUIT_NAMES[position.tile_suits[square]]}"
        return f"the {tile} on {SQUARE_NAMES[square]} does not lead to {goal}, even for a coin"
    if has(shielded(position), destination):
        return f"an opposing force field covers {goal}"
    return f"reaching {goal} costs a coin, and seat {position.player + 1} has none"
