"""Black ICE as a seat sees it. `code_seen` is the only way that a code gets into a view."""

from typing_extensions import TypedDict

from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.compiled.position import OVER
from icetable.games.blackice.notation import COLOUR_NAMES, FACE_NAMES, NOTATION
from icetable.games.blackice.rules import (
    COPY,
    DICE,
    FACE_OF_ACTION,
    NONE,
    PEEK,
    PLAYERS,
    RESET,
    SWAP,
    WILD,
    Position,
    Step,
    is_null,
    unspent_die,
)

WHY_NULL = {
    PEEK: "every code has been seen",
    SWAP: "nobody has seen a code",
    RESET: "there is no peek to undo",
    COPY: "there is nothing to copy",
}


class BlackIceLock(TypedDict):
    id: int
    code: str | None
    peeked_by: list[int]


class BlackIceDie(TypedDict):
    face: str
    spent: bool
    null: str  # why it counts as wild just now, if it does


class BlackIceOffer(TypedDict):
    move: str
    action: str  # the face that names it
    die: int  # that pays
    locks: list[int]
    keys: list[int]
    colour: str | None


class BlackIceBoard(TypedDict):
    player: int
    colours: list[str]
    locks: list[BlackIceLock]
    keys: list[list[str | None]]
    dice: list[BlackIceDie]
    offers: list[BlackIceOffer]  # those paid with the least flexible die come first
    may_end: bool
    may_guess: bool


def colour_name(colour: int) -> str | None:
    return None if colour == NONE else COLOUR_NAMES[colour]


def code_seen(position: Position, seat: int | None, lock: int) -> str | None:
    has_seen = position.to_move == OVER or (seat is not None and has(position.peeked[seat], lock))
    return colour_name(position.codes[lock]) if has_seen else None


def board(position: Position, seat: int | None, moves: list[int]) -> BlackIceBoard:
    actions = [move for move in moves if move not in (Step.END, Step.GUESS)]
    actions.sort(key=lambda move: flexibility(position, move))
    return BlackIceBoard(
        player=position.player,
        colours=list(COLOUR_NAMES[: position.colours]),
        locks=[
            BlackIceLock(
                id=position.lock_ids[lock],
                code=code_seen(position, seat, lock),
                peeked_by=[each for each in range(PLAYERS) if has(position.peeked[each], lock)],
            )
            for lock in range(position.locks)
        ],
        keys=[list(map(colour_name, keys[: position.locks])) for keys in position.keys],
        dice=[die(position, index) for index in range(DICE)],
        offers=[offer_of(position, move) for move in actions],
        may_end=Step.END in moves,
        may_guess=Step.GUESS in moves,
    )


def flexibility(position: Position, move: int) -> tuple[bool, bool]:
    """A plain die does one thing, a null die anything for now, and a wild anything all turn."""
    payer = parts(move)[3]
    return payer == WILD, is_null(position, payer)


def die(position: Position, index: int) -> BlackIceDie:
    face, spent = position.dice[index], has(position.spent, index)
    null = WHY_NULL[face] if not spent and is_null(position, face) else ""
    return BlackIceDie(face=FACE_NAMES[face], spent=spent, null=null)


def offer_of(position: Position, move: int) -> BlackIceOffer:
    step, place, detail, payer = parts(move)
    places = [place, detail] if step in (Step.SWAP_LOCKS, Step.SWAP_KEYS) else [place]
    is_on_locks = step in (Step.PEEK, Step.SWAP_LOCKS, Step.RESET)
    return BlackIceOffer(
        move=NOTATION.write(move),
        action=FACE_NAMES[FACE_OF_ACTION[step]],
        die=unspent_die(position, payer),
        locks=places if is_on_locks else [],
        keys=[] if is_on_locks else places,
        colour=COLOUR_NAMES[detail] if step == Step.SET else None,
    )
