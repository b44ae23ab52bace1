"""The rules of Snowman Meltdown. `docs/games/snowman.md` has the rulings."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.core.engine import Rules
from icetable.core.jit import rule
from icetable.core.kit import (
    Moves,
    cut_short,
    finish,
    has,
    least_of,
    move_of,
    offer,
    only,
    parts,
    seat_after,
    size_of,
    without_least,
)
from icetable.core.position import CHANCE, Grid, Ints, Position
from icetable.games.snowman.comet import (
    SQUARES,
    SUIT_NAMES,
    SUITS,
    VALUES,
    free_reach,
    paid_reach,
)

MOST_PLAYERS: Final = SUITS
SNOWMEN: Final = len(VALUES)  # for each player: one on each tile of their suit
FULL_HEIGHT: Final = 3
STARTING_COINS: Final = 6
IDLE_LIMIT: Final = 3  # turns without a fight
NONE: Final = -1


class Step(IntEnum):
    TILE = 0  # suit, value
    MOVE = 1  # square, height, destination
    MELT = 2  # square, height
    ATTACK = 3  # suit, height
    HOLDUP = 4  # suit, height
    PAY = 5
    REFUSE = 6
    FIELD = 7  # square
    END = 8


class Phase(IntEnum):
    LAYING = 0
    MOVING = 1
    FIGHTING = 2
    HELD_UP = 3
    SHIELDING = 4


class Table(Position):
    max_turns: int
    phase: Phase
    laid: int  # how many tiles are down
    tile_suits: Annotated[Ints, SQUARES]
    tile_values: Annotated[Ints, SQUARES]
    suits: Annotated[Ints, MOST_PLAYERS]
    coins: Annotated[Ints, MOST_PLAYERS]
    idle: Annotated[Ints, MOST_PLAYERS]
    fields: Annotated[Ints, MOST_PLAYERS]  # the square of each seat's force field, or NONE
    squares: Annotated[Grid, MOST_PLAYERS, SNOWMEN]
    heights: Annotated[Grid, MOST_PLAYERS, SNOWMEN]  # 0 once melted away
    mover: int  # which of the player's snowmen moved last
    victim: int  # which snowman, of the seat to move, is being held up


def set_up(table: Table, suits: tuple[str, ...], max_turns: int) -> None:
    table.max_turns = max_turns
    table.to_move = CHANCE
    table.fields = [NONE] * MOST_PLAYERS
    for seat, suit in enumerate(suits):
        table.suits[seat] = SUIT_NAMES.index(suit)
        table.coins[seat] = STARTING_COINS


@rule
def total_height(table: Table, seat: int) -> int:
    height = 0
    for snowman in range(SNOWMEN):
        height += table.heights[seat][snowman]
    return height


@rule
def seat_of(table: Table, suit: int) -> int:
    for seat in range(table.players):
        if table.suits[seat] == suit:
            return seat
    return NONE


@rule
def snowman_at(table: Table, seat: int, square: int, height: int) -> int:
    """Two snowmen of one height on one square are alike, so the first stands for both."""
    alike = 0  # a set, since an early return would be a branch that no processor can foresee
    for snowman in range(SNOWMEN):
        is_there = table.squares[seat][snowman] == square
        alike |= (is_there & (table.heights[seat][snowman] == height)) << snowman
    return least_of(alike) if alike else NONE


@rule
def occupied_by(table: Table, seat: int) -> int:
    squares = 0
    for snowman in range(SNOWMEN):
        if table.heights[seat][snowman] > 0:
            squares |= only(table.squares[seat][snowman])
    return squares


@rule
def tile_of(suit: int, value: int) -> int:
    return value * SUITS + suit


@rule
def free_destinations(table: Table, square: int) -> int:
    suit = table.tile_suits[square]
    return free_reach(square, suit, table.tile_values[square], suit == table.suits[table.player])


@rule
def paid_destinations(table: Table, square: int) -> int:
    return paid_reach(square, table.tile_suits[square], table.tile_values[square])


@rule
def shielded(table: Table) -> int:
    """The squares under a force field. The player's own came down as their turn began."""
    squares = 0
    for seat in range(table.players):
        if table.fields[seat] != NONE:
            squares |= only(table.fields[seat])
    return squares


@rule
def must_melt(table: Table) -> bool:
    return table.idle[table.player] == IDLE_LIMIT


@rule
def destinations(table: Table, square: int) -> int:
    if must_melt(table):
        return 0
    squares = free_destinations(table, square)
    if table.coins[table.player] > 0:
        squares |= paid_destinations(table, square)
    return squares & ~shielded(table)


@rule
def battleground(table: Table) -> int:
    return table.squares[table.player][table.mover]


def legal(table: Table, moves: Moves) -> None:
    match table.phase:
        case Phase.LAYING:
            offer_tiles(table, moves)
        case Phase.MOVING:
            offer_moves(table, moves)
        case Phase.FIGHTING:
            offer_fights(table, moves)
        case Phase.HELD_UP:
            offer(moves, move_of(Step.PAY))
            offer(moves, move_of(Step.REFUSE))
        case Phase.SHIELDING:
            offer_fields(table, moves)


