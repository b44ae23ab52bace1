"""How Black ICE's steps are written, their shorthands, and why a step is refused.

A refusal of a player's move rests on public facts alone.
"""

from collections.abc import Iterator
from itertools import product

from icetable.compiled.moves import move_of, parts
from icetable.core.errors import AmbiguousMove, IllegalMove
from icetable.core.notation import Notation, Words, form, numbers
from icetable.core.text.messages import Mention, Message
from icetable.games.blackice.rules import (
    COPIES,
    DICE,
    FACE_OF_ACTION,
    FACES,
    MOST_LOCKS,
    NONE,
    WILD,
    Phase,
    Position,
    Step,
    can_cap,
    can_peek,
    is_null,
    opponent,
    roll_of,
    unspent_die,
)

COLOUR_NAMES = ("red", "yellow", "green", "blue", "orange", "purple", "cyan", "pink")
FACE_NAMES = ("peek", "swap", "set", "reset", "copy", "wild")
PLACES = numbers(MOST_LOCKS)
UNUSED = [""]


def action(step: Step, pattern: str, detail: Words = UNUSED) -> Iterator[tuple[int, str]]:
    own = FACE_OF_ACTION[step]
    payers = ["" if face == own else f" with {name}" for face, name in enumerate(FACE_NAMES)]
    return form(step, pattern + "{2}", PLACES, detail, payers)


def rolls() -> list[tuple[int, str]]:
    """Every way that the dice can fall. The one that needs no tidying is the one written."""
    fallen = [(roll_of(*faces), faces) for faces in product(range(FACES), repeat=DICE)]
    fallen.sort(key=lambda roll: parts(roll[0])[1:] != roll[1])
    return [(move, " ".join(["rolled", *(FACE_NAMES[f] for f in faces)])) for move, faces in fallen]


NOTATION = Notation(
    form(Step.HID, "hid {}", COLOUR_NAMES),
    rolls(),
    action(Step.PEEK, "peek {0}"),
    action(Step.SWAP_LOCKS, "swap locks {0} {1}", PLACES),
    action(Step.SWAP_KEYS, "swap keys {0} {1}", PLACES),
    action(Step.SET, "set {0} {1}", COLOUR_NAMES),
    action(Step.RESET, "reset {0}"),
    action(Step.COPY, "copy {0}"),
    form(Step.END, "end"),
    form(Step.GUESS, "guess"),
)


def judge(position: Position, move: int, legal: list[int]) -> int:
    step, place, detail, payer = parts(move)
    if reason := why_not_now(position, step):
        raise IllegalMove(reason)
    ways = [way for face in range(FACES) if (way := move_of(step, place, detail, face)) in legal]
    names_no_die = payer == FACE_OF_ACTION[step]
    if names_no_die and len(ways) == 1:
        return ways[0]
    if names_no_die and ways:
        dice = [f"'with {FACE_NAMES[parts(way)[3]]}'" for way in ways]
        raise AmbiguousMove(Message("more than one die can pay, so add {dice:or}", dice=dice))
    if names_no_die and not any_die_pays(position, payer):
        raise IllegalMove(why_not_pay(position, step, payer))
    reason = why_not_action(position, step, place, detail)
    raise IllegalMove(reason or why_not_pay(position, step, payer))


def why_not_now(position: Position, step: int) -> Message | None:
    if position.phase == Phase.HIDING:
        return Message("the bag has no such code" if step == Step.HID else "a 'hid' comes next")
    if position.phase == Phase.ROLLING:
        return Message("the dice come next, as in 'rolled peek set wild'")
    if step in (Step.HID, Step.ROLLED):
        return Message("it is {who:'s} move", who=Mention(position.player))
    return Message("a guess needs a cap on every key") if step == Step.GUESS else None


def any_die_pays(position: Position, action: int) -> bool:
    left = (face for face in range(FACES) if unspent_die(position, face) != NONE)
    return any(face in (action, WILD) or is_null(position, face) for face in left)


def why_not_action(position: Position, step: int, place: int, detail: int) -> Message | None:
    is_swap = step in (Step.SWAP_LOCKS, Step.SWAP_KEYS)
    if place >= position.locks or (is_swap and detail >= position.locks):
        return Message("there are only {locks} locks and keys", locks=position.locks)
    if is_swap and place >= detail:
        return Message("a swap names two different places, the lower number first")
    if step == Step.PEEK and not can_peek(position, place):
        return Message("this table allows no second look at a code")
    keys = position.keys[position.player]
    if step == Step.SWAP_KEYS and keys[place] == keys[detail]:
        return Message("those keys are alike, so the swap would change nothing")
    if step == Step.SET:
        return why_not_cap(position, place, detail)
    if step == Step.COPY:
        return why_not_cap(position, place, position.keys[opponent(position)][place])
    return None


def why_not_cap(position: Position, key: int, colour: int) -> Message | None:
    if colour == NONE:
        owner = Mention(opponent(position))
        return Message("there is no cap on {owner:'s} key {key}", owner=owner, key=key + 1)
    if colour >= position.colours:
        return Message("this game's colours are {names}", names=COLOUR_NAMES[: position.colours])
    name = COLOUR_NAMES[colour]
    if colour == position.keys[position.player][key]:
        return Message("key {key} is {colour} already", key=key + 1, colour=name)
    if not can_cap(position, key, colour):
        return Message("all {caps} {colour} keycaps are in use", caps=COPIES, colour=name)
    return None


def why_not_pay(position: Position, step: int, payer: int) -> Message:
    face = FACE_NAMES[payer]
    if payer == FACE_OF_ACTION[step]:
        return Message("no die that is left can pay for a {face}", face=face)
    if unspent_die(position, payer) == NONE:
        return Message("no {face} die is left", face=face)
    return Message("the {face} die is not null, so it pays only for a {face}", face=face)
