"""What a seat can work out about the codes. No other part of the know-how sees the real table.

The odds from peeks, resets and the bag are exact. The rest is a model of the opponent: one who has
seen a code, and then caps its key, most likely uses that colour. Such a cap is called a tell.
"""

from typing import Annotated, Any, Final, NamedTuple

import numpy as np

from icetable.bots.perceptron import Indexes, Rows, Worths, records
from icetable.compiled.bitset import has, only, size_of
from icetable.compiled.jit import compiled, rule
from icetable.compiled.moves import parts
from icetable.compiled.position import Grid, Layout
from icetable.core.state import State
from icetable.games.blackice.rules import (
    COPIES,
    MOST_COLOURS,
    MOST_LOCKS,
    NONE,
    PLAYERS,
    RULES,
    Position,
    Step,
    swap,
)

CERTAIN: Final = 1 << 24  # a chance of 1, since a position holds whole numbers
HONESTY: Final = 0.9  # the share of tells that are taken to be meant. The others are any colour.
LOCK_SETS: Final = 1 << MOST_LOCKS


class Picture(Position):
    """A table as one seat knows it. The rules run on it, though unseen codes are stand-ins."""

    seat: int
    tells: Annotated[Grid, PLAYERS, MOST_LOCKS]  # by seat and lock: a colour, or NONE
    odds: Annotated[Grid, MOST_LOCKS, MOST_COLOURS]
    fit: int  # the chance that all this seat's keys fit


PICTURE: Final = Layout(Picture)
TABLE_SIZE: Final = RULES.layout.size


class Evidence(NamedTuple):
    """What everyone has seen, for each of some games."""

    ways: Worths
    """By game, colour and set of locks: in proportion to the ways in which the bag could have given
    that colour to just those locks. A whole password's weight is the product over the colours."""
    tells: Indexes

    @classmethod
    def none(cls, games: int) -> "Evidence":
        ways = np.zeros((games, MOST_COLOURS, LOCK_SETS))
        ways[:, :, 0] = 1
        return cls(ways, np.full((games, PLAYERS, MOST_LOCKS), NONE))

    def note(self, games: Indexes, before: Rows, moves: Indexes) -> None:
        """Take in some steps, in order, each with its game and the position before it."""
        witness(self, games, records(RULES.layout, before), moves)

    def pictures(self, games: Indexes, rows: Rows, seats: Indexes) -> Rows:
        pictures = np.zeros((len(rows), PICTURE.size), np.int32)
        pictures[:, :TABLE_SIZE] = rows
        tables: Any = records(PICTURE, pictures)
        tables["seat"], tables["tells"] = seats, self.tells[games]
        infer(self.ways, games, tables, np.empty((3, MOST_COLOURS + 1, LOCK_SETS)))
        return pictures


def pictures_of(state: State, seats: list[int]) -> Rows:
    evidence, steps = Evidence.none(1), state.steps_since(0)
    if steps:
        before, moves = zip(*((kept, link.move) for kept, link in steps), strict=True)
        evidence.note(np.zeros(len(steps), np.int64), np.array(before), np.array(moves))
    rows = np.array([state.stored] * len(seats))
    return evidence.pictures(np.zeros(len(seats), np.int64), rows, np.array(seats))


@compiled
def witness(evidence: Evidence, games: Indexes, tables: list[Position], moves: Indexes) -> None:
    """The only code that this reads is the one that a reset shows to everyone."""
    for index in range(len(games)):
        position, (step, lock, other, _) = tables[index], parts(moves[index])
        note_tells(position, evidence.tells[games[index]], moves[index])
        for colour in range(position.colours):
            ways = evidence.ways[games[index], colour]
            if step == Step.HID:
                note_draw(ways, position.open_lock, COPIES - (colour == position.old_code))
            elif step == Step.RESET:
                note_shown(ways, lock, colour == position.codes[lock])
            elif step == Step.SWAP_LOCKS:
                for locks in range(LOCK_SETS):
                    if has(locks, lock) and not has(locks, other):
                        moved = locks ^ only(lock) ^ only(other)
                        ways[locks], ways[moved] = ways[moved], ways[locks]


@rule
def note_draw(ways: Worths, lock: int, copies: int) -> None:
    for locks in range(LOCK_SETS):
        if not has(locks, lock):
            ways[locks | only(lock)] = ways[locks] * max(copies - size_of(locks), 0)


