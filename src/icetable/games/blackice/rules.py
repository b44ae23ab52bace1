"""The rules of Black ICE. `docs/games/blackice.md` has the rulings."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.core.engine import Rules
from icetable.core.jit import rule
from icetable.core.kit import Moves, all_below, cut_short, finish, has, move_of, offer, only, parts
from icetable.core.position import CHANCE, Grid, Ints, Position
from icetable.core.stream import Stream, below

PLAYERS: Final = 2
MOST_LOCKS: Final = 6
MOST_COLOURS: Final = 8
COPIES: Final = 3  # of each colour: codes in the bag, and keycaps for each player
DICE: Final = 3
FACES: Final = 6
NONE: Final = -1

PEEK, SWAP, SET, RESET, COPY, WILD = range(FACES)


class Step(IntEnum):
    """An action's third detail is the face of the die that pays for it."""

    PEEK = 0  # lock
    SWAP_LOCKS = 1  # lock, higher lock
    SWAP_KEYS = 2  # key, higher key
    SET = 3  # key, colour
    RESET = 4  # lock
    COPY = 5  # key
    END = 6
    GUESS = 7
    HID = 8  # colour
    ROLLED = 9  # three faces, in order


FACE_OF_ACTION: Final = (PEEK, SWAP, SWAP, SET, RESET, COPY)


class Phase(IntEnum):
    HIDING = 0
    ROLLING = 1
    ACTING = 2


class Table(Position):
    locks: int
    colours: int
    max_turns: int
    phase: Phase
    codes: Annotated[Ints, MOST_LOCKS]
    bag: Annotated[Ints, MOST_COLOURS]
    open_lock: int  # the one that waits for a code
    old_code: int  # what a reset took out, until the new code is drawn
    peeked: Annotated[Ints, PLAYERS]  # the locks whose codes each seat has seen
    keys: Annotated[Grid, PLAYERS, MOST_LOCKS]  # each key's colour, or NONE
    dice: Annotated[Ints, DICE]
    spent: int  # a set of dice
    lock_names: Annotated[Ints, MOST_LOCKS]  # which pyramid stands where, so that a swap shows


def set_up(table: Table, locks: int, colors: int, max_turns: int) -> None:
    table.locks, table.colours, table.max_turns = locks, colors, max_turns
    table.to_move = CHANCE
    table.codes = [NONE] * MOST_LOCKS
    table.bag[:colors] = [COPIES] * colors
    table.old_code = NONE
    table.keys = [[NONE] * MOST_LOCKS for _ in range(PLAYERS)]
    table.dice, table.spent = [WILD] * DICE, all_below(DICE)
    table.lock_names = list(range(MOST_LOCKS))


@rule
def opponent(table: Table) -> int:
    return 1 - table.player


@rule
def keys_showing(table: Table, colour: int) -> int:
    count = 0
    for key in range(table.locks):
        count += table.keys[table.player][key] == colour
    return count


@rule
def can_cap(table: Table, key: int, colour: int) -> bool:
    is_change = colour != NONE and colour != table.keys[table.player][key]
    return is_change and keys_showing(table, colour) < COPIES


@rule
def can_copy(table: Table, key: int) -> bool:
    return can_cap(table, key, table.keys[opponent(table)][key])


@rule
def can_guess(table: Table) -> bool:
    return keys_showing(table, NONE) == 0


@rule
def is_null(table: Table, face: int) -> bool:
    if face == COPY:
        for key in range(table.locks):
            if can_copy(table, key):
                return False
        return True
    if face == RESET:
        return table.peeked[opponent(table)] == 0
    return face == PEEK and table.peeked[table.player] == all_below(table.locks)


@rule
def unspent_die(table: Table, face: int) -> int:
    for die in range(DICE):
        if table.dice[die] == face and not has(table.spent, die):
            return die
    return NONE


@rule
def legal(table: Table, moves: Moves) -> None:
    if table.phase == Phase.HIDING:
        for colour in range(table.colours):
            if table.bag[colour] > 0:
                offer(moves, move_of(Step.HID, colour))
    elif table.phase == Phase.ROLLING:
        offer_rolls(moves)
    else:
        for payer in range(FACES):
            if unspent_die(table, payer) != NONE:
                offer_paid_by(table, moves, payer)
        offer(moves, move_of(Step.END))
        if can_guess(table):
            offer(moves, move_of(Step.GUESS))


@rule
def offer_rolls(moves: Moves) -> None:
    for first in range(FACES):
        for second in range(min(first + 1, WILD), FACES):
            for third in range(min(second + 1, WILD), FACES):
                offer(moves, move_of(Step.ROLLED, first, second, third))


@rule
def offer_paid_by(table: Table, moves: Moves, payer: int) -> None:
    pays_for_any = payer == WILD or is_null(table, payer)
    for face in range(WILD):
        if pays_for_any or face == payer:
            for place in range(table.locks):
                offer_action(table, moves, face, place, payer)


@rule
def offer_action(table: Table, moves: Moves, face: int, place: int, payer: int) -> None:
    if face == SWAP:
        offer_swaps(table, moves, place, payer)
    elif face == SET:
        for colour in range(table.colours):
            if can_cap(table, place, colour):
                offer(moves, move_of(Step.SET, place, colour, payer))
    elif face == COPY:
        if can_copy(table, place):
            offer(moves, move_of(Step.COPY, place, 0, payer))
    else:
        offer(moves, move_of(Step.PEEK if face == PEEK else Step.RESET, place, 0, payer))


