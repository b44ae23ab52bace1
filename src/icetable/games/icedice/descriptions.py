"""IceDice in words: each step, the choice that is due, and the ending."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.messages import Mention, Message
from icetable.games.icedice.notation import COLOUR_FACES, SIZE_NAMES, piece_name
from icetable.games.icedice.rules import (
    COLOURS,
    SIZES_ON_FACE,
    WILD,
    Phase,
    Position,
    Step,
    busts,
    colours_on_counter,
    on_counter,
    solid_trees,
)

SUSPENSE_SECONDS = 0.3  # that a roll takes longer, for each pyramid at risk


class IceDiceCue(TypedDict):
    kind: Literal["rolled", "bust", "claim", "rainbow", "stop"]
    faces: NotRequired[list[int]]  # of the colour die and the size die
    at_risk: NotRequired[list[int]]  # the colours on the Counter as the dice were rolled
    victim: NotRequired[int]  # of a steal
    colours: NotRequired[list[int]]  # of the pyramids that were claimed or kept
    trees: NotRequired[int]  # that were finished


def sizes_rolled(position: Position) -> list[str]:
    return [SIZE_NAMES[size] for size in members_of(SIZES_ON_FACE[position.size_face])]


def prompt(position: Position) -> Message:
    if position.phase == Phase.DECIDING:
        return Message("Roll again, or stop here?")
    colour, sizes = COLOUR_FACES[position.colour_face], sizes_rolled(position)
    if position.colour_face == WILD:
        return Message("Take a {sizes:or} pyramid of a new colour.", sizes=sizes)
    return Message("Take a {sizes:or} {colour} pyramid.", sizes=sizes, colour=colour)


def move_in_words(position: Position, move: int) -> Message:
    step, colour, size, victim = parts(move)
    if step == Step.TAKE:
        return Message("Take the {piece}", piece=piece_name(colour, size))
    if step == Step.STEAL:
        piece, owner = piece_name(colour, size), Mention(victim)
        return Message("Steal the {piece} from {owner}", piece=piece, owner=owner)
    return Message("Stop" if step == Step.STOP else "Roll again")


def counter_colours(position: Position) -> list[int]:
    return [colour for colour in range(COLOURS) if on_counter(position, colour)]


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    match parts(move)[0]:
        case Step.ROLLED:
            return tell_roll(before, after)
        case Step.TAKE | Step.STEAL:
            return tell_claim(before, move, after)
        case Step.STOP:
            return tell_stop(before, after)
        case _:
            return StepDescription(Message(), 0)


def tell_roll(before: Position, after: Position) -> StepDescription:
    who, colour = Mention(before.player), COLOUR_FACES[after.colour_face]
    faces, at_risk = [after.colour_face, after.size_face], counter_colours(before)
    cue, suspense = IceDiceCue(kind="rolled", faces=faces, at_risk=at_risk), len(at_risk)
    if busts(before, after.colour_face):
        bust = (
            "{who} rolled {colour} again. Bust! {lost} {lost:piece|pieces} went back to the Bank."
        )
        text = Message(bust, who=who, colour=colour, lost=colours_on_counter(before))
        return StepDescription(text, 2.5 + SUSPENSE_SECONDS * suspense, cue | {"kind": "bust"})
    sizes = sizes_rolled(after)
    text = Message("{who} rolled {colour}, {sizes:or}.", who=who, colour=colour, sizes=sizes)
    if after.phase == Phase.DECIDING:
        text = Message.joined(text, Message("There was none left to take."))
    return StepDescription(text, 1.2 + SUSPENSE_SECONDS * suspense, cue)


def tell_claim(before: Position, move: int, after: Position) -> StepDescription:
    step, colour, size, victim = parts(move)
    who, piece, owner = Mention(before.player), piece_name(colour, size), Mention(victim)
    text = Message("{who} took the {piece}.", who=who, piece=piece)
    cue = IceDiceCue(kind="claim", colours=[colour])
    if step == Step.STEAL:
        cue["victim"] = victim
        text = Message("{who} stole the {piece} from {owner}.", who=who, piece=piece, owner=owner)
    if colours_on_counter(after) == 0:
        text = Message.joined(text, Message("A rainbow! All five went to the Vault."))
        return StepDescription(text, 2.0, cue | {"kind": "rainbow", "colours": [*range(COLOURS)]})
    return StepDescription(text, 0.9, cue)


def tell_stop(before: Position, after: Position) -> StepDescription:
    kept = [piece_name(c, before.counter[c]) for c in counter_colours(before)]
    stop = "{who} stopped and kept the {kept}." if kept else "{who} stopped and kept nothing."
    text = Message(stop, who=Mention(before.player), kept=kept)
    if trees := solid_trees(after, before.player) - solid_trees(before, before.player):
        finished = "That finished a tree!" if trees == 1 else "That finished {trees} trees!"
        text = Message.joined(text, Message(finished, trees=trees))
    cue = IceDiceCue(kind="stop", colours=counter_colours(before), trees=trees)
    return StepDescription(text, 1.1, cue)


def ending(position: Position) -> Message:
    if not position.winners:
        turns = position.max_turns
        return Message("Nobody had enough trees after {turns:,} {turns:turn|turns}.", turns=turns)
    winners = list(members_of(position.winners))
    who, trees = Mention(winners[0]), solid_trees(position, winners[0])
    if trees < position.trees_to_win:
        empty = "The Bank is empty, and {winners} had the most trees."
        return Message(empty, winners=list(map(Mention, winners)))
    return Message("{who} completed {trees} solid {trees:tree|trees}.", who=who, trees=trees)
