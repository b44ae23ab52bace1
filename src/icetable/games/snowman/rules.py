"""The rules of Snowman Meltdown. `docs/games/snowman.md` has the rulings."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.compiled.bitset import all_below, has, least_of, only, only_if, size_of, without_least
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.compiled.position import CHANCE, Grid, Ints
from icetable.compiled.position import Position as BasePosition
from icetable.compiled.turns import cut_short, finish, seat_after
from icetable.core.rules.compiled_rules import Rules
from icetable.games.snowman.comet import SQUARES, SUIT_NAMES, SUITS, VALUES, free_reach, paid_reach

MOST_PLAYERS: Final = SUITS
SNOWMEN: Final = len(VALUES)  # for each player: one on each tile of their suit
FULL_HEIGHT: Final = 3
STARTING_COINS: Final = 6  # by the rulebook
IDLE_LIMIT: Final = 3  # turns without a fight, by the rulebook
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


class Position(BasePosition):
    max_turns: int
    idle_limit: int
    full_circle: bool
    one_coin: bool
    has_spent_its_coin: bool  # this turn, where `one_coin` holds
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


def set_up(
    position: Position, suits: tuple[str, ...], max_turns: int, coins: int, **house_rules: int
) -> None:
    position.max_turns = max_turns
    vars(position).update(house_rules)
    position.to_move = CHANCE
    position.fields = [NONE] * MOST_PLAYERS
    for seat, suit in enumerate(suits):
        position.suits[seat] = SUIT_NAMES.index(suit)
        position.coins[seat] = coins


@rule
def total_height(position: Position, seat: int) -> int:
    height = 0
    for snowman in range(SNOWMEN):
        height += position.heights[seat][snowman]
    return height


@rule
def seat_of(position: Position, suit: int) -> int:
    for seat in range(position.players):
        if position.suits[seat] == suit:
            return seat
    return NONE


@rule
def snowman_at(position: Position, seat: int, square: int, height: int) -> int:
    """Two snowmen of one height on one square are alike, so the first stands for both."""
    alike = 0  # a set, since an early return would be a mispredicted branch
    for snowman in range(SNOWMEN):
        is_there = position.squares[seat][snowman] == square
        alike |= only_if(snowman, is_there & (position.heights[seat][snowman] == height))
    return least_of(alike) if alike else NONE


@rule
def heights_at(position: Position, seat: int, square: int) -> int:
    """The set of the heights of a seat's snowmen there."""
    heights = 0
    for snowman in range(SNOWMEN):
        heights |= only_if(
            position.heights[seat][snowman], position.squares[seat][snowman] == square
        )
    return heights & ~only(0)


@rule
def occupied_by(position: Position, seat: int) -> int:
    squares = 0
    for snowman in range(SNOWMEN):
        squares |= only_if(position.squares[seat][snowman], position.heights[seat][snowman] > 0)
    return squares


@rule
def tile_of(suit: int, value: int) -> int:
    return value * SUITS + suit


@rule
def free_destinations(position: Position, square: int) -> int:
    suit = position.tile_suits[square]
    is_own_suit = suit == position.suits[position.player]
    return free_reach(square, suit, position.tile_values[square], is_own_suit)


@rule
def paid_destinations(position: Position, square: int) -> int:
    return paid_reach(square, position.tile_suits[square], position.tile_values[square])


@rule
def shielded(position: Position) -> int:
    """The squares under a force field. The player's own came down as their turn began."""
    squares = 0
    for seat in range(position.players):
        squares |= only_if(max(position.fields[seat], 0), position.fields[seat] != NONE)
    return squares


@rule
def must_melt(position: Position) -> bool:
    return position.idle[position.player] == position.idle_limit


@rule
def idleness(position: Position, seat: int) -> int:
    """On the rulebook's scale, where IDLE_LIMIT means that a snowman must melt."""
    return max(position.idle[seat] + IDLE_LIMIT - position.idle_limit, 0)


@rule
def barred_from(position: Position, square: int) -> int:
    """The set of squares that a house rule keeps a snowman from."""
    return only_if(square, not position.full_circle)


@rule
def destinations(position: Position, square: int) -> int:
    paid = paid_destinations(position, square) * (position.coins[position.player] > 0)
    squares = (free_destinations(position, square) | paid) & ~shielded(position)
    return 0 if must_melt(position) else squares & ~barred_from(position, square)


@rule
def battleground(position: Position) -> int:
    return position.squares[position.player][position.mover]


def legal(position: Position, moves: Moves) -> None:
    match position.phase:
        case Phase.LAYING:
            offer_tiles(position, moves)
        case Phase.MOVING:
            offer_moves(position, moves)
        case Phase.FIGHTING:
            offer_fights(position, moves)
        case Phase.HELD_UP:
            offer(moves, move_of(Step.PAY))
            offer(moves, move_of(Step.REFUSE))
        case Phase.SHIELDING:
            offer_fields(position, moves)


@rule
def offer_tiles(position: Position, moves: Moves) -> None:
    laid = 0
    for square in range(position.laid):
        laid |= only(tile_of(position.tile_suits[square], position.tile_values[square]))
    for suit in range(SUITS):
        for value in VALUES:
            offer(moves, move_of(Step.TILE, suit, value), when=not has(laid, tile_of(suit, value)))


@rule
def offer_moves(position: Position, moves: Moves) -> None:
    player = position.player
    offered = 0  # a set of squares and heights, since two snowmen that share both are alike
    for snowman in range(SNOWMEN):
        square, height = position.squares[player][snowman], position.heights[player][snowman]
        if height > 0 and not has(offered, square * FULL_HEIGHT + height):
            offered |= only(square * FULL_HEIGHT + height)
            reach = destinations(position, square)
            while reach:
                offer(moves, move_of(Step.MOVE, square, height, least_of(reach)))
                reach = without_least(reach)
            offer(moves, move_of(Step.MELT, square, height))


