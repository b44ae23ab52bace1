"""ICECOOL2 as a seat sees it. `hand` is the only way that a face-down card gets into a view.

Lengths are millimetres, x east and y south. Doors are numbered in the order of the plan.
"""

from typing import Literal

from typing_extensions import TypedDict

from icetable.compiled.position import OVER
from icetable.games.icecool.board import Board
from icetable.games.icecool.notation import write
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.referee.legal_moves import is_open, is_stuck
from icetable.games.icecool.referee.position import DECK, Phase, Position
from icetable.games.icecool.referee.rules import place_on_line
from icetable.games.icecool.referee.steps import (
    Announce,
    Card,
    End,
    MoveFish,
    Place,
    Skate,
    Step,
    ToLine,
)

AVERAGE_CARD = sum(card.value * count for card, count in DECK.items()) // sum(DECK.values())


class IceCoolRoom(TypedDict):
    name: str
    x0: int
    y0: int
    x1: int
    y1: int


class IceCoolDoor(TypedDict):
    rooms: list[int]
    x: int
    y: int
    width: int
    runs_east: bool  # its wall does


class IceCoolPlan(TypedDict):
    rooms: list[IceCoolRoom]  # the first holds the red circle, and the second is the Catcher's
    doors: list[IceCoolDoor]
    boxes: list[list[float]]  # walls and lintels: x0, y0, z0, x1, y1, z1, with z up
    circle: list[int]  # x, y, radius
    wall_height: int
    door_height: int
    line_inset: int


class IceCoolCard(TypedDict):
    value: int
    task: str | None


class IceCoolPlayer(TypedDict):
    place: list[int] | None
    fish: list[int]  # the doors on which theirs still hang
    catches: int  # in this round; from the first, the Catcher holds their ID
    face_up: list[IceCoolCard]
    face_down: int
    hand: list[IceCoolCard] | None  # the face-down cards, for their owner and at the end
    points: int  # of the cards that this view shows
    likely_points: int  # with each face-down card at the deck's average


class IceCoolLine(TypedDict):
    move: str
    room: int
    place: list[int]


class IceCoolCardUse(TypedDict):
    move: str
    tasks: list[str]  # of the 1s that it needs


class IceCoolFishMove(TypedDict):
    move: str
    seat: int
    source: int
    goal: int


class IceCoolFlick(TypedDict):
    move: str
    direction: float  # degrees clockwise from north
    power: int
    side: int
    height: int


class IceCoolPlacing(TypedDict):
    move: str
    place: list[int]


class IceCoolBoard(TypedDict):
    plan: IceCoolPlan
    tournament: bool
    round: int
    rounds: int
    catcher: int
    catches_needed: int
    player: int
    players: list[IceCoolPlayer]
    task: str | None  # announced for this flick
    stuck: bool
    # The rest is offered to the seat to move alone.
    open: Literal["place", "flick"] | None
    lines: list[IceCoolLine]
    tasks: list[IceCoolCardUse]
    skates: list[IceCoolCardUse]
    fish_moves: list[IceCoolFishMove]
    may_end: bool
    # Continuous moves cannot all be listed, so these hold only those that are marked.
    flicks: list[IceCoolFlick]
    placings: list[IceCoolPlacing]


def plan_of(board: Board) -> IceCoolPlan:
    return IceCoolPlan(
        rooms=[IceCoolRoom(name=r.name, x0=r.x0, y0=r.y0, x1=r.x1, y1=r.y1) for r in board.rooms],
        doors=[
            IceCoolDoor(
                rooms=list(door.rooms),
                x=door.x,
                y=door.y,
                width=door.width,
                runs_east=board.wall_of(door).runs_east,
            )
            for door in board.doors
        ],
        boxes=list(map(list, board.boxes)),
        circle=list(board.circle),
        wall_height=board.wall_height,
        door_height=board.door_height,
        line_inset=board.line_inset,
    )


def as_list(place: Point | None) -> list[int] | None:
    return None if place is None else list(place)


def card_of(card: Card) -> IceCoolCard:
    return IceCoolCard(value=card.value, task=card.task and card.task.value)


def board(position: Position, seat: int | None, steps: list[Step]) -> IceCoolBoard:
    may_move = (seat == position.to_move or bool(steps)) and is_open(position)
    is_before_landing = position.phase in (Phase.AIMING, Phase.SLIDING)
    return IceCoolBoard(
        plan=plan_of(position.board),
        tournament=position.tournament,
        round=position.round,
        rounds=position.rounds,
        catcher=position.catcher,
        catches_needed=position.catches_needed,
        player=position.player,
        players=[player(position, owner, seat) for owner in range(position.players)],
        task=position.task.value if position.task and is_before_landing else None,
        stuck=is_stuck(position),
        open=("place" if position.phase == Phase.PLACING else "flick") if may_move else None,
        lines=[line(position, step) for step in steps if isinstance(step, ToLine)],
        tasks=[card_use(step) for step in steps if isinstance(step, Announce)],
        skates=[card_use(step) for step in steps if isinstance(step, Skate)],
        fish_moves=[fish_move(position, step) for step in steps if isinstance(step, MoveFish)],
        may_end=End() in steps,
        flicks=[flick_of(step) for step in steps if isinstance(step, Flick)],
        placings=[placing(step) for step in steps if isinstance(step, Place)],
    )


def player(position: Position, owner: int, seat: int | None) -> IceCoolPlayer:
    hand = position.face_down[owner] if owner == seat or position.to_move == OVER else None
    used = sum(card.value for card in position.face_up[owner])
    return IceCoolPlayer(
        place=as_list(position.places[owner]),
        fish=[position.board.door_number(door) for door in position.fish[owner]],
        catches=position.catches[owner],
        face_up=list(map(card_of, position.face_up[owner])),
        face_down=len(position.face_down[owner]),
        hand=None if hand is None else list(map(card_of, hand)),
        points=used + sum(card.value for card in hand or ()),
        likely_points=used + AVERAGE_CARD * len(position.face_down[owner]),
    )


def line(position: Position, step: ToLine) -> IceCoolLine:
    place = place_on_line(position, step.room)
    return IceCoolLine(move=write(step), room=step.room, place=list(place))


def flick_of(flick: Flick) -> IceCoolFlick:
    tenths, power, side, height = flick
    move = write(flick)
    return IceCoolFlick(move=move, direction=tenths / 10, power=power, side=side, height=height)


def placing(step: Place) -> IceCoolPlacing:
    return IceCoolPlacing(move=write(step), place=list(step.point))


def card_use(step: Announce | Skate) -> IceCoolCardUse:
    tasks = step.tasks if isinstance(step, Skate) else [step.task]
    return IceCoolCardUse(move=write(step), tasks=[task.value for task in tasks])


def fish_move(position: Position, step: MoveFish) -> IceCoolFishMove:
    source, goal = (position.board.door_number(door) for door in (step.source, step.goal))
    return IceCoolFishMove(move=write(step), seat=step.seat, source=source, goal=goal)
