"""How IceDice's steps are written, and why a step is refused."""

from typing import NoReturn

from icetable.compiled.moves import parts
from icetable.core.errors import IllegalMove
from icetable.core.notation import Notation, form, numbers
from icetable.games.icedice.rules import (
    MOST_PLAYERS,
    Phase,
    Position,
    Step,
    on_counter,
    piece_of,
    roll_allows,
)

COLOUR_NAMES = ("red", "blue", "green", "yellow", "black")
SIZE_NAMES = ("small", "medium", "large")
COLOUR_FACES = (*COLOUR_NAMES, "wild")
SIZE_FACES = (*SIZE_NAMES, "small/medium", "small/large", "medium/large")

NOTATION = Notation(
    form(Step.ROLLED, "rolled {} {}", COLOUR_FACES, SIZE_FACES),
    form(Step.TAKE, "take {} {}", COLOUR_NAMES, SIZE_NAMES),
    form(Step.STEAL, "steal {} {} from {}", COLOUR_NAMES, SIZE_NAMES, numbers(MOST_PLAYERS)),
    form(Step.ROLL, "roll"),
    form(Step.STOP, "stop"),
)


def piece_name(colour: int, size: int) -> str:
    return f"{SIZE_NAMES[size]} {COLOUR_NAMES[colour]}"


def judge(position: Position, move: int, legal: list[int]) -> NoReturn:
    step, colour, size, victim = parts(move)
    if position.phase == Phase.ROLLING:
        raise IllegalMove("the dice come next, as in 'rolled red small'")
    if position.phase == Phase.DECIDING:
        raise IllegalMove("the choice now is 'roll' or 'stop'")
    if step not in (Step.TAKE, Step.STEAL):
        raise IllegalMove(f"a piece must be taken first, as in {NOTATION.write(legal[0])!r}")
    raise IllegalMove(why_not_claim(position, step, colour, size, victim))


def why_not_claim(position: Position, step: int, colour: int, size: int, victim: int) -> str:
    piece = piece_name(colour, size)
    if on_counter(position, colour):
        return f"{COLOUR_NAMES[colour]} is already on the Counter"
    if not roll_allows(position, colour, size):
        return (
            f"the dice show {COLOUR_FACES[position.colour_face]} {SIZE_FACES[position.size_face]}"
        )
    if step == Step.TAKE:
        return f"the Bank has no {piece}, so it can only be stolen from another Vault"
    if position.bank[piece_of(colour, size)] > 0:
        return f"the Bank still has a {piece}, so take that one"
    if victim == position.player:
        return "nobody steals from their own Vault"
    if victim >= position.players:
        return f"there are only {position.players} seats"
    return f"seat {victim + 1}'s Vault has no {piece}"
