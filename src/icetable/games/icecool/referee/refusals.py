"""Whether a step of ICECOOL2 that is not listed can be played, and if not, why."""

from itertools import combinations
from math import dist, remainder

from icetable.core.errors import IllegalMove
from icetable.core.text.messages import Mention, Message
from icetable.games.icecool.board import Board
from icetable.games.icecool.board.geometry import PENGUIN_RADIUS
from icetable.games.icecool.physics import Flick
from icetable.games.icecool.physics.flick import FULL_TURN
from icetable.games.icecool.referee import steps
from icetable.games.icecool.referee.legal_moves import is_stuck
from icetable.games.icecool.referee.places import catchers_area
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.steps import Landed, Step

NEAR_DIRECTION = 300  # tenths of a degree
NEAR_SPOT = 45  # of 100, from the middle of the penguin to its side or its head

EXPECTED: dict[Phase, tuple[tuple[type, ...], str]] = {
    Phase.PLACING: ((steps.Place,), "the Catcher's place comes first, as in 'place 365 445'"),
    Phase.AIMING: (
        (steps.ToLine, steps.Announce, steps.MoveFish, Flick),
        "a flick comes next, as in 'flick 90 40'",
    ),
    Phase.SLIDING: ((Landed,), "the flick's outcome comes next, as in 'landed 2 at 420 95'"),
    Phase.DRAWING: ((steps.Drew,), "a card is drawn next, as in 'drew 2'"),
    Phase.USING_CARDS: (
        (steps.Skate, steps.MoveFish, steps.End),
        "the turn closes with a card's ability, or 'end'",
    ),
}
REQUIREMENTS: dict[type, str] = {
    steps.ToLine: "only a penguin beyond that room's orange line, or in its door, may move to it",
    steps.Announce: "a task needs a face-down 1 that shows it",
    steps.Skate: "a skate needs two face-down 1s with those tasks",
    steps.Drew: "the deck has no such card left",
}


def judge(position: Position, step: Step, legal: list[Step]) -> Step:
    if reason := why_not(position, step):
        raise IllegalMove(reason)
    return step


def is_near(step: Step, wanted: Step) -> bool:
    """A lesson asks for a direction and a kind of flick, and forgives the power."""
    if not (isinstance(step, Flick) and isinstance(wanted, Flick)):
        return step == wanted
    turn = abs(remainder(step.direction - wanted.direction, FULL_TURN))
    spot = dist((step.side, step.height), (wanted.side, wanted.height))
    return turn <= NEAR_DIRECTION and spot <= NEAR_SPOT


def why_not(position: Position, step: Step) -> Message | None:
    kinds, reminder = EXPECTED[position.phase]
    if not isinstance(step, kinds):
        return Message(reminder)
    if is_stuck(position) and not isinstance(step, steps.ToLine):
        return Message("the penguin is stuck in a door, and must first move to an orange line")
    match step:
        case Flick():
            return None
        case steps.Place():
            return why_not_place(position, step)
        case Landed():
            return why_not_land(position, step)
        case steps.MoveFish():
            return why_not_fish(position, step)
        case steps.Announce() if position.has_announced:
            return Message("a task has been announced in this turn already")
    return Message(REQUIREMENTS[type(step)])


def why_not_place(position: Position, step: steps.Place) -> Message | None:
    area = catchers_area(position.board)
    if area.holds(*step.point):
        return None
    return Message(
        "the Catcher starts inside the {name}'s orange line: "
        "x from {x0} to {x1}, and y from {y0} to {y1}",
        **area._asdict(),
    )


def why_not_fish(position: Position, step: steps.MoveFish) -> Message:
    if position.face_down[position.player].count(steps.Card(2)) < 2:
        return Message("moving a fish needs two face-down 2s")
    if position.phase == Phase.USING_CARDS and position.left_the_boxes:
        return Message("no fish may be moved after leaving the boxes")
    if step.seat >= position.players or step.source not in position.fish[step.seat]:
        owner, door = Mention(step.seat), steps.door_name(step.source)
        return Message("none of {owner:'s} fish is on door {door}", owner=owner, door=door)
    return Message("a fish must go to another door, and not to one in its own penguin's room")


def why_not_land(position: Position, landed: Landed) -> Message | None:
    board, happenings = position.board, landed.happenings
    moved = [seat for seat, _ in landed.rests]
    touched = [each.other for each in happenings if isinstance(each, steps.Touched)]
    for seat in [*moved, *touched, *(each.seat for each in happenings)]:
        if seat >= position.players or position.places[seat] is None:
            return Message("{who} {who:has|have} no penguin on the board", who=Mention(seat))
    if len(set(moved)) < len(moved):
        return Message("a penguin comes to rest only once")
    for _, rest in landed.rests:
        if rest and board.room_at(*rest) is None:
            return Message(
                "{x} {y} is in no room: write 'out' for outside the boxes", x=rest[0], y=rest[1]
            )
    places = filter(None, (dict(enumerate(position.places)) | dict(landed.rests)).values())
    if any(dist(a, b) < 2 * PENGUIN_RADIUS for a, b in combinations(places, 2)):
        return Message("two penguins cannot stand in one place")
    return why_not_happen(board, happenings)


def why_not_happen(board: Board, happenings: tuple[steps.Happening, ...]) -> Message | None:
    for each in happenings:
        if isinstance(each, steps.Passed) and all(door.rooms != each.door for door in board.doors):
            return Message("this board has no door {door}", door=steps.door_name(each.door))
        if isinstance(each, steps.Jumped) and max(each.rooms) >= len(board.rooms):
            return Message("this board has only {rooms} rooms", rooms=len(board.rooms))
    return None
