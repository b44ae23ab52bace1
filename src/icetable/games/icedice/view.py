"""IceDice as players see it. Nothing in this game is secret."""

from typing_extensions import TypedDict

from icetable.compiled.moves import parts
from icetable.compiled.position import Grid, Ints
from icetable.games.icedice.notation import NOTATION
from icetable.games.icedice.rules import (
    COLOURS,
    EMPTY,
    FACES,
    SIZES,
    Phase,
    Position,
    Step,
    colours_on_counter,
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
