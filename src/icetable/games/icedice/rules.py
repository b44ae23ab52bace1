"""The rules of IceDice. `docs/games/icedice.md` has the rulings."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.compiled.bitset import has, least_of, only, only_if, without_least
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.compiled.position import CHANCE, OVER, Grid, Ints
from icetable.compiled.position import Position as BasePosition
from icetable.compiled.rng import Stream, below
from icetable.compiled.turns import cut_short, finish, seat_after
from icetable.core.rules.compiled_rules import Rules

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


class Position(BasePosition):
    trees_to_win: int
    max_turns: int
    stealing: bool
    bank_first: bool
    different_trees: bool
    rainbow_rolls_on: bool
    phase: Phase
    colour_face: int
    size_face: int
    counter: Annotated[Ints, COLOURS]  # the size of each colour's piece, or EMPTY
    bank: Annotated[Ints, COLOURS * SIZES]  # how many of each piece
    vaults: Annotated[Grid, MOST_PLAYERS, COLOURS * SIZES]


def set_up(position: Position, trees: int, max_turns: int, **house_rules: bool) -> None:
    position.trees_to_win, position.max_turns = trees, max_turns
    vars(position).update(house_rules)
    position.colour_face = position.size_face = EMPTY
    position.counter = [EMPTY] * COLOURS
    position.bank = [position.players] * (COLOURS * SIZES)
    position.turn = 1
    roll_next(position)


@rule
def piece_of(colour: int, size: int) -> int:
    return colour * SIZES + size


@rule
def on_counter(position: Position, colour: int) -> bool:
    return position.counter[colour] != EMPTY


@rule
def colours_on_counter(position: Position) -> int:
    count = 0
    for colour in range(COLOURS):
        count += on_counter(position, colour)
    return count


@rule
def busts(position: Position, colour_face: int) -> bool:
    return colour_face != WILD and on_counter(position, colour_face)


@rule
def allowed_pieces(position: Position) -> int:
    """The set of those that the roll allows."""
    pieces = 0
    for colour in range(COLOURS):
        is_shown = (position.colour_face == colour) | (position.colour_face == WILD)
        is_allowed = is_shown & (not on_counter(position, colour))
        pieces |= SIZES_ON_FACE[position.size_face] * is_allowed << piece_of(colour, SMALL)
    return pieces


@rule
def roll_allows(position: Position, colour: int, size: int) -> bool:
    return has(allowed_pieces(position), piece_of(colour, size))


@rule
def can_steal(position: Position, piece: int, victim: int) -> bool:
    """Of a piece that the Bank has run out of."""
    has_it = (victim != position.player) & (position.vaults[victim][piece] > 0)
    return has_it & bool(position.stealing)


@rule
def can_get(position: Position, piece: int) -> bool:
    if position.bank[piece] > 0:
        return True
    victims = 0
    for victim in range(position.players):
        victims += can_steal(position, piece, victim)
    return victims > 0


@rule
def pieces_in_bank(position: Position) -> int:
    pieces = 0
    for piece in range(COLOURS * SIZES):
        pieces |= only_if(piece, position.bank[piece] > 0)
    return pieces


@rule
def anything_to_take(position: Position) -> bool:
    pieces = allowed_pieces(position)
    while pieces and not can_get(position, least_of(pieces)):
        pieces = without_least(pieces)
    return pieces != 0


@rule
def solid_trees(position: Position, seat: int) -> int:
    vault = position.vaults[seat]
    trees, most = 0, 1 if position.different_trees else MOST_PLAYERS
    for colour in range(COLOURS):
        small = piece_of(colour, SMALL)
        trees += min(vault[small], vault[small + MEDIUM], vault[small + LARGE], most)
    return trees


def legal(position: Position, moves: Moves) -> None:
    if position.phase == Phase.ROLLING:
        for colour_face in range(FACES):
            for size_face in range(FACES):
                offer(moves, move_of(Step.ROLLED, colour_face, size_face))
    elif position.phase == Phase.TAKING:
        pieces = allowed_pieces(position)
        if position.bank_first and pieces & pieces_in_bank(position):
            pieces &= pieces_in_bank(position)
        while pieces:
            offer_piece(position, moves, least_of(pieces))
            pieces = without_least(pieces)
    else:
        offer(moves, move_of(Step.ROLL))
        offer(moves, move_of(Step.STOP))


@rule
def offer_piece(position: Position, moves: Moves, piece: int) -> None:
    colour, size = piece // SIZES, piece % SIZES
    if position.bank[piece] > 0:
        offer(moves, move_of(Step.TAKE, colour, size))
    else:
        for victim in range(position.players):
            steal = move_of(Step.STEAL, colour, size, victim)
            offer(moves, steal, when=can_steal(position, piece, victim))


def sample(position: Position, rng: Stream) -> int:
    return move_of(Step.ROLLED, below(rng, FACES), below(rng, FACES))


def apply(position: Position, move: int) -> None:
    step, colour, size, victim = parts(move)
    match step:
        case Step.ROLLED:
            show_dice(position, colour, size)
        case Step.TAKE:
            claim(position, position.bank, colour, size)
        case Step.STEAL:
            claim(position, position.vaults[victim], colour, size)
        case Step.ROLL:
            roll_next(position)
        case Step.STOP:
            if not keep_counter(position):
                end_turn(position)


@rule
def show_dice(position: Position, colour_face: int, size_face: int) -> None:
    position.colour_face, position.size_face = colour_face, size_face
    if busts(position, colour_face):
        clear_counter(position, position.bank)
        end_turn(position)
    else:
        position.to_move = position.player
        position.phase = Phase.TAKING if anything_to_take(position) else Phase.DECIDING


@rule
def claim(position: Position, source: Ints, colour: int, size: int) -> None:
    source[piece_of(colour, size)] -= 1
    position.counter[colour] = size
    position.phase = Phase.DECIDING
    is_rainbow = colours_on_counter(position) == COLOURS
    if is_rainbow and not keep_counter(position):
        if position.rainbow_rolls_on:
            roll_next(position)
        else:
            end_turn(position)


@rule
def keep_counter(position: Position) -> bool:
    """Move the Counter to the player's Vault, and say whether that ends the game."""
    clear_counter(position, position.vaults[position.player])
    if solid_trees(position, position.player) >= position.trees_to_win:
        finish(position, only(position.player))
    elif not position.stealing and not pieces_in_bank(position):
        finish(position, with_most_trees(position))
    return position.to_move == OVER


@rule
def with_most_trees(position: Position) -> int:
    seats = most = 0
    for seat in range(position.players):
        trees = solid_trees(position, seat)
        seats = (seats if trees <= most else 0) | only_if(seat, trees >= most)
        most = max(most, trees)
    return seats


@rule
def clear_counter(position: Position, destination: Ints) -> None:
    for colour in range(COLOURS):
        size = max(position.counter[colour], SMALL)  # an empty place adds nothing
        destination[piece_of(colour, size)] += on_counter(position, colour)
        position.counter[colour] = EMPTY


@rule
def end_turn(position: Position) -> None:
    if position.turn == position.max_turns:
        cut_short(position)
    else:
        position.turn += 1
        position.player = seat_after(position, position.player)
        roll_next(position)


@rule
def roll_next(position: Position) -> None:
    position.phase = Phase.ROLLING
    position.to_move = CHANCE


RULES = Rules(
    Position,
    most_moves=FACES * FACES,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=solid_trees,
    sample=sample,
    encoding="icetable.games.icedice.encoding:ENCODING",
)
