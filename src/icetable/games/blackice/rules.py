"""The rules of Black ICE. `docs/games/blackice.md` has the rulings."""

from enum import IntEnum
from typing import Annotated, Final

from icetable.compiled.bitset import all_below, has, least_of, only, only_if, without_least
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.compiled.position import CHANCE, Grid, Ints
from icetable.compiled.position import Position as BasePosition
from icetable.compiled.rng import Stream, below
from icetable.compiled.turns import cut_short, finish
from icetable.core.rules.compiled_rules import Rules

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


class Position(BasePosition):
    locks: int
    colours: int
    max_turns: int
    null_peek: bool
    null_swap: bool
    peek_again: bool
    phase: Phase
    codes: Annotated[Ints, MOST_LOCKS]
    bag: Annotated[Ints, MOST_COLOURS]
    open_lock: int  # the one that waits for a code
    old_code: int  # what a reset took out, until the new code is drawn
    peeked: Annotated[Ints, PLAYERS]  # the locks whose codes each seat has seen
    keys: Annotated[Grid, PLAYERS, MOST_LOCKS]  # each key's colour, or NONE
    dice: Annotated[Ints, DICE]
    spent: int  # a set of dice
    lock_ids: Annotated[Ints, MOST_LOCKS]  # which pyramid stands where, so that a swap shows


def set_up(
    position: Position, locks: int, colors: int, max_turns: int, **house_rules: bool
) -> None:
    vars(position).update(house_rules)
    position.locks, position.colours, position.max_turns = locks, colors, max_turns
    position.to_move = CHANCE
    position.codes = [NONE] * MOST_LOCKS
    position.bag[:colors] = [COPIES] * colors
    position.old_code = NONE
    position.keys = [[NONE] * MOST_LOCKS for _ in range(PLAYERS)]
    position.dice, position.spent = [WILD] * DICE, all_below(DICE)
    position.lock_ids = list(range(MOST_LOCKS))


@rule
def opponent(position: Position) -> int:
    return 1 - position.player


@rule
def keys_showing(position: Position, colour: int) -> int:
    count = 0
    for key in range(position.locks):
        count += position.keys[position.player][key] == colour
    return count


@rule
def cap_on(position: Position, seat: int, key: int) -> int:
    """As a set, which is empty for a bare key."""
    return only(position.keys[seat][key] - NONE) >> 1


@rule
def spare_caps(position: Position) -> int:
    """The set of the colours of which the player has not used all three."""
    once = twice = thrice = 0
    for key in range(position.locks):
        cap = cap_on(position, position.player, key)
        once, twice, thrice = once | cap, twice | once & cap, thrice | twice & cap
    return all_below(position.colours) & ~thrice


@rule
def can_cap(position: Position, key: int, colour: int) -> bool:
    return has(spare_caps(position) & ~cap_on(position, position.player, key), colour)


@rule
def keys_to_copy(position: Position) -> int:
    """The set of those where the opponent's key has a cap that the player could change to."""
    keys, spare = 0, spare_caps(position)
    for key in range(position.locks):
        theirs = cap_on(position, opponent(position), key)
        keys |= only_if(key, theirs & spare & ~cap_on(position, position.player, key) != 0)
    return keys


@rule
def can_guess(position: Position) -> bool:
    return keys_showing(position, NONE) == 0


@rule
def is_null(position: Position, face: int) -> bool:
    if face == COPY:
        return keys_to_copy(position) == 0
    if face == RESET:
        return position.peeked[opponent(position)] == 0
    if face == SWAP:
        return bool(position.null_swap) and position.peeked[0] | position.peeked[1] == 0
    has_seen_all = position.peeked[position.player] == all_below(position.locks)
    return face == PEEK and has_seen_all and bool(position.null_peek)


@rule
def can_peek(position: Position, lock: int) -> bool:
    return bool(position.peek_again) or not has(position.peeked[position.player], lock)