@rule
def offer_tiles(table: Table, moves: Moves) -> None:
    laid = 0
    for square in range(table.laid):
        laid |= only(tile_of(table.tile_suits[square], table.tile_values[square]))
    for suit in range(SUITS):
        for value in VALUES:
            if not has(laid, tile_of(suit, value)):
                offer(moves, move_of(Step.TILE, suit, value))


@rule
def offer_moves(table: Table, moves: Moves) -> None:
    for snowman in range(SNOWMEN):
        square, height = table.squares[table.player][snowman], table.heights[table.player][snowman]
        if height > 0 and snowman_at(table, table.player, square, height) == snowman:
            reach = destinations(table, square)
            while reach:
                offer(moves, move_of(Step.MOVE, square, height, least_of(reach)))
                reach = without_least(reach)
            offer(moves, move_of(Step.MELT, square, height))


@rule
def offer_fights(table: Table, moves: Moves) -> None:
    for seat in range(table.players):
        for height in range(1, FULL_HEIGHT + 1):
            if (
                seat != table.player
                and snowman_at(table, seat, battleground(table), height) != NONE
            ):
                offer(moves, move_of(Step.ATTACK, table.suits[seat], height))
                offer(moves, move_of(Step.HOLDUP, table.suits[seat], height))


@rule
def offer_fields(table: Table, moves: Moves) -> None:
    held = occupied_by(table, table.player)
    while held:
        offer(moves, move_of(Step.FIELD, least_of(held)))
        held = without_least(held)
    offer(moves, move_of(Step.END))


def apply(table: Table, move: int) -> None:
    step, first, second, third = parts(move)
    match step:
        case Step.TILE:
            lay_tile(table, first, second)
        case Step.MOVE:
            walk(table, first, second, third)
        case Step.MELT:
            melt_own(table, first, second)
        case Step.ATTACK | Step.HOLDUP:
            fight(table, seat_of(table, first), second, step == Step.HOLDUP)
        case Step.PAY:
            table.coins[table.to_move] -= 1
            table.coins[table.player] += 1
        case Step.REFUSE:
            table.heights[table.to_move][table.victim] -= 1
        case Step.FIELD:
            table.coins[table.player] -= 1
            table.fields[table.player] = first
    go_on(table, step)


@rule
def lay_tile(table: Table, suit: int, value: int) -> None:
    square = table.laid
    table.tile_suits[square], table.tile_values[square] = suit, value
    table.laid += 1
    seat = seat_of(table, suit)
    if seat != NONE:
        snowman = total_height(table, seat) // FULL_HEIGHT
        table.squares[seat][snowman], table.heights[seat][snowman] = square, FULL_HEIGHT


@rule
def walk(table: Table, square: int, height: int, destination: int) -> None:
    player = table.player
    if not has(free_destinations(table, square), destination):
        table.coins[player] -= 1
    table.mover = snowman_at(table, player, square, height)
    table.squares[player][table.mover] = destination
    table.idle[player] += 1
    for seat in range(table.players):
        if seat != player and has(occupied_by(table, seat), destination):
            table.idle[player] = 0
            table.phase = Phase.FIGHTING


@rule
def melt_own(table: Table, square: int, height: int) -> None:
    table.heights[table.player][snowman_at(table, table.player, square, height)] -= 1
    table.idle[table.player] = 0 if must_melt(table) else table.idle[table.player] + 1


@rule
def fight(table: Table, seat: int, height: int, is_holdup: bool) -> None:
    table.victim = snowman_at(table, seat, battleground(table), height)
    if is_holdup and table.coins[seat] > 0:
        table.phase, table.to_move = Phase.HELD_UP, seat
    else:
        table.heights[seat][table.victim] -= 1


@rule
def go_on(table: Table, step: int) -> None:
    """Find what follows a step: more of the same part of the turn, a force field, or a new turn."""
    if step == Step.TILE:
        if table.laid == SQUARES:
            start_turn(table, 0)
    elif not awaits_answer(table, step):
        left = survivors(table)
        may_shield = table.coins[table.player] > 0 and has(left, table.player)
        if size_of(left) == 1:
            finish(table, left)
        elif may_shield and table.phase != Phase.SHIELDING:
            table.phase, table.to_move = Phase.SHIELDING, table.player
        else:
            end_turn(table, left)


@rule
def awaits_answer(table: Table, step: int) -> bool:
    if step == Step.MOVE:
        return table.phase == Phase.FIGHTING
    return step == Step.HOLDUP and table.phase == Phase.HELD_UP


@rule
def survivors(table: Table) -> int:
    seats = 0
    for seat in range(table.players):
        if total_height(table, seat) > 0:
            seats |= only(seat)
    return seats


@rule
def end_turn(table: Table, left: int) -> None:
    if table.turn == table.max_turns:
        cut_short(table)
        return
    seat = seat_after(table, table.player)
    while not has(left, seat):
        seat = seat_after(table, seat)
    start_turn(table, seat)


@rule
def start_turn(table: Table, seat: int) -> None:
    table.turn += 1
    table.player = table.to_move = seat
    table.fields[seat] = NONE
    table.phase = Phase.MOVING


RULES = Rules(
    Table,
    most_moves=SNOWMEN * (SQUARES + 1),
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=total_height,
    encoding="icetable.games.snowman.encoding:ENCODING",
)
