"""A small card game with hidden hands, to turn into your own: ICETABLE_GAMES=starter icetable"""

from enum import IntEnum
from typing import Annotated, Final

from icetable.authoring import (
    CHANCE,
    About,
    Area,
    Grid,
    Hidden,
    Ints,
    Moves,
    Notation,
    Number,
    Position,
    Rules,
    card,
    counter,
    finish,
    form,
    move_of,
    offer,
    only,
    parts,
    players_option,
    rule,
    seat_after,
    seat_name,
    text_game,
)

PLAYERS: Final = 2
HIGHEST: Final = 9  # cards run from 1, since 0 stands for no card
COPIES: Final = 2  # of each card
LARGEST_HAND: Final = 7

GUIDE: Final = """\
One player leads a card, and the other answers it. The **higher card** wins the trick, and scores
the lower card's number. Of equal cards, the lead wins. The winner of a trick leads to the next, and
when the hands are empty the most points win.
"""


class Step(IntEnum):
    DEALT = 0  # card
    PLAY = 1  # card


class Table(Position):
    hand_size: int
    deck: Annotated[Ints, HIGHEST + 1]  # how many of each card are left
    hands: Annotated[Grid, PLAYERS, LARGEST_HAND]
    led: int  # the card that waits for an answer, or 0
    points: Annotated[Ints, PLAYERS]


def set_up(table: Table, hand_size: int) -> None:
    table.hand_size, table.to_move = hand_size, CHANCE
    table.deck = [0] + [COPIES] * HIGHEST


@rule
def place_of(table: Table, seat: int, value: int) -> int:
    """Where a hand has that card, or -1. The place of 0 is its first empty one."""
    for place in range(table.hand_size):
        if table.hands[seat][place] == value:
            return place
    return -1


def legal(table: Table, moves: Moves) -> None:
    for value in range(1, HIGHEST + 1):
        if table.to_move == CHANCE:
            offer(moves, move_of(Step.DEALT, value), when=table.deck[value] > 0)
        else:
            offer(moves, move_of(Step.PLAY, value), when=place_of(table, table.player, value) >= 0)


def weight(table: Table, outcome: int) -> int:
    return table.deck[parts(outcome)[1]]


def apply(table: Table, move: int) -> None:
    step, value, _, _ = parts(move)
    if step == Step.DEALT:
        deal(table, value)
    else:
        play(table, value)


@rule
def deal(table: Table, value: int) -> None:
    table.deck[value] -= 1
    table.hands[table.player][place_of(table, table.player, 0)] = value
    table.player = seat_after(table, table.player)
    if place_of(table, table.player, 0) < 0:
        table.to_move, table.turn = table.player, 1


@rule
def play(table: Table, value: int) -> None:
    player, other = table.player, seat_after(table, table.player)
    table.hands[player][place_of(table, player, value)] = 0
    if table.led:
        table.player = player if value > table.led else other
        table.points[table.player] += min(value, table.led)
        table.led = 0
    else:
        table.led, table.player = value, other
    if table.turn == PLAYERS * table.hand_size:
        lead = table.points[0] - table.points[1]
        finish(table, only(0) * (lead >= 0) | only(1) * (lead <= 0))
    else:
        table.to_move, table.turn = table.player, table.turn + 1


def score(table: Table, seat: int) -> int:
    return table.points[seat]


CARDS: Final = {value: str(value) for value in range(1, HIGHEST + 1)}
NOTATION = Notation(form(Step.DEALT, "dealt {}", CARDS), form(Step.PLAY, "play {}", CARDS))


def layout(table: Table, seat: int | None) -> list[Area]:
    def hand(owner: int) -> Area:
        values = sorted(filter(None, table.hands[owner]))
        cards = [
            card(v, moves=move_of(Step.PLAY, v)) if owner == seat else card(None) for v in values
        ]
        return Area("", [*cards, counter("Points", table.points[owner])], seat=owner)

    near = seat or 0
    return [hand(1 - near), Area("Led", [card(table.led)] if table.led else []), hand(near)]


def tell(before: Table, move: int, after: Table, seat: int | None) -> str:
    step, value, _, _ = parts(move)
    player = seat_name(before.player)
    if step == Step.DEALT:
        return ""  # the board shows each player their own cards
    if not before.led:
        return f"{player} led {value}."
    return f"{player} played {value}. {seat_name(after.player)} scored {min(value, before.led)}."


RULES = Rules(
    Table, most_moves=HIGHEST, set_up=set_up, legal=legal, apply=apply, score=score, weight=weight
)

GAME = text_game(
    "starter",
    About(
        "Starter", pitch="Win tricks, but with as little to spare as you can.", guide=GUIDE, shelf=0
    ),
    options=(
        players_option(PLAYERS, PLAYERS),
        Number("hand_size", "Cards in a hand", default=5, least=1, most=LARGEST_HAND),
    ),
    rules=RULES,
    notation=NOTATION,
    tell=tell,
    layout=layout,
    hidden=[Hidden("hands", dealt_by=Step.DEALT, stock="deck")],
)