@rule
def unspent_die(position: Position, face: int) -> int:
    dice = 0
    for die in range(DICE):
        dice |= only_if(die, position.dice[die] == face)
    unspent = dice & ~position.spent
    return least_of(unspent) if unspent else NONE


@rule
def unspent_faces(position: Position) -> int:
    faces = 0
    for die in range(DICE):
        faces |= only_if(position.dice[die], not has(position.spent, die))
    return faces


@rule
def legal(position: Position, moves: Moves) -> None:
    if position.phase == Phase.HIDING:
        for colour in range(position.colours):
            if position.bag[colour] > 0:
                offer(moves, move_of(Step.HID, colour))
    elif position.phase == Phase.ROLLING:
        offer_rolls(moves)
    else:
        payers = unspent_faces(position)
        while payers:
            offer_paid_by(position, moves, least_of(payers))
            payers = without_least(payers)
        offer(moves, move_of(Step.END))
        offer(moves, move_of(Step.GUESS), when=can_guess(position))


@rule
def offer_rolls(moves: Moves) -> None:
    for first in range(FACES):
        for second in range(min(first + 1, WILD), FACES):
            for third in range(min(second + 1, WILD), FACES):
                offer(moves, move_of(Step.ROLLED, first, second, third))


@rule
def offer_paid_by(position: Position, moves: Moves, payer: int) -> None:
    pays_for_any, locks = payer == WILD or is_null(position, payer), range(position.locks)
    if pays_for_any or payer == PEEK:
        for lock in locks:
            offer(moves, move_of(Step.PEEK, lock, 0, payer), when=can_peek(position, lock))
    if pays_for_any or payer == SWAP:
        offer_swaps(position, moves, payer)
    if pays_for_any or payer == SET:
        offer_caps(position, moves, payer)
    if pays_for_any or payer == RESET:
        for lock in locks:
            offer(moves, move_of(Step.RESET, lock, 0, payer))
    if pays_for_any or payer == COPY:
        keys = keys_to_copy(position)
        for key in locks:
            offer(moves, move_of(Step.COPY, key, 0, payer), when=has(keys, key))


@rule
def offer_swaps(position: Position, moves: Moves, payer: int) -> None:
    keys = position.keys[position.player]
    for place in range(position.locks):
        for other in range(place + 1, position.locks):
            differ = keys[place] != keys[other]
            offer(moves, move_of(Step.SWAP_LOCKS, place, other, payer))
            offer(moves, move_of(Step.SWAP_KEYS, place, other, payer), when=differ)


@rule
def offer_caps(position: Position, moves: Moves, payer: int) -> None:
    spare = spare_caps(position)
    for key in range(position.locks):
        colours = spare & ~cap_on(position, position.player, key)
        for colour in range(position.colours):
            offer(moves, move_of(Step.SET, key, colour, payer), when=has(colours, colour))


def weight(position: Position, outcome: int) -> int:
    """For a roll, how many of the 216 ways that three dice can fall come to this."""
    step, first, second, third = parts(outcome)
    if step == Step.HID:
        return position.bag[first]
    wilds = (first == WILD) + (second == WILD) + (third == WILD)
    return (6, 12, 7, 1)[wilds]


def sample(position: Position, rng: Stream) -> int:
    if position.phase == Phase.HIDING:
        return move_of(Step.HID, draw_code(position, rng))
    return roll_of(below(rng, FACES), below(rng, FACES), below(rng, FACES))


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
def draw_code(position: Position, rng: Stream) -> int:
    in_bag = 0
    for colour in range(position.colours):
        in_bag += position.bag[colour]
    drawn, colour = below(rng, in_bag), 0
    while drawn >= position.bag[colour]:
        drawn -= position.bag[colour]
        colour += 1
    return colour


def redraw(position: Position, seat: int, rng: Stream) -> None:
    """Every code that the seat has not seen goes back into the bag before any is drawn again."""
    unseen = 0
    for lock in range(position.locks):
        if position.codes[lock] != NONE and not has(position.peeked[seat], lock):
            unseen |= only(lock)
            position.bag[position.codes[lock]] += 1
    for lock in range(position.locks):
        if has(unseen, lock):
            position.codes[lock] = draw_code(position, rng)
            position.bag[position.codes[lock]] -= 1


