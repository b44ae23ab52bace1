"""IceDice as players see it. Nothing in this game is secret."""

from typing import Literal

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.compiled.position import Grid, Ints
from icetable.core.game import StepDescription
from icetable.core.text.words import counted, listed, seat_name
from icetable.games.icedice.notation import (
    COLOUR_FACES,
    NOTATION,
    SIZE_FACES,
    piece_name,
)
from icetable.games.icedice.rules import (
    COLOURS,
    EMPTY,
    FACES,
    SIZES,
    WILD,
    Phase,
    Position,
    Step,
    busts,
    colours_on_counter,
    on_counter,
    solid_trees,
)


class IceDiceClaim(TypedDict):
    move: str
    colour: int
    size: int
    victim: int | None


class IceDiceBoard(TypedDict):
    """Colours, sizes and faces are numbered as in the notation. Counts go by colour, then size."""

    player: int
    bank: list[list[int]]
    vaults: list[list[list[int]]]
    counter: list[int | None]
    colour_face: int | None
    size_face: int | None
    trees: list[int]
    trees_to_win: int
    bust_chance: float
    claims: list[IceDiceClaim]
    may_roll_or_stop: bool


class IceDiceCue(TypedDict):
    kind: Literal["rolled", "bust", "claim", "rainbow", "stop"]


def board(position: Position, seat: int | None, moves: list[int]) -> IceDiceBoard:
    seats = range(position.players)
    return IceDiceBoard(
        player=position.player,
        bank=by_colour(position.bank),
        vaults=[by_colour(position.vaults[owner]) for owner in seats],
        counter=[unless_empty(size) for size in position.counter],
        colour_face=unless_empty(position.colour_face),
        size_face=unless_empty(position.size_face),
        trees=[solid_trees(position, owner) for owner in seats],
        trees_to_win=position.trees_to_win,
        bust_chance=colours_on_counter(position) / FACES,
        claims=[claim(move) for move in moves if position.phase == Phase.TAKING],
        may_roll_or_stop=bool(moves) and position.phase == Phase.DECIDING,
    )


def by_colour(counts: Ints) -> Grid:
    return [counts[colour * SIZES : (colour + 1) * SIZES] for colour in range(COLOURS)]


def unless_empty(number: int) -> int | None:
    return None if number == EMPTY else number


def claim(move: int) -> IceDiceClaim:
    step, colour, size, victim = parts(move)
    return IceDiceClaim(
        move=NOTATION.write(move),
        colour=colour,
        size=size,
        victim=victim if step == Step.STEAL else None,
    )


def prompt(position: Position) -> str:
    if position.phase == Phase.DECIDING:
        return "Roll again, or stop here?"
    sizes = SIZE_FACES[position.size_face].replace("/", " or ")
    if position.colour_face == WILD:
        return f"Take a {sizes} pyramid of a new colour."
    return f"Take a {sizes} {COLOUR_FACES[position.colour_face]} pyramid."


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    step, colour, size, victim = parts(move)
    player = seat_name(before.player)
    if step == Step.ROLLED:
        return tell_roll(before, after)
    if step == Step.ROLL:
        return StepDescription("", 0)
    if step == Step.STOP:
        return tell_stop(before, after)
    text = f"{player} took the {piece_name(colour, size)}."
    if step == Step.STEAL:
        text = f"{player} stole the {piece_name(colour, size)} from {seat_name(victim)}."
    if colours_on_counter(after) == 0:
        text += " A rainbow! All five went to the Vault."
        return StepDescription(text, 2.0, IceDiceCue(kind="rainbow"))
    return StepDescription(text, 0.9, IceDiceCue(kind="claim"))


def tell_roll(before: Position, after: Position) -> StepDescription:
    colour = COLOUR_FACES[after.colour_face]
    player = seat_name(before.player)
    if busts(before, after.colour_face):
        lost = counted(colours_on_counter(before), "piece")
        text = f"{player} rolled {colour} again. Bust! {lost} went back to the Bank."
        return StepDescription(text, 2.4, IceDiceCue(kind="bust"))
    text = f"{player} rolled {colour}, {SIZE_FACES[after.size_face].replace('/', ' or ')}."
    if after.phase == Phase.DECIDING:
        text += " There was none left to take."
    return StepDescription(text, 1.1, IceDiceCue(kind="rolled"))


def tell_stop(before: Position, after: Position) -> StepDescription:
    kept = [piece_name(c, before.counter[c]) for c in range(COLOURS) if on_counter(before, c)]
    text = f"{seat_name(before.player)} stopped and kept "
    text += f"the {listed(kept)}." if kept else "nothing."
    grown = solid_trees(after, before.player) - solid_trees(before, before.player)
    if grown:
        text += f" That finished {'a tree' if grown == 1 else counted(grown, 'tree')}!"
    return StepDescription(text, 1.1, IceDiceCue(kind="stop"))


def ending(position: Position) -> str:
    if not position.winners:
        return f"Nobody had enough trees after {counted(position.max_turns, 'turn')}."
    (winner,) = members_of(position.winners)
    return f"{seat_name(winner)} completed {counted(solid_trees(position, winner), 'solid tree')}."