@rule
def note_shown(ways: Worths, lock: int, is_this_colour: bool) -> None:
    scale = ways[only(lock)] if is_this_colour else ways[0]  # which keeps the numbers small
    for locks in range(LOCK_SETS):
        if not has(locks, lock):
            ways[locks] = ways[locks | only(lock) if is_this_colour else locks] / scale
            ways[locks | only(lock)] = 0


@rule
def note_tells(position: Position, tells: Any, move: int) -> None:
    """A tell belongs to a code: it moves with it, and ends with its reset."""
    step, place, detail, _ = parts(move)
    player, seen = position.player, position.peeked[position.player]
    if step in (Step.SET, Step.COPY) and has(seen, place):
        tells[player][place] = detail if step == Step.SET else position.keys[1 - player][place]
    for seat in range(PLAYERS):
        if step == Step.SWAP_LOCKS:
            swap(tells[seat], place, detail)
        elif step == Step.RESET:
            tells[seat][place] = NONE


@compiled
def infer(ways: Worths, games: Indexes, pictures: list[Picture], room: Worths) -> None:
    """Wipe each picture's secrets, and put the odds in their place."""
    for index in range(len(games)):
        picture = pictures[index]
        unseen = wipe(picture)
        shares, earlier, later = room[0], room[1], room[2]
        for colour in range(picture.colours):
            weigh_shares(picture, unseen, colour, ways[games[index], colour], shares[colour])
        for locks in range(unseen + 1):
            earlier[0, locks] = later[picture.colours, locks] = locks == 0
        for colour in range(picture.colours):
            combine(earlier[colour], shares[colour], earlier[colour + 1], unseen)
            last = picture.colours - 1 - colour
            combine(later[last + 1], shares[last], later[last], unseen)
        fit = CERTAIN / later[0, unseen]
        for colour in range(picture.colours):
            others = shares[MOST_COLOURS]
            combine(earlier[colour], later[colour + 1], others, unseen)
            fill_odds(picture, unseen, colour, shares[colour], others, later[0, unseen])
            capped = showing(picture.keys[picture.seat], picture.locks, colour)
            fit *= shares[colour, capped & unseen]
        picture.fit = round(fit) if seen_keys_fit(picture) else 0


@rule
def wipe(picture: Picture) -> int:
    """Returns the locks with a code that the seat has not seen."""
    unseen = 0
    for colour in range(MOST_COLOURS):
        picture.bag[colour] = 0
    for lock in range(picture.locks):
        if picture.codes[lock] != NONE and not has(picture.peeked[picture.seat], lock):
            picture.codes[lock] = 0
            unseen |= only(lock)
    return unseen


@rule
def showing(colours: list[int], locks: int, colour: int) -> int:
    places = 0
    for place in range(locks):
        if colours[place] == colour:
            places |= only(place)
    return places


@rule
def seen_keys_fit(picture: Picture) -> bool:
    for lock in range(picture.locks):
        key, is_seen = picture.keys[picture.seat][lock], has(picture.peeked[picture.seat], lock)
        if key == NONE or (is_seen and key != picture.codes[lock]):
            return False
    return True


@rule
def weigh_shares(picture: Picture, unseen: int, colour: int, ways: Worths, shares: Worths) -> None:
    """For each set of the unseen locks, the weight of its being all that have this colour."""
    known = showing(picture.codes, picture.locks, colour) & picture.peeked[picture.seat]
    told = showing(picture.tells[1 - picture.seat], picture.locks, colour)
    trust = 1 + picture.colours * HONESTY / (1 - HONESTY)
    for locks in range(unseen + 1):
        shares[locks] = (
            0 if locks & ~unseen else ways[locks | known] * trust ** size_of(locks & told)
        )


@rule
def combine(one: Worths, other: Worths, both: Worths, unseen: int) -> None:
    """The weight of each set of locks, shared out in every way between two groups of colours."""
    for locks in range(unseen + 1):
        if not locks & ~unseen:
            total, part = one[0] * other[locks], locks
            while part:
                total += one[part] * other[locks ^ part]
                part = (part - 1) & locks
            both[locks] = total


@rule
def fill_odds(
    picture: Picture, unseen: int, colour: int, shares: Worths, others: Worths, total: float
) -> None:
    for lock in range(picture.locks):
        weight = total * (not has(unseen, lock) and picture.codes[lock] == colour)
        for locks in range(unseen + 1):
            if has(locks, lock) and shares[locks]:
                weight += shares[locks] * others[unseen ^ locks]
        picture.odds[lock][colour] = round(CERTAIN * weight / total)