def apply(position: Position, move: int) -> None:
    step, first, second, third = parts(move)
    match step:
        case Step.HID:
            hide(position, first)
        case Step.ROLLED:
            position.dice[0], position.dice[1], position.dice[2] = first, second, third
            position.spent = 0
            continue_turn(position)
        case Step.END:
            end_turn(position)
        case Step.GUESS:
            finish(position, only(position.player if keys_fit(position) else opponent(position)))
        case _:
            position.spent |= only(unspent_die(position, third))
            act(position, step, first, second)
            if step != Step.RESET:
                continue_turn(position)


@rule
def act(position: Position, step: int, place: int, detail: int) -> None:
    keys = position.keys[position.player]
    match step:
        case Step.PEEK:
            position.peeked[position.player] |= only(place)
        case Step.SWAP_LOCKS:
            swap_locks(position, place, detail)
        case Step.SWAP_KEYS:
            swap(keys, place, detail)
        case Step.SET:
            keys[place] = detail
        case Step.RESET:
            reset(position, place)
        case Step.COPY:
            keys[place] = position.keys[opponent(position)][place]


@rule
def swap(row: Ints, place: int, other: int) -> None:
    row[place], row[other] = row[other], row[place]


@rule
def swap_locks(position: Position, lock: int, other: int) -> None:
    swap(position.codes, lock, other)
    swap(position.lock_ids, lock, other)
    for seat in range(PLAYERS):
        if has(position.peeked[seat], lock) != has(position.peeked[seat], other):
            position.peeked[seat] ^= only(lock) | only(other)


@rule
def reset(position: Position, lock: int) -> None:
    position.old_code, position.codes[lock] = position.codes[lock], NONE
    for seat in range(PLAYERS):
        position.peeked[seat] &= ~only(lock)
    position.open_lock, position.phase, position.to_move = lock, Phase.HIDING, CHANCE


@rule
def hide(position: Position, colour: int) -> None:
    position.codes[position.open_lock] = colour
    position.bag[colour] -= 1
    if position.old_code != NONE:
        position.bag[position.old_code] += 1
        position.old_code = NONE
        continue_turn(position)
    elif position.open_lock + 1 < position.locks:
        position.open_lock += 1
    else:
        start_turn(position, 0)


@rule
def keys_fit(position: Position) -> bool:
    for lock in range(position.locks):
        if position.keys[position.player][lock] != position.codes[lock]:
            return False
    return True


@rule
def continue_turn(position: Position) -> None:
    if position.spent == all_below(DICE) and not can_guess(position):
        end_turn(position)
    else:
        position.phase, position.to_move = Phase.ACTING, position.player


@rule
def end_turn(position: Position) -> None:
    position.spent = all_below(DICE)
    if position.turn == position.max_turns:
        cut_short(position)
    else:
        start_turn(position, opponent(position))


@rule
def start_turn(position: Position, seat: int) -> None:
    position.turn += 1
    position.player, position.phase, position.to_move = seat, Phase.ROLLING, CHANCE


def score(position: Position, seat: int) -> int:
    return 1 if has(position.winners, seat) else 0


def canonical_fields(position: Position) -> dict[str, object]:
    return {
        "lock_ids": None,
        "open_lock": position.open_lock if position.phase == Phase.HIDING else NONE,
        "dice": [face for die, face in enumerate(position.dice) if not has(position.spent, die)],
        "spent": None,
    }


# A die that pays for anything buys, for each place: a peek, a reset, a copy, any colour, and
# both kinds of swap with each other place, counted once from either end.
MOST_FOR_A_DIE: Final = MOST_LOCKS * (3 + MOST_COLOURS + MOST_LOCKS - 1)

RULES = Rules(
    Position,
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