@rule
def offer_swaps(table: Table, moves: Moves, place: int, payer: int) -> None:
    keys = table.keys[table.player]
    for other in range(place + 1, table.locks):
        offer(moves, move_of(Step.SWAP_LOCKS, place, other, payer))
        if keys[place] != keys[other]:
            offer(moves, move_of(Step.SWAP_KEYS, place, other, payer))


def weight(table: Table, outcome: int) -> int:
    """For a roll, how many of the 216 ways that three dice can fall come to this."""
    step, first, second, third = parts(outcome)
    if step == Step.HID:
        return table.bag[first]
    wilds = (first == WILD) + (second == WILD) + (third == WILD)
    return (6, 12, 7, 1)[wilds]


def sample(table: Table, stream: Stream) -> int:
    if table.phase == Phase.HIDING:
        return move_of(Step.HID, draw_code(table, stream))
    return roll_of(below(stream, FACES), below(stream, FACES), below(stream, FACES))


@rule
def roll_of(a: int, b: int, c: int) -> int:
    """The step for dice as they fell: in order, and with duplicates turned wild."""
    low, high = min(a, b, c), max(a, b, c)
    middle = a + b + c - low - high
    if low == high:
        return move_of(Step.ROLLED, low, WILD, WILD)
    if middle in (low, high):
        return move_of(Step.ROLLED, low, high, WILD)
    return move_of(Step.ROLLED, low, middle, high)


@rule
def draw_code(table: Table, stream: Stream) -> int:
    in_bag = 0
    for colour in range(table.colours):
        in_bag += table.bag[colour]
    drawn, colour = below(stream, in_bag), 0
    while drawn >= table.bag[colour]:
        drawn -= table.bag[colour]
        colour += 1
    return colour


def redraw(table: Table, seat: int, stream: Stream) -> None:
    """Every code that the seat has not seen goes back into the bag before any is drawn again."""
    unseen = 0
    for lock in range(table.locks):
        if table.codes[lock] != NONE and not has(table.peeked[seat], lock):
            unseen |= only(lock)
            table.bag[table.codes[lock]] += 1
    for lock in range(table.locks):
        if has(unseen, lock):
            table.codes[lock] = draw_code(table, stream)
            table.bag[table.codes[lock]] -= 1


def apply(table: Table, move: int) -> None:
    step, first, second, third = parts(move)
    match step:
        case Step.HID:
            hide(table, first)
        case Step.ROLLED:
            table.dice[0], table.dice[1], table.dice[2] = first, second, third
            table.spent = 0
            go_on(table)
        case Step.END:
            end_turn(table)
        case Step.GUESS:
            finish(table, only(table.player if keys_fit(table) else opponent(table)))
        case _:
            table.spent |= only(unspent_die(table, third))
            act(table, step, first, second)
            if step != Step.RESET:
                go_on(table)


@rule
def act(table: Table, step: int, place: int, detail: int) -> None:
    keys = table.keys[table.player]
    match step:
        case Step.PEEK:
            table.peeked[table.player] |= only(place)
        case Step.SWAP_LOCKS:
            swap_locks(table, place, detail)
        case Step.SWAP_KEYS:
            swap(keys, place, detail)
        case Step.SET:
            keys[place] = detail
        case Step.RESET:
            reset(table, place)
        case Step.COPY:
            keys[place] = table.keys[opponent(table)][place]


@rule
def swap(row: Ints, place: int, other: int) -> None:
    row[place], row[other] = row[other], row[place]


@rule
def swap_locks(table: Table, lock: int, other: int) -> None:
    swap(table.codes, lock, other)
    swap(table.lock_names, lock, other)
    for seat in range(PLAYERS):
        if has(table.peeked[seat], lock) != has(table.peeked[seat], other):
            table.peeked[seat] ^= only(lock) | only(other)


@rule
def reset(table: Table, lock: int) -> None:
    table.old_code, table.codes[lock] = table.codes[lock], NONE
    for seat in range(PLAYERS):
        table.peeked[seat] &= ~only(lock)
    table.open_lock, table.phase, table.to_move = lock, Phase.HIDING, CHANCE


@rule
def hide(table: Table, colour: int) -> None:
    table.codes[table.open_lock] = colour
    table.bag[colour] -= 1
    if table.old_code != NONE:
        table.bag[table.old_code] += 1
        table.old_code = NONE
        go_on(table)
    elif table.open_lock + 1 < table.locks:
        table.open_lock += 1
    else:
        start_turn(table, 0)


@rule
def keys_fit(table: Table) -> bool:
    for lock in range(table.locks):
        if table.keys[table.player][lock] != table.codes[lock]:
            return False
    return True


@rule
def go_on(table: Table) -> None:
    if table.spent == all_below(DICE) and not can_guess(table):
        end_turn(table)
    else:
        table.phase, table.to_move = Phase.ACTING, table.player


@rule
def end_turn(table: Table) -> None:
    table.spent = all_below(DICE)
    if table.turn == table.max_turns:
        cut_short(table)
    else:
        start_turn(table, opponent(table))


@rule
def start_turn(table: Table, seat: int) -> None:
    table.turn += 1
    table.player, table.phase, table.to_move = seat, Phase.ROLLING, CHANCE


def score(table: Table, seat: int) -> int:
    return 1 if has(table.winners, seat) else 0


# A die that pays for anything buys, for each place: a peek, a reset, a copy, any colour, and
# both kinds of swap with each other place, counted once from either end.
MOST_FOR_A_DIE: Final = MOST_LOCKS * (3 + MOST_COLOURS + MOST_LOCKS - 1)

RULES = Rules(
    Table,
    most_moves=DICE * MOST_FOR_A_DIE + 2,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=score,
    weight=weight,
    sample=sample,
    redraw=redraw,
    encoding="icetable.games.blackice.encoding:ENCODING",
)
