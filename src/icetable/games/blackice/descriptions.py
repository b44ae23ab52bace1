"""Black ICE in words: each step as one seat saw it, the choice that is due, and the ending."""

from itertools import product
from random import Random
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import all_below, has
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.messages import Mention, Message
from icetable.games.blackice.notation import COLOUR_NAMES, FACE_NAMES
from icetable.games.blackice.rules import (
    DICE,
    FACE_OF_ACTION,
    FACES,
    WILD,
    Position,
    Step,
    opponent,
    roll_of,
)
from icetable.games.blackice.view import code_seen


class BlackIceCue(TypedDict):
    kind: Literal["rolled", "peek", "reset", "swap", "cap", "guess"]
    fell: NotRequired[list[str]]  # each die before duplicates turned wild
    lock: NotRequired[int]  # its id
    code: NotRequired[str | None]
    codes: NotRequired[list[str]]  # all of them, once the locks are opened
    # The places that the step changed or looked at.
    locks: NotRequired[list[int]]
    keys: NotRequired[list[int]]


PLAIN_STEPS = {
    Step.SWAP_LOCKS: "{who} swapped locks {place} and {other}.",
    Step.SWAP_KEYS: "{who} swapped keys {place} and {other}.",
    Step.SET: "{who} set key {place} to {colour}.",
    Step.COPY: "{who} copied {rival:'s} {colour} onto key {place}.",
}
ORDERS = {
    Step.PEEK: "Peek under lock {place}",
    Step.RESET: "Reset lock {place}",
    Step.SWAP_LOCKS: "Swap locks {place} and {other}",
    Step.SWAP_KEYS: "Swap keys {place} and {other}",
    Step.SET: "Set key {place} to {colour}",
    Step.COPY: "Copy onto key {place}",
    Step.END: "End the turn",
    Step.GUESS: "Open the locks",
}


def prompt(position: Position) -> Message:
    if position.spent == all_below(DICE):
        return Message("Open the locks, or end the turn.")
    return Message("Pick a die, then where to use it.")


def move_in_words(position: Position, move: int) -> Message:
    step, place, detail, payer = parts(move)
    colour = COLOUR_NAMES[detail] if step == Step.SET else ""
    order = Message(ORDERS[Step(step)], place=place + 1, other=detail + 1, colour=colour)
    if step in (Step.END, Step.GUESS) or payer == FACE_OF_ACTION[step]:
        return order
    paid = "{order}, with the Wild" if payer == WILD else "{order}, with the {die} that is wild now"
    return Message(paid, order=order, die=FACE_NAMES[payer].title())


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    step, place, other, _ = parts(move)
    who = Mention(before.player)
    match step:
        case Step.HID:
            is_last = before.turn == 0 and after.turn == 1
            text = Message("A secret code went under each lock." if is_last else "")
            return StepDescription(text, 0.1)
        case Step.ROLLED:
            faces = [FACE_NAMES[face].title() for face in after.dice]
            cue = BlackIceCue(kind="rolled", fell=as_fallen(move, before.turn))
            return StepDescription(Message("{who} rolled {faces}.", who=who, faces=faces), 1.9, cue)
        case Step.PEEK:
            code = code_seen(after, seat, place) if seat == before.player else None
            cue = BlackIceCue(kind="peek", lock=before.lock_ids[place], code=code, locks=[place])
            text = Message("{who} peeked under lock {lock}.", who=who, lock=place + 1)
            secret = Message("Lock {lock} hid {code}.", lock=place + 1, code=code)
            return StepDescription(text, 1.7, cue, secret if code else Message())
        case Step.RESET:
            old = COLOUR_NAMES[before.codes[place]]
            cue = BlackIceCue(kind="reset", lock=before.lock_ids[place], code=old, locks=[place])
            reset = "{who} reset lock {lock}: {old} came out, and a new code went in."
            return StepDescription(Message(reset, who=who, lock=place + 1, old=old), 1.9, cue)
        case Step.GUESS:
            cue = BlackIceCue(kind="guess", codes=codes_of(before))
            return StepDescription(Message("{who} opened the locks.", who=who), 1.3, cue)
        case Step.END:
            return StepDescription(Message("{who} ended the turn.", who=who), 0.5)
        case _:
            text = Message(
                PLAIN_STEPS[Step(step)],
                who=who,
                rival=Mention(opponent(before)),
                place=place + 1,
                other=other + 1,
                colour=COLOUR_NAMES[after.keys[before.player][place]],
            )
            return StepDescription(text, 1.3, plain_cue(step, place, other))


def plain_cue(step: int, place: int, other: int) -> BlackIceCue:
    if step == Step.SWAP_LOCKS:
        return BlackIceCue(kind="swap", locks=[place, other])
    if step == Step.SWAP_KEYS:
        return BlackIceCue(kind="swap", keys=[place, other])
    return BlackIceCue(kind="cap", keys=[place])


def codes_of(position: Position) -> list[str]:
    return [COLOUR_NAMES[code] for code in position.codes[: position.locks]]


def as_fallen(roll: int, turn: int) -> list[str]:
    """A step does not say which wilds began as duplicates, so one way is picked by the odds."""
    ways = [faces for faces in product(range(FACES), repeat=DICE) if roll_of(*faces) == roll]
    fallen = list(Random(f"{turn} {roll}").choice(ways))
    kept = [face for face in parts(roll)[1:] if face != WILD]
    for face in kept:
        fallen.remove(face)
    return [FACE_NAMES[face] for face in kept + fallen]


def ending(position: Position) -> Message:
    if not position.winners:
        template = "Nobody dared a guess in {turns:,} {turns:turn|turns}. The codes were {codes}."
    elif has(position.winners, position.player):
        template = "{who} cracked the password: {codes}."
    else:
        template = "{who} guessed wrong, and the ICE struck back. The codes were {codes}."
    codes = codes_of(position)
    return Message(template, who=Mention(position.player), turns=position.max_turns, codes=codes)
