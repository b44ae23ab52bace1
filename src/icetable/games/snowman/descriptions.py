"""What happened in each step of Snowman Meltdown, in words and as cues for the board."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.words import counted, seat_name
from icetable.games.snowman.comet import SQUARES, length, route
from icetable.games.snowman.notation import SQUARE_NAMES
from icetable.games.snowman.rules import (
    SNOWMEN,
    Phase,
    Position,
    Step,
    must_melt,
    seat_of,
    total_height,
)
from icetable.games.snowman.view import id_of

SECONDS_A_SQUARE = 0.24


class SnowmanCue(TypedDict):
    """A snowman walks from its square, or loses a size there, or pays, or is threatened."""

    kind: Literal["walk", "melt", "threat", "pay"]
    snowman: int
    seat: int
    square: int
    height: int  # before the step
    walk: NotRequired[list[int]]  # squares east and south
    attacker: NotRequired[int]


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    step, first, _, _ = parts(move)
    player = seat_name(before.player)
    match step:
        case Step.TILE if after.laid == SQUARES:
            return StepDescription("The tiles were laid, and the snowmen rose from the slush.", 1.0)
        case Step.MOVE:
            return tell_walk(before, after)
        case Step.MELT:
            return tell_own_melt(before, after)
        case Step.ATTACK | Step.HOLDUP:
            return tell_fight(before, after, seat_of(before, first), step == Step.HOLDUP)
        case Step.PAY | Step.REFUSE:
            return tell_answer(before, after, step == Step.PAY)
        case Step.FIELD:
            return StepDescription(f"{player} bought a force field for {SQUARE_NAMES[first]}.", 0.9)
        case _:
            return StepDescription("", 0.05)


def cue_for(
    position: Position, kind: Literal["walk", "melt", "threat", "pay"], seat: int, snowman: int
) -> SnowmanCue:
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
    way = f"from {SQUARE_NAMES[start]} to {SQUARE_NAMES[goal]}"
    if start == goal:
        way = f"right round the comet, back to {SQUARE_NAMES[goal]}"
    text = f"{seat_name(player)} {'walked' if is_free else 'paid a coin to go'} {way}."
    return StepDescription(text, 0.7 + SECONDS_A_SQUARE * length(walk), cue)


def tell_own_melt(before: Position, after: Position) -> StepDescription:
    player = before.player
    (snowman,) = (n for n in range(SNOWMEN) if after.heights[player][n] < before.heights[player][n])
    cue = cue_for(before, "melt", player, snowman)
    why = "went too long without a fight" if must_melt(before) else "stood still"
    return melting(f"{seat_name(player)} {why}, so the snowman on", cue, after)


def tell_fight(before: Position, after: Position, victim: int, is_holdup: bool) -> StepDescription:
    player, owner = seat_name(before.player), seat_name(victim)
    if after.phase == Phase.HELD_UP:
        cue = cue_for(before, "threat", victim, after.victim)
        return StepDescription(
            f"{player} aimed a blow dryer at {owner} and demanded a coin.", 1.4, cue
        )
    deed = f"held up {owner}, who had no coin" if is_holdup else f"blow-dried {owner}"
    cue = cue_for(before, "melt", victim, after.victim)
    return melting(f"{player} {deed}. The snowman on", cue, after)


def tell_answer(before: Position, after: Position, pays: bool) -> StepDescription:
    owner = seat_name(before.to_move)
    cue = cue_for(before, "pay" if pays else "melt", before.to_move, before.victim)
    if pays:
        return StepDescription(f"{owner} handed {seat_name(before.player)} a coin.", 1.1, cue)
    return melting(f"{owner} refused to pay. The snowman on", cue, after)


def melting(opening: str, cue: SnowmanCue, after: Position) -> StepDescription:
    outcome = ("became a puddle", "melted down to its head", "melted a size")[cue["height"] - 1]
    text = f"{opening} {SQUARE_NAMES[cue['square']]} {outcome}."
    if total_height(after, cue["seat"]) == 0:
        text += f" That put {seat_name(cue['seat'])} out of the game."
    return StepDescription(text, 1.5, cue)


def ending(position: Position) -> str:
    if not position.winners:
        return (
            f"More than one flavour was still standing after {counted(position.max_turns, 'turn')}."
        )
    (winner,) = members_of(position.winners)
    return f"{seat_name(winner)} had the last snowman standing."
