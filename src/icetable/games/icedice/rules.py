"""The rules of IceDice. `docs/games/icedice.md` has the rulings."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.core.engine import Rules
from icetable.core.jit import rule
from icetable.core.kit import Moves, cut_short, finish, has, move_of, offer, only, parts, seat_after
from icetable.core.position import CHANCE, Grid, Ints, Position
from icetable.core.stream import Stream, below

MOST_PLAYERS: Final = 4
MOST_TREES: Final = 3  # that a game can be played to
COLOURS: Final = 5
SIZES: Final = 3
FACES: Final = 6

WILD: Final = COLOURS  # the colour die's sixth face
SMALL, MEDIUM, LARGE = range(SIZES)
EMPTY: Final = -1
SIZES_ON_FACE: Final = (
    only(SMALL),
    only(MEDIUM),
    only(LARGE),
    only(SMALL) | only(MEDIUM),
    only(SMALL) | only(LARGE),
    only(MEDIUM) | only(LARGE),
)


class Step(IntEnum):
    ROLLED = 0  # colour face, size face
    TAKE = 1  # colour, size
    STEAL = 2  # colour, size, victim
    ROLL = 3
    STOP = 4


class Phase(IntEnum):
    ROLLING = 0
    TAKING = 1
    DECIDING = 2


class Table(Position):
    trees_to_win: int
    max_turns: int
    phase: Phase
    colour_face: int
    size_face: int
    counter: Annotated[Ints, COLOURS]  # the size of each colour's piece, or EMPTY
    bank: Annotated[Ints, COLOURS * SIZES]  # how many of each piece
    vaults: Annotated[Grid, MOST_PLAYERS, COLOURS * SIZES]


def set_up(table: Table, trees: int, max_turns: int) -> None:
    table.trees_to_win, table.max_turns = trees, max_turns
    table.colour_face = table.size_face = EMPTY
    table.counter = [EMPTY] * COLOURS
    table.bank = [table.players] * (COLOURS * SIZES)
    table.turn = 1
    roll_next(table)


@rule
def piece_of(colour: int, size: int) -> int:
    return colour * SIZES + size


@rule
def on_counter(table: Table, colour: int) -> bool:
    return table.counter[colour] != EMPTY


@rule
def colours_on_counter(table: Table) -> int:
    count = 0
    for colour in range(COLOURS):
        count += on_counter(table, colour)
    return count


@rule
def busts(table: Table, colour_face: int) -> bool:
    return colour_face != WILD and on_counter(table, colour_face)


@rule
def roll_allows(table: Table, colour: int, size: int) -> bool:
    if table.colour_face not in (colour, WILD) or on_counter(table, colour):
        return False
    return has(SIZES_ON_FACE[table.size_face], size)


@rule
def can_steal(table: Table, piece: int, victim: int) -> bool:
    return table.bank[piece] == 0 and victim != table.player and table.vaults[victim][piece] > 0


@rule
def anything_to_take(table: Table) -> bool:
    """False when the player's own Vault holds every copy of all that the roll allows."""
    for colour in range(COLOURS):
        for size in range(SIZES):
            owned = table.vaults[table.player][piece_of(colour, size)]
            if roll_allows(table, colour, size) and owned < table.players:
                return True
    return False


@rule
def solid_trees(table: Table, seat: int) -> int:
    vault = table.vaults[seat]
    trees = 0
    for colour in range(COLOURS):
        small = piece_of(colour, SMALL)
        trees += min(vault[small], vault[small + MEDIUM], vault[small + LARGE])
    return trees


def legal(table: Table, moves: Moves) -> None:
    if table.phase == Phase.ROLLING:
        for colour_face in range(FACES):
            for size_face in range(FACES):
                offer(moves, move_of(Step.ROLLED, colour_face, size_face))
    elif table.phase == Phase.TAKING:
        for colour in range(COLOURS):
            for size in range(SIZES):
                if roll_allows(table, colour, size):
                    offer_piece(table, moves, colour, size)
    else:
        offer(moves, move_of(Step.ROLL))
        offer(moves, move_of(Step.STOP))


@rule
def offer_piece(table: Table, moves: Moves, colour: int, size: int) -> None:
    piece = piece_of(colour, size)
    if table.bank[piece] > 0:
        offer(moves, move_of(Step.TAKE, colour, size))
    for victim in range(table.players):
        if can_steal(table, piece, victim):
            offer(moves, move_of(Step.STEAL, colour, size, victim))


def sample(table: Table, stream: Stream) -> int:
    return move_of(Step.ROLLED, below(stream, FACES), below(stream, FACES))


def apply(table: Table, move: int) -> None:
    step, colour, size, victim = parts(move)
    match step:
        case Step.ROLLED:
            show_dice(table, colour, size)
        case Step.TAKE:
            claim(table, table.bank, colour, size)
        case Step.STEAL:
            claim(table, table.vaults[victim], colour, size)
        case Step.ROLL:
            roll_next(table)
        case Step.STOP:
            if not keep_counter(table):
                end_turn(table)


@rule
def show_dice(table: Table, colour_face: int, size_face: int) -> None:
    table.colour_face, table.size_face = colour_face, size_face
    if busts(table, colour_face):
        clear_counter(table, table.bank)
        end_turn(table)
    else:
        table.to_move = table.player
        table.phase = Phase.TAKING if anything_to_take(table) else Phase.DECIDING


@rule
def claim(table: Table, source: Ints, colour: int, size: int) -> None:
    source[piece_of(colour, size)] -= 1
    table.counter[colour] = size
    table.phase = Phase.DECIDING
    is_rainbow = colours_on_counter(table) == COLOURS
    if is_rainbow and not keep_counter(table):
        roll_next(table)


@rule
def keep_counter(table: Table) -> bool:
    """Move the Counter to the player's Vault, and say whether that wins."""
    clear_counter(table, table.vaults[table.player])
    wins = solid_trees(table, table.player) >= table.trees_to_win
    if wins:
        finish(table, only(table.player))
    return wins


@rule
def clear_counter(table: Table, destination: Ints) -> None:
    for colour in range(COLOURS):
        if on_counter(table, colour):
            destination[piece_of(colour, table.counter[colour])] += 1
            table.counter[colour] = EMPTY


@rule
def end_turn(table: Table) -> None:
    if table.turn == table.max_turns:
        cut_short(table)
    else:
        table.turn += 1
        table.player = seat_after(table, table.player)
        roll_next(table)


@rule
def roll_next(table: Table) -> None:
    table.phase = Phase.ROLLING
    table.to_move = CHANCE


RULES = Rules(
    Table,
    most_moves=FACES * FACES,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=solid_trees,
    sample=sample,
    encoding="icetable.games.icedice.encoding:ENCODING",
)
