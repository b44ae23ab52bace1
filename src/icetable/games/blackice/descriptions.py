"""What happened in each step of Black ICE, as one seat saw it."""

from itertools import product
from random import Random
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.words import counted, listed, seat_name
from icetable.games.blackice.notation import COLOUR_NAMES, FACE_NAMES
from icetable.games.blackice.rules import DICE, FACES, WILD, Position, Step, opponent, roll_of
from icetable.games.blackice.view import code_seen


class BlackIceCue(TypedDict):
    kind: Literal["rolled", "peek", "reset"]
    fell: NotRequired[list[str]]  # each die before duplicates turned wild
    lock: NotRequired[int]  # its id
    code: NotRequired[str | None]


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    step, place, _, _ = parts(move)
    player = seat_name(before.player)
    match step:
        case Step.HID:
            is_last = before.turn == 0 and after.turn == 1
            return StepDescription("A secret code went under each lock." if is_last else "", 0.1)
        case Step.ROLLED:
            faces = listed(FACE_NAMES[face].title() for face in after.dice)
            cue = BlackIceCue(kind="rolled", fell=as_fallen(move, before.turn))
            return StepDescription(f"{player} rolled {faces}.", 1.9, cue)
        case Step.PEEK:
            code = code_seen(after, seat, place) if seat == before.player else None
            cue = BlackIceCue(kind="peek", lock=before.lock_names[place], code=code)
            secret = f"Lock {place + 1} hid {code}." if code else ""
            return StepDescription(f"{player} peeked under lock {place + 1}.", 1.7, cue, secret)
        case Step.RESET:
            old = COLOUR_NAMES[before.codes[place]]
            cue = BlackIceCue(kind="reset", lock=before.lock_names[place], code=old)
            text = f"{player} reset lock {place + 1}: {old} came out, and a new code went in."
            return StepDescription(text, 1.9, cue)
        case _:
            return StepDescription(
                f"{player} {deed(before, move, after)}.", 0.5 if step == Step.END else 1.3
            )


def deed(before: Position, move: int, after: Position) -> str:
    step, place, other, _ = parts(move)
    colour = COLOUR_NAMES[after.keys[before.player][place]]
    return {
        Step.SWAP_LOCKS: f"swapped locks {place + 1} and {other + 1}",
        Step.SWAP_KEYS: f"swapped keys {place + 1} and {other + 1}",
        Step.SET: f"set key {place + 1} to {colour}",
        Step.COPY: f"copied {seat_name(opponent(before))}'s {colour} onto key {place + 1}",
        Step.END: "ended the turn",
        Step.GUESS: "opened the locks",
    }[Step(step)]


def as_fallen(roll: int, turn: int) -> list[str]:
    """A step does not say which wilds began as duplicates, so one way is picked by the odds."""
    ways = [faces for faces in product(range(FACES), repeat=DICE) if roll_of(*faces) == roll]
    fallen = list(Random(f"{turn} {roll}").choice(ways))
    kept = [face for face in parts(roll)[1:] if face != WILD]
    for face in kept:
        fallen.remove(face)
    return [FACE_NAMES[face] for face in kept + fallen]


def ending(position: Position) -> str:
    codes = listed(COLOUR_NAMES[code] for code in position.codes[: position.locks])
    if not position.winners:
        turns = counted(position.max_turns, "turn")
        return f"Nobody dared a guess in {turns}. The codes were {codes}."
    if members_of(position.winners) == [position.player]:
        return f"{seat_name(position.player)} cracked the password: {codes}."
    who = seat_name(position.player)
    return f"{who} guessed wrong, and the ICE struck back. The codes were {codes}."
