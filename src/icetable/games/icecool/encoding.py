"""ICECOOL2 in numbers. `docs/encodings.md` describes them."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Annotated, Final

from icetable.compiled.encoding import UpTo
from icetable.compiled.position import Grid, Ints
from icetable.compiled.turns import seen_from
from icetable.core.errors import IllegalMove
from icetable.core.rules.plain_encoding import Controls, PlainEncoding
from icetable.core.text.messages import Message
from icetable.games.icecool.board import Board
from icetable.games.icecool.board.validation import (
    FISH_DOORS,
    LARGEST_BOARD,
    MOST_DOORS,
    MOST_ROOMS,
)
from icetable.games.icecool.physics import PENGUINS, Flick
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.referee.legal_moves import is_open, is_stuck
from icetable.games.icecool.referee.places import catchers_area
from icetable.games.icecool.referee.position import (
    DECK,
    MOST_FLICKS,
    MOST_TRIES,
    ONE_POINT,
    Phase,
    Position,
)
from icetable.games.icecool.referee.steps import (
    Announce,
    End,
    MoveFish,
    Place,
    Skate,
    Step,
    Task,
    ToLine,
)

KINDS: Final = (*DECK, ONE_POINT)  # of cards
MOST_ROUNDS: Final = 4
MOST_CATCHES: Final = 2
MOST_CARDS: Final = sum(DECK.values())
HALF_TURN: Final = FULL_TURN // 2
MILLIMETRES: Final = UpTo(LARGEST_BOARD)


class Seen:
    players: Annotated[int, UpTo(PENGUINS)]
    tournament: int
    rounds_left: Annotated[int, UpTo(MOST_ROUNDS - 1)]
    flicks_left: Annotated[int, UpTo(MOST_FLICKS)]
    player: Annotated[Ints, PENGUINS]
    catcher: Annotated[Ints, PENGUINS]
    phase: Annotated[Ints, len(Phase)]
    tries: Annotated[int, UpTo(MOST_TRIES)]
    stuck: int
    left_the_boxes: int
    has_announced: int
    task: Annotated[Ints, len(Task)]
    on_board: Annotated[Ints, PENGUINS]
    places: Annotated[Grid, PENGUINS, 2, MILLIMETRES]
    openers: Annotated[Ints, PENGUINS]
    catches: Annotated[Ints, PENGUINS, UpTo(MOST_CATCHES)]
    fish: Annotated[Grid, PENGUINS, MOST_DOORS, UpTo(FISH_DOORS)]
    face_up: Annotated[Grid, PENGUINS, len(KINDS), UpTo(MOST_CARDS)]
    face_down: Annotated[Ints, PENGUINS, UpTo(MOST_CARDS)]
    hand: Annotated[Ints, len(DECK), UpTo(max(DECK.values()))]
    circle: Annotated[Ints, 3, MILLIMETRES]
    rooms: Annotated[Grid, MOST_ROOMS, 4, MILLIMETRES]
    doors: Annotated[Grid, MOST_DOORS, 3, MILLIMETRES]


def observe(position: Position, seat: int, seen: Seen) -> None:
    seen.players, seen.tournament = position.players, position.tournament
    seen.rounds_left = position.rounds - position.round
    seen.flicks_left = position.max_flicks - position.flicks
    seen.player[seen_from(position, seat, position.player)] = 1
    seen.catcher[seen_from(position, seat, position.catcher)] = 1
    seen.phase = [phase == position.phase for phase in Phase]
    if position.phase != Phase.PLACING:
        observe_turn(position, seen)
    for owner in range(position.players):
        observe_side(position, owner, seen_from(position, seat, owner), seen)
    seen.hand = [position.face_down[seat].count(card) for card in DECK]
    observe_plan(position.board, seen)


def observe_turn(position: Position, seen: Seen) -> None:
    seen.tries, seen.stuck = position.tries, is_stuck(position)
    seen.left_the_boxes = position.phase == Phase.USING_CARDS and position.left_the_boxes
    seen.has_announced = position.has_announced
    seen.task = [task == position.task for task in Task]


def observe_side(position: Position, owner: int, place: int, seen: Seen) -> None:
    if point := position.places[owner]:
        seen.on_board[place], seen.places[place] = 1, list(point)
    seen.openers[place], seen.catches[place] = owner in position.openers, position.catches[owner]
    for door in position.fish[owner]:
        seen.fish[place][position.board.door_number(door)] += 1
    seen.face_up[place] = [position.face_up[owner].count(card) for card in KINDS]
    seen.face_down[place] = len(position.face_down[owner])


def observe_plan(board: Board, seen: Seen) -> None:
    seen.circle = list(board.circle)
    seen.rooms[: len(board.rooms)] = [[room.x0, room.y0, room.x1, room.y1] for room in board.rooms]
    seen.doors[: len(board.doors)] = [[door.x, door.y, door.width] for door in board.doors]


@dataclass(frozen=True)
class FishChoice:
    """A `MoveFish` on any board, for any seat to move."""

    owner: int  # counted from the player
    source: int  # a door's number
    goal: int


FLICK, PLACE = range(2)
CONTROLS: Final = 4
AT_REST: Final = (0.0,) * CONTROLS
LISTED: Final[list[Step | FishChoice]] = [
    End(),
    *map(ToLine, range(MOST_ROOMS)),
    *map(Announce, Task),
    *map(Skate, combinations_with_replacement(Task, 2)),
    *(FishChoice(*each) for each in product(*map(range, (PENGUINS, MOST_DOORS, MOST_DOORS)))),
]
CHOICES: Final = dict(enumerate(LISTED, start=PLACE + 1))
IDS: Final = {choice: action for action, choice in CHOICES.items()}


def open_ids(position: Position) -> list[int]:
    return [PLACE if position.phase == Phase.PLACING else FLICK] if is_open(position) else []


def move_for(position: Position, action: int, controls: Controls) -> Step:
    if action == FLICK:
        direction, power, side, height = controls
        return Flick(
            round(direction * HALF_TURN) % FULL_TURN,
            along(power, 1, FULL),
            round(side * FULL),
            max(round(height * FULL), 0),  # half of the range slides, as most flicks should
        )
    if action == PLACE:
        _, x0, y0, x1, y1 = catchers_area(position.board)
        return Place((along(controls[0], x0, x1), along(controls[1], y0, y1)))
    choice = CHOICES[action]
    return fish_move(position, choice) if isinstance(choice, FishChoice) else choice


def fish_move(position: Position, choice: FishChoice) -> MoveFish:
    doors = position.board.doors
    if choice.owner >= position.players or max(choice.source, choice.goal) >= len(doors):
        raise IllegalMove(
            Message("it moves a fish of a seat, or at a door, that this game does not have")
        )
    owner = (position.player + choice.owner) % position.players
    return MoveFish(owner, doors[choice.source].rooms, doors[choice.goal].rooms)


def action_for(position: Position, step: Step) -> tuple[int, Controls] | None:
    doors = {door.rooms: number for number, door in enumerate(position.board.doors)}
    match step:
        case Flick(direction, power, side, height):
            turned = (direction + HALF_TURN) % FULL_TURN / HALF_TURN - 1
            return FLICK, (turned, control(power, 1, FULL), side / FULL, height / FULL)
        case Place((x, y)):
            _, x0, y0, x1, y1 = catchers_area(position.board)
            controls = control(x, x0, x1), control(y, y0, y1), 0.0, 0.0
            return (PLACE, controls) if max(map(abs, controls)) <= 1 else None
        case MoveFish(owner, source, goal) if source in doors and goal in doors:
            if owner < position.players:
                relative = seen_from(position, position.player, owner)
                return IDS[FishChoice(relative, doors[source], doors[goal])], AT_REST
    return (IDS[step], AT_REST) if step in IDS else None


def along(control: float, least: int, most: int) -> int:
    return least + round((control + 1) / 2 * (most - least))


def control(value: int, least: int, most: int) -> float:
    return 2 * (value - least) / (most - least) - 1


ENCODING = PlainEncoding(
    Seen,
    observe,
    actions=max(CHOICES) + 1,
    move_for=move_for,
    action_for=action_for,
    controls=CONTROLS,
    open_ids=open_ids,
    version=1,
)
