"""Snowman Meltdown in words: each step with its cue, the choice that is due, and the ending."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from icetable.compiled.bitset import has, members_of
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.messages import Mention, Message
from icetable.games.snowman.comet import SQUARES, length, route
from icetable.games.snowman.notation import SQUARE_NAMES
from icetable.games.snowman.rules import (
    SNOWMEN,
    Phase,
    Position,
    Step,
    free_destinations,
    must_melt,
    seat_of,
    survivors,
    total_height,
)
from icetable.games.snowman.view import id_of

Kind: TypeAlias = Literal["walk", "melt", "threat", "pay", "field"]

SECONDS_A_SQUARE = 0.24
PROMPTS = {
    Phase.MOVING: "Pick a snowman, then where it goes.",
    Phase.FIGHTING: "Blow-dry a snowman, or hold one up for a coin.",
    Phase.HELD_UP: "A hold-up! Pay a coin, or melt a size.",
    Phase.SHIELDING: "Buy a force field for a tile, or end the turn.",
}
ORDERS = {
    Step.MOVE: "Walk from {square} to {goal}",
    Step.MELT: "Melt the snowman on {square}",
    Step.ATTACK: "Blow-dry {victim:'s} {size} snowman",
    Step.HOLDUP: "Hold up {victim:'s} {size} snowman",
    Step.PAY: "Pay the coin",
    Step.REFUSE: "Refuse to pay",
    Step.FIELD: "Buy a force field for {square}",
    Step.END: "End the turn",
}
HEIGHTS = {1: "small", 2: "medium", 3: "tall"}
# By whether it was free, and whether it ended where it began.
WALKS = {
    (True, False): "{who} walked from {start} to {goal}.",
    (True, True): "{who} walked right round the comet, back to {goal}.",
    (False, False): "{who} paid a coin to go from {start} to {goal}.",
    (False, True): "{who} paid a coin to go right round the comet, back to {goal}.",
}
# By the height before.
MELTS = {
    1: "The snowman on {square} became a puddle.",
    2: "The snowman on {square} melted down to its head.",
    3: "The snowman on {square} melted a size.",
}


class SnowmanCue(TypedDict):
    """A snowman walks from its square, or there it melts, pays, is threatened or is shielded."""

    kind: Kind
    snowman: int
    seat: int
    square: int
    height: int  # before the step
    walk: NotRequired[list[int]]  # squares east and south
    attacker: NotRequired[int]


def prompt(position: Position) -> Message:
    if position.phase == Phase.MOVING and must_melt(position):
        return Message("Too long without a fight: pick a snowman to melt.")
    return Message(PROMPTS[position.phase])


def move_in_words(position: Position, move: int) -> Message:
    step, first, height, goal = parts(move)
    if step in (Step.ATTACK, Step.HOLDUP):
        victim, size = Mention(seat_of(position, first)), HEIGHTS[height]
        return Message(ORDERS[Step(step)], victim=victim, size=size)
    is_paid = step == Step.MOVE and not has(free_destinations(position, first), goal)
    order = "Pay a coin to go from {square} to {goal}" if is_paid else ORDERS[Step(step)]
    return Message(order, square=SQUARE_NAMES[first], goal=SQUARE_NAMES[goal])


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    step, first, _, _ = parts(move)
    match step:
        case Step.TILE if after.laid == SQUARES:
            text = Message("The tiles were laid, and the snowmen rose from the slush.")
            return StepDescription(text, 1.0)
        case Step.MOVE:
            return tell_walk(before, after)
        case Step.MELT:
            return tell_own_melt(before, after)
        case Step.ATTACK | Step.HOLDUP:
            return tell_fight(before, after, seat_of(before, first), step == Step.HOLDUP)
        case Step.PAY | Step.REFUSE:
            return tell_answer(before, after, step == Step.PAY)
        case Step.FIELD:
            who, square = Mention(before.player), SQUARE_NAMES[first]
            text = Message("{who} bought a force field for {square}.", who=who, square=square)
            squares, heights = before.squares[before.player], before.heights[before.player]
            snowman = next(n for n in range(SNOWMEN) if heights[n] and squares[n] == first)
            return StepDescription(text, 0.9, cue_for(before, "field", before.player, snowman))
        case _:
            return StepDescription(Message(), 0.05)


def cue_for(position: Position, kind: Kind, seat: int, snowman: int) -> SnowmanCue:
    cue = SnowmanCue(
        kind=kind,
        snowman=id_of(seat, snowman),
        seat=seat,
        square=position.squares[seat][snowman],
        height=position.heights[seat][snowman],
    )
    if seat != position.player:
        cue["attacker"] = id_of(position.player, position.mover)
    return cue


def tell_walk(before: Position, after: Position) -> StepDescription:
    player = before.player
    cue = cue_for(before, "walk", player, after.mover)
    start, goal = cue["square"], after.squares[player][after.mover]
    is_free = after.coins[player] == before.coins[player]
    walk = route(start, before.tile_suits[start], before.tile_values[start], goal, is_free)
    cue["walk"] = list(walk)
    template, who = WALKS[is_free, start == goal], Mention(player)
    text = Message(template, who=who, start=SQUARE_NAMES[start], goal=SQUARE_NAMES[goal])
    return StepDescription(text, 0.7 + SECONDS_A_SQUARE * length(walk), cue)


def tell_own_melt(before: Position, after: Position) -> StepDescription:
    player = before.player
    (snowman,) = (n for n in range(SNOWMEN) if after.heights[player][n] < before.heights[player][n])
    cue = cue_for(before, "melt", player, snowman)
    why = "{who} went too long without a fight." if must_melt(before) else "{who} stood still."
    return tell_melt(Message(why, who=Mention(player)), cue, after)


def tell_fight(before: Position, after: Position, victim: int, is_holdup: bool) -> StepDescription:
    seats = {"who": Mention(before.player), "victim": Mention(victim)}
    if after.phase == Phase.HELD_UP:
        text = Message("{who} aimed a blow dryer at {victim} and demanded a coin.", **seats)
        return StepDescription(text, 1.4, cue_for(before, "threat", victim, after.victim))
    why = (
        "{who} held {victim} up, and found no coin." if is_holdup else "{who} blow-dried {victim}."
    )
    return tell_melt(Message(why, **seats), cue_for(before, "melt", victim, after.victim), after)


def tell_answer(before: Position, after: Position, pays: bool) -> StepDescription:
    who, victim = Mention(before.player), Mention(before.to_move)
    cue = cue_for(before, "pay" if pays else "melt", before.to_move, before.victim)
    if pays:
        text = Message("{victim} handed {who} a coin.", who=who, victim=victim)
        return StepDescription(text, 1.1, cue)
    return tell_melt(Message("{victim} refused to pay.", victim=victim), cue, after)


def tell_melt(cause: Message, cue: SnowmanCue, after: Position) -> StepDescription:
    sentences = [cause, Message(MELTS[cue["height"]], square=SQUARE_NAMES[cue["square"]])]
    if total_height(after, cue["seat"]) == 0:
        sentences.append(Message("That put {who} out of the game.", who=Mention(cue["seat"])))
    return StepDescription(Message.joined(*sentences), 1.9, cue)


def ending(position: Position) -> Message:
    standing = list(map(Mention, members_of(survivors(position))))
    if position.winners:
        return Message("{standing} had the last snowman standing.", standing=standing)
    draw = "{standing} were still standing after {turns:,} {turns:turn|turns}."
    return Message(draw, standing=standing, turns=position.max_turns)
