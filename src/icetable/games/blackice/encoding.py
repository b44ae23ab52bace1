"""Black ICE in numbers. `docs/encodings.md` describes them."""

from typing import Annotated

from icetable.compiled.bitset import has
from icetable.compiled.encoding import Encoding, UpTo, write_flag
from icetable.compiled.moves import parts
from icetable.compiled.position import Cube, Grid, Ints
from icetable.compiled.turns import seen_from
from icetable.games.blackice.notation import NOTATION
from icetable.games.blackice.rules import (
    DICE,
    FACES,
    MOST_COLOURS,
    MOST_LOCKS,
    PLAYERS,
    Phase,
    Position,
    Step,
)


class Seen:
    locks: Annotated[int, UpTo(MOST_LOCKS)]
    colours: Annotated[int, UpTo(MOST_COLOURS)]
    player: Annotated[Ints, PLAYERS]
    phase: Annotated[Ints, len(Phase)]
    dice: Annotated[Ints, FACES, UpTo(DICE)]
    peeked: Annotated[Grid, PLAYERS, MOST_LOCKS]
    codes: Annotated[Grid, MOST_LOCKS, MOST_COLOURS]
    keys: Annotated[Cube, PLAYERS, MOST_LOCKS, MOST_COLOURS]


def observe(position: Position, seat: int, seen: Seen) -> None:
    seen.locks, seen.colours = position.locks, position.colours
    seen.player[seen_from(position, seat, position.player)] = 1
    seen.phase[position.phase] = 1
    for die in range(DICE):
        seen.dice[position.dice[die]] += not has(position.spent, die)
    for lock in range(position.locks):
        write_flag(seen.codes[lock], position.codes[lock], has(position.peeked[seat], lock))
        for owner in range(PLAYERS):
            place = seen_from(position, seat, owner)
            seen.peeked[place][lock] = has(position.peeked[owner], lock)
            write_flag(seen.keys[place][lock], position.keys[owner][lock])


def is_action(move: int) -> bool:
    """The notation also spells chance's steps, and each swap from its other end."""
    step, place, other, _ = parts(move)
    if step in (Step.SWAP_LOCKS, Step.SWAP_KEYS):
        return place < other
    return step not in (Step.HID, Step.ROLLED)


ENCODING = Encoding(Seen, observe, actions=list(filter(is_action, NOTATION.moves())), version=1)
