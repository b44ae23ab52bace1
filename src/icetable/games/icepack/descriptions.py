"""Ice Pack in words: each step, the choice that is due, and the ending."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.messages import Mention, Message
from icetable.games.icepack.notation import PATTERN_NAMES
from icetable.games.icepack.patterns import CELLS
from icetable.games.icepack.position import (
    NONE,
    PLAIN,
    Ending,
    Phase,
    Position,
    Step,
    value_and_colour,
)
from icetable.games.icepack.rules import holds_opponents_die, next_circle, repeated_value, score
from icetable.games.icepack.view import forced_column, marked_cells, own_turn

ENDINGS = {
    Ending.GOAL: "{who} reached the goal in {turns:,} {turns:turn|turns}.",
    Ending.TURNS: "The game ended after {turns:,} {turns:turn|turns}, with a score of {score}.",
    Ending.TIME: "Time ran out, with a score of {score}.",
    Ending.FULL_SHEETS: "Every circle was filled, with a score of {score}.",
}


class IcePackCue(TypedDict):
    kind: Literal["rolled", "drop", "mark", "skip"]
    dice: NotRequired[list[int]]  # their ids
    points: NotRequired[int]
    pattern: NotRequired[int]


def prompt(position: Position) -> Message:
    if position.phase == Phase.MARKING:
        return Message("Pick a pattern to score.")
    if (column := forced_column(position)) is not None:
        return Message("Doubles! The third die goes in column {column}.", column=column + 1)
    if repeated_value(position) != NONE:
        return Message("Triples! Drop one in any column.")
    return Message("Drop a die in a column.")


def move_in_words(position: Position, move: int) -> Message:
    step, die, column, new_value = parts(move)
    if step == Step.MARK:
        points = next_circle(position, position.player, die)
        return Message("Score {points} for {pattern}", points=points, pattern=PATTERN_NAMES[die])
    if step != Step.DROP:
        return Message("Score nothing")
    value, colour = value_and_colour(die)
    drop = "Drop {die} in column {column}"
    if new_value:
        drop = "Change {die} to a {new}, and drop it in column {column}"
    owned = Message("{owner:'s} {value}", owner=Mention(colour - 1), value=value)
    named = Message("the {value}", value=value) if colour == PLAIN else owned
    return Message(drop, die=named, new=new_value, column=column + 1)


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    """Between a person's turns there is no pause at all: this is a speed game."""
    step, die, column, new_value = parts(move)
    who = Mention(before.player)
    match step:
        case Step.DEALT:
            return StepDescription(Message("The ice was packed." if after.turn else ""), 0.05)
        case Step.ROLLED:
            text = Message("{who} rolled {values}.", who=who, values=sorted(after.values[CELLS:]))
            seconds = 1.1
            if (forced := forced_column(after)) is not None:
                doubles = "Two {value}s send the third die to column {column}."
                why = Message(doubles, value=repeated_value(after), column=forced + 1)
                text, seconds = Message.joined(text, why), 0.9
            return StepDescription(text, seconds, IcePackCue(kind="rolled"))
        case Step.DROP:
            drop = "{who} dropped a {value} in column {column}."
            if new_value:
                drop = "{who} changed a {value} to a {new} and dropped it in column {column}."
            value, _ = value_and_colour(die)
            text = Message(drop, who=who, value=value, new=new_value, column=column + 1)
            cue = IcePackCue(kind="drop", dice=[after.die_ids[column]])
            return StepDescription(text, 0.9 if after.phase == Phase.MARKING else 0, cue)
        case Step.MARK:
            return tell_mark(before, move)
        case Step.SKIP:
            return StepDescription(Message("{who} marked nothing.", who=who), 0, {"kind": "skip"})
        case _:
            return StepDescription(Message("Time ran out."), 0)


def tell_mark(position: Position, move: int) -> StepDescription:
    player, pattern, cells = position.player, parts(move)[1], marked_cells(move)
    name, points = PATTERN_NAMES[pattern], next_circle(position, player, pattern)
    scored = "{who} scored {points} for {pattern}."
    text = Message(scored, who=Mention(player), points=points, pattern=name)
    if position.bonus and holds_opponents_die(position, cells):
        bonus, rival = "{rival:'s} die was in it, for a bonus of {points}.", Mention(1 - player)
        text = Message.joined(text, Message(bonus, rival=rival, points=position.bonus))
    dice = [position.die_ids[cell] for cell in members_of(cells)]
    cue = IcePackCue(kind="mark", dice=dice, points=points, pattern=pattern)
    return StepDescription(text, 0, cue)


def ending(position: Position) -> Message:
    scores = sorted((score(position, seat) for seat in range(position.players)), reverse=True)
    result = Message(
        "{high}" if len(scores) == 1 else "{high} to {low}", high=scores[0], low=scores[-1]
    )
    who, turns = Mention(position.player), own_turn(position)
    text = Message(ENDINGS[position.ending], who=who, turns=turns, score=result)
    is_missed = position.has_goals and position.ending != Ending.GOAL
    return Message.joined(text, Message("No goal was reached.")) if is_missed else text
