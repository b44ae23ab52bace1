"""Snowman Meltdown as players see it. Nothing in this game is secret."""

from functools import cache
from itertools import groupby
from typing import NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.compiled.position import OVER
from icetable.games.snowman.comet import AXES, SUIT_NAMES, free_reach, paid_reach, route
from icetable.games.snowman.notation import NOTATION
from icetable.games.snowman.rules import (
    NONE,
    SNOWMEN,
    Phase,
    Position,
    Step,
    battleground,
    seat_of,
    snowman_at,
    total_height,
)

FLAVOURS = dict(
    zip(SUIT_NAMES, ("Cherry Red", "Black Licorice", "Lime Green", "Blue Raspberry"), strict=True)
)


class SnowmanTile(TypedDict):
    suit: str
    value: int
    axis: list[int]  # one way along it, in squares east and south


class SnowmanFigure(TypedDict):
    id: int
    seat: int
    square: int
    height: int
    # Sets of squares, a bit for each: where its tile lets it walk, whoever's turn it is.
    free: int
    priced: int  # none if its owner has no coin


class SnowmanPlayer(TypedDict):
    suit: str
    flavour: str
    coins: int
    idle: int
    height: int
    field: int | None


class SnowmanOffer(TypedDict):
    """A legal move, with the snowman and the square that it is about."""

    move: str
    kind: str
    snowman: int | None
    square: int | None
    price: int
    walk: NotRequired[list[int]]  # squares east and south


class SnowmanFight(TypedDict):
    attacker: int
    victim: int | None


class SnowmanBoard(TypedDict):
    """Squares are numbered from 0, in reading order."""

    player: int
    tiles: list[SnowmanTile]
    snowmen: list[SnowmanFigure]
    players: list[SnowmanPlayer]
    idle_limit: int
    fight: SnowmanFight | None
    offers: list[SnowmanOffer]


def id_of(seat: int, snowman: int) -> int:
    return seat * SNOWMEN + snowman


def id_at(position: Position, seat: int, square: int, height: int) -> int:
    return id_of(seat, snowman_at(position, seat, square, height))


def board(position: Position, seat: int | None, moves: list[int]) -> SnowmanBoard:
    tiles = zip(position.tile_suits[: position.laid], position.tile_values, strict=False)
    return SnowmanBoard(
        player=position.player,
        tiles=[{"suit": SUIT_NAMES[s], "value": v, "axis": [*AXES[s]]} for s, v in tiles],
        snowmen=[
            figure(position, owner, snowman)
            for owner in range(position.players)
            for snowman, height in enumerate(position.heights[owner])
            if height
        ],
        players=[player(position, owner) for owner in range(position.players)],
        idle_limit=position.idle_limit,
        fight=fight(position),
        offers=offers(position, moves),
    )


def figure(position: Position, seat: int, snowman: int) -> SnowmanFigure:
    square = position.squares[seat][snowman]
    suit = position.tile_suits[square]
    free, priced = reach(square, suit, position.tile_values[square], suit == position.suits[seat])
    return {
        "id": id_of(seat, snowman),
        "seat": seat,
        "square": square,
        "height": position.heights[seat][snowman],
        "free": free,
        "priced": priced if position.coins[seat] else 0,
    }


@cache
def reach(square: int, suit: int, value: int, is_own_suit: bool) -> tuple[int, int]:
    """For nothing, and only for a coin."""
    free = free_reach(square, suit, value, is_own_suit)
    return free, paid_reach(square, suit, value) & ~free


@cache
def walk_of(move: int, suit: int, value: int, is_own_suit: bool) -> tuple[str, int, int, int, int]:
    """Its text, its goal, its price, and the squares east and south."""
    _, square, _, goal = parts(move)
    is_free = has(reach(square, suit, value, is_own_suit)[0], goal)
    return NOTATION.write(move), goal, int(not is_free), *route(square, suit, value, goal, is_free)


def player(position: Position, seat: int) -> SnowmanPlayer:
    suit = SUIT_NAMES[position.suits[seat]]
    return SnowmanPlayer(
        suit=suit,
        flavour=FLAVOURS[suit],
        coins=position.coins[seat],
        idle=position.idle[seat],
        height=total_height(position, seat),
        field=None if position.fields[seat] == NONE else position.fields[seat],
    )


def fight(position: Position) -> SnowmanFight | None:
    if position.to_move == OVER or position.phase not in (Phase.FIGHTING, Phase.HELD_UP):
        return None
    victim = id_of(position.to_move, position.victim) if position.phase == Phase.HELD_UP else None
    return SnowmanFight(attacker=id_of(position.player, position.mover), victim=victim)


def offers(position: Position, moves: list[int]) -> list[SnowmanOffer]:
    """Most are walks, so what a snowman's walks share is worked out once."""
    found: list[SnowmanOffer] = []
    for (step, square, height), alike in groupby(moves, key=lambda move: parts(move)[:3]):
        if step != Step.MOVE:
            found += [offer_of(position, move) for move in alike]
            continue
        snowman = id_at(position, position.player, square, height)
        suit, value = position.tile_suits[square], position.tile_values[square]
        is_own_suit = suit == position.suits[position.player]
        for move in alike:
            text, goal, price, *walk = walk_of(move, suit, value, is_own_suit)
            found.append(
                {
                    "move": text,
                    "kind": "move",
                    "snowman": snowman,
                    "square": goal,
                    "price": price,
                    "walk": walk,
                }
            )
    return found


def offer_of(position: Position, move: int) -> SnowmanOffer:
    step, first, height, _ = parts(move)
    offer = SnowmanOffer(
        move=NOTATION.write(move), kind=Step(step).name.lower(), snowman=None, square=None, price=0
    )
    if step == Step.MELT:
        offer["snowman"] = id_at(position, position.player, first, height)
    if step in (Step.ATTACK, Step.HOLDUP):
        offer["snowman"] = id_at(position, seat_of(position, first), battleground(position), height)
    if step == Step.FIELD:
        offer["square"], offer["price"] = first, 1
    return offer
