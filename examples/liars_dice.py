"""Liar's Dice, a game with secrets: ICETABLE_GAMES=examples.liars_dice icetable"""

from enum import IntEnum
from typing import Annotated, Final

from icetable.authoring import (
    CHANCE,
    About,
    Area,
    Encoding,
    Grid,
    Hidden,
    Ints,
    Moves,
    Notation,
    Number,
    Position,
    Rules,
    counter,
    die,
    finish,
    form,
    has,
    move_of,
    offer,
    only,
    parts,
    players_option,
    seat_name,
    text_game,
)

PLAYERS: Final = 2
MOST_SIDES: Final = 6

GUIDE: Final = """\
You each roll a die in secret. Then take turns to **bid** that the two dice show at least so many of
a face: more dice than the last bid, or as many of a higher face. The highest face is wild. Or call
**liar**, and win if the last bid was false. If it was true, you lose.
"""


class Step(IntEnum):
    ROLLED = 0  # face
    BID = 1  # count, face
    LIAR = 2


class Table(Position):
    sides: int
    dice: Annotated[Ints, PLAYERS]
    count: int  # of the last bid, or 0
    face: int
    bidders: Annotated[Grid, PLAYERS, MOST_SIDES]  # by count and face: a seat plus 1, or 0


def set_up(table: Table, sides: int) -> None:
    table.sides, table.to_move = sides, CHANCE


def legal(table: Table, moves: Moves) -> None:
    if table.to_move == CHANCE:
        for face in range(1, table.sides + 1):
            offer(moves, move_of(Step.ROLLED, face))
        return
    for count in range(1, PLAYERS + 1):
        for face in range(1, table.sides + 1):
            is_higher = count > table.count or (count == table.count and face > table.face)
            offer(moves, move_of(Step.BID, count, face), when=is_higher)
    offer(moves, move_of(Step.LIAR), when=table.count > 0)


def apply(table: Table, move: int) -> None:
    step, first, second, _ = parts(move)
    player, other = table.player, 1 - table.player
    if step == Step.LIAR:
        matches = 0
        for face in table.dice:
            matches += face in (table.face, table.sides)
        finish(table, only(other if matches >= table.count else player))
        return
    if step == Step.ROLLED:
        table.dice[player] = first
    else:
        table.count, table.face = first, second
        table.bidders[first - 1][second - 1] = player + 1
    table.player = other
    if table.dice[other]:
        table.to_move, table.turn = other, table.turn + 1


def score(table: Table, seat: int) -> int:
    return 1 if has(table.winners, seat) else 0


FACES: Final = {face: str(face) for face in range(1, MOST_SIDES + 1)}
NOTATION = Notation(
    form(Step.ROLLED, "rolled {}", FACES),
    form(Step.BID, "bid {} {}", {1: "1", 2: "2"}, FACES),
    form(Step.LIAR, "liar"),
)


def layout(table: Table, seat: int | None) -> list[Area]:
    def cup(owner: int) -> Area:
        is_seen = table.dice[owner] and (owner == seat or table.winners)
        return Area("", [die(table.dice[owner] if is_seen else None)], seat=owner)

    def bids(count: int) -> Area:
        faces = range(1, table.sides + 1)
        dice = [die(face, moves=move_of(Step.BID, count, face)) for face in faces]
        return Area(f"Bid at least {count} of", dice)

    last = [counter("At least", table.count), die(table.face)] if table.count else []
    return [cup(0), cup(1), Area(f"Last bid ({table.sides} is wild)", last), bids(1), bids(2)]


def tell(before: Table, move: int, after: Table, seat: int | None) -> str:
    step, first, second, _ = parts(move)
    player = seat_name(before.player)
    if step == Step.ROLLED:
        return f"{player} rolled {f'a {first}' if seat == before.player else 'in secret'}."
    if step == Step.BID:
        return f"{player} bid {('a', 'two')[first - 1]} {second}{'s' * (first - 1)}."
    return f"{player} called liar. The dice showed {after.dice[0]} and {after.dice[1]}."


class Seen:
    sides: Annotated[Ints, MOST_SIDES]
    die: Annotated[Ints, MOST_SIDES]
    own_bids: Annotated[Grid, PLAYERS, MOST_SIDES]
    other_bids: Annotated[Grid, PLAYERS, MOST_SIDES]


def observe(table: Table, seat: int, seen: Seen) -> None:
    seen.sides[table.sides - 1] = 1
    for face in range(MOST_SIDES):
        seen.die[face] = table.dice[seat] == face + 1
        for count in range(PLAYERS):
            seen.own_bids[count][face] = table.bidders[count][face] == seat + 1
            seen.other_bids[count][face] = table.bidders[count][face] == PLAYERS - seat


RULES = Rules(
    Table,
    most_moves=PLAYERS * MOST_SIDES,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=score,
    encoding=Encoding(Seen, observe, actions=NOTATION.moves(Step.BID, Step.LIAR)),
)

GAME = text_game(
    "liars_dice",
    About("Liar’s Dice", pitch="Bid on dice that you cannot see, or call the bluff.", guide=GUIDE),
    options=(
        players_option(PLAYERS, PLAYERS),
        Number("sides", "Sides of a die", default=MOST_SIDES, least=2, most=MOST_SIDES),
    ),
    rules=RULES,
    notation=NOTATION,
    tell=tell,
    layout=layout,
    hidden=[Hidden("dice", dealt_by=Step.ROLLED, sides="sides")],
)