@rule
def offer_fights(position: Position, moves: Moves) -> None:
    square = battleground(position)
    for seat in range(position.players):
        heights = heights_at(position, seat, square) * (seat != position.player)
        while heights:
            offer(moves, move_of(Step.ATTACK, position.suits[seat], least_of(heights)))
            offer(moves, move_of(Step.HOLDUP, position.suits[seat], least_of(heights)))
            heights = without_least(heights)


@rule
def offer_fields(position: Position, moves: Moves) -> None:
    held = occupied_by(position, position.player)
    while held:
        offer(moves, move_of(Step.FIELD, least_of(held)))
        held = without_least(held)
    offer(moves, move_of(Step.END))


def apply(position: Position, move: int) -> None:
    step, first, second, third = parts(move)
    match step:
        case Step.TILE:
            lay_tile(position, first, second)
        case Step.MOVE:
            walk(position, first, second, third)
        case Step.MELT:
            melt_own(position, first, second)
        case Step.ATTACK | Step.HOLDUP:
            fight(position, seat_of(position, first), second, step == Step.HOLDUP)
        case Step.PAY:
            position.coins[position.to_move] -= 1
            position.coins[position.player] += 1
        case Step.REFUSE:
            position.heights[position.to_move][position.victim] -= 1
        case Step.FIELD:
            position.coins[position.player] -= 1
            position.fields[position.player] = first
    continue_turn(position, step)


@rule
def lay_tile(position: Position, suit: int, value: int) -> None:
    square = position.laid
    position.tile_suits[square], position.tile_values[square] = suit, value
    position.laid += 1
    seat = seat_of(position, suit)
    if seat != NONE:
        snowman = total_height(position, seat) // FULL_HEIGHT
        position.squares[seat][snowman], position.heights[seat][snowman] = square, FULL_HEIGHT


@rule
def walk(position: Position, square: int, height: int, destination: int) -> None:
    player = position.player
    is_paid = not has(free_destinations(position, square), destination)
    position.coins[player] -= is_paid
    position.has_spent_its_coin = is_paid & bool(position.one_coin)
    position.mover = snowman_at(position, player, square, height)
    position.squares[player][position.mover] = destination
    position.idle[player] += 1
    rivals = 0
    for seat in range(position.players):
        rivals |= occupied_by(position, seat) * (seat != player)
    if has(rivals, destination):
        position.idle[player] = 0
        position.phase = Phase.FIGHTING


@rule
def melt_own(position: Position, square: int, height: int) -> None:
    player = position.player
    position.heights[player][snowman_at(position, player, square, height)] -= 1
    position.idle[player] = 0 if must_melt(position) else position.idle[player] + 1


@rule
def fight(position: Position, seat: int, height: int, is_holdup: bool) -> None:
    position.victim = snowman_at(position, seat, battleground(position), height)
    if is_holdup and position.coins[seat] > 0:
        position.phase, position.to_move = Phase.HELD_UP, seat
    else:
        position.heights[seat][position.victim] -= 1


@rule
def continue_turn(position: Position, step: int) -> None:
    """Find what follows a step: more of the same part of the turn, a force field, or a new turn."""
    if step == Step.TILE:
        if position.laid == SQUARES:
            start_turn(position, 0)
    elif not awaits_answer(position, step):
        left = survivors(position)
        position.seats_out = all_below(position.players) - left
        may_pay = position.coins[position.player] > 0 and not position.has_spent_its_coin
        may_shield = may_pay and has(left, position.player)
        if size_of(left) == 1:
            finish(position, left)
        elif may_shield and position.phase != Phase.SHIELDING:
            position.phase, position.to_move = Phase.SHIELDING, position.player
        else:
            end_turn(position, left)


@rule
def awaits_answer(position: Position, step: int) -> bool:
    if step == Step.MOVE:
        return position.phase == Phase.FIGHTING
    return step == Step.HOLDUP and position.phase == Phase.HELD_UP


@rule
def survivors(position: Position) -> int:
    seats = 0
    for seat in range(position.players):
        seats |= only_if(seat, total_height(position, seat) > 0)
    return seats


@rule
def end_turn(position: Position, left: int) -> None:
    if position.turn == position.max_turns:
        cut_short(position)
        return
    seat = seat_after(position, position.player)
    while not has(left, seat):
        seat = seat_after(position, seat)
    start_turn(position, seat)


@rule
def start_turn(position: Position, seat: int) -> None:
    position.turn += 1
    position.player = position.to_move = seat
    position.fields[seat], position.has_spent_its_coin = NONE, False
    position.phase = Phase.MOVING


def canonical_fields(position: Position) -> dict[str, object]:
    """Snowmen of one height are alike, and the last fight is forgotten."""
    sides = (
        zip(*side, strict=True) for side in zip(position.heights, position.squares, strict=True)
    )
    is_held_up = position.phase == Phase.HELD_UP and position.to_move >= 0
    return {
        "heights": [sorted(snowman for snowman in side if snowman[0]) for side in sides],
        "squares": None,
        "mover": battleground(position) if position.phase == Phase.FIGHTING or is_held_up else NONE,
        "victim": position.heights[position.to_move][position.victim] if is_held_up else NONE,
    }


RULES = Rules(
    Position,
    most_moves=SNOWMEN * (SQUARES + 1),
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=total_height,
    encoding="icetable.games.snowman.encoding:ENCODING",
)
