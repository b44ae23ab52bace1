"""Black ICE in numbers. `docs/encodings.md` describes them."""

from typing import Annotated

from icetable.core.encoding import Encoding, UpTo
from icetable.core.kit import has, parts, seen_from
from icetable.core.position import Cube, Grid, Ints
from icetable.games.blackice.notation import NOTATION
from icetable.games.blackice.rules import (
    DICE,
    FACES,
    MOST_COLOURS,
    MOST_LOCKS,
    NONE,
    PLAYERS,
    Phase,
    Step,
    Table,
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


def observe(table: Table, seat: int, seen: Seen) -> None:
    seen.locks, seen.colours = table.locks, table.colours
    seen.player[seen_from(table, seat, table.player)] = 1
    seen.phase[table.phase] = 1
    for die in range(DICE):
        seen.dice[table.dice[die]] += not has(table.spent, die)
    for lock in range(table.locks):
        if has(table.peeked[seat], lock):
            seen.codes[lock][table.codes[lock]] = 1
        for owner in range(PLAYERS):
            place = seen_from(table, seat, owner)
            seen.peeked[place][lock] = has(table.peeked[owner], lock)
            if table.keys[owner][lock] != NONE:
                seen.keys[place][lock][table.keys[owner][lock]] = 1


def is_action(move: int) -> bool:
    """The notation also spells chance's steps, and each swap from its other end."""
    step, place, other, _ = parts(move)
    if step in (Step.SWAP_LOCKS, Step.SWAP_KEYS):
        return place < other
    return step not in (Step.HID, Step.ROLLED)


ENCODING = Encoding(Seen, observe, actions=list(filter(is_action, NOTATION.moves())), version=1)
