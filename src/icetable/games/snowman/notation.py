"""How Snowman Meltdown's steps are written, and why a step is refused."""

from typing import NoReturn

from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.core.errors import IllegalMove
from icetable.core.notation import Notation, form
from icetable.core.text.messages import Mention, Message
from icetable.games.snowman.comet import SUIT_NAMES, VALUES
from icetable.games.snowman.rules import (
    FULL_HEIGHT,
    NONE,
    Phase,
    Position,
    Step,
    barred_from,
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


def why_not(position: Position, move: int) -> Message:
    step, first, height, destination = parts(move)
    steps, reminder = EXPECTED[position.phase]
    if step not in steps:
        return Message(reminder)
    if step == Step.TILE:
        return Message("that tile is on the board already")
    if step in (Step.ATTACK, Step.HOLDUP):
        missing = "{square} has no opposing snowman of {suit} with height {height}"
        square = SQUARE_NAMES[battleground(position)]
        return Message(missing, square=square, suit=SUIT_NAMES[first], height=height)
    if step == Step.FIELD:
        needed = "a force field needs one of {who:'s} snowmen on {square}"
        return Message(needed, who=Mention(position.player), square=SQUARE_NAMES[first])
    if snowman_at(position, position.player, first, height) == NONE:
        return why_not_snowman(position, first, height)
    return why_not_walk(position, first, destination)


def why_not_snowman(position: Position, square: int, height: int) -> Message:
    name = SQUARE_NAMES[square]
    for seat in range(position.players):
        if snowman_at(position, seat, square, height) != NONE:
            owned = "the snowman on {square} belongs to {who}: players move only their own snowmen"
            return Message(owned, square=name, who=Mention(seat))
    return Message("there is no snowman of height {height} on {square}", height=height, square=name)


def why_not_walk(position: Position, square: int, destination: int) -> Message:
    goal = SQUARE_NAMES[destination]
    if must_melt(position):
        idle = "after {idle} {idle:turn|turns} with no fight, a snowman must 'melt'"
        return Message(idle, idle=position.idle_limit)
    if has(barred_from(position, square), destination):
        return Message("at this table, a snowman cannot land where it started")
    in_reach = free_destinations(position, square) | paid_destinations(position, square)
    if not has(in_reach, destination):
        too_far = "the {value} of {suit} on {square} does not lead to {goal}, even for a coin"
        value, suit = position.tile_values[square], SUIT_NAMES[position.tile_suits[square]]
        return Message(too_far, value=value, suit=suit, square=SQUARE_NAMES[square], goal=goal)
    if has(shielded(position), destination):
        return Message("an opposing force field covers {goal}", goal=goal)
    no_coin = "reaching {goal} costs a coin, and {who} {who:has|have} none"
    return Message(no_coin, goal=goal, who=Mention(position.player))
