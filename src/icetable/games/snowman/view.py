"""Snowman Meltdown as players see it. Nothing in this game is secret."""

from itertools import groupby

from typing_extensions import TypedDict

from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.compiled.position import OVER
from icetable.games.snowman.comet import AXES, SUIT_NAMES
from icetable.games.snowman.notation import NOTATION
from icetable.games.snowman.rules import (
    IDLE_LIMIT,
    NONE,
    SNOWMEN,
    Phase,
    Position,
    Step,
    battleground,
    free_destinations,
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
            {"id": id_of(owner, snowman), "seat": owner, "square": square, "height": height}
            for owner in range(position.players)
            for snowman, square in enumerate(position.squares[owner])
            if (height := position.heights[owner][snowman])
        ],
        players=[player(position, owner) for owner in range(position.players)],
        idle_limit=IDLE_LIMIT,
        fight=fight(position),
        offers=offers(position, moves),
    )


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
        free = free_destinations(position, square)
        for move in alike:
            text, goal = NOTATION.write(move), parts(move)[3]
            price = 0 if has(free, goal) else 1
            found.append(
                {"move": text, "kind": "move", "snowman": snowman, "square": goal, "price": price}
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
