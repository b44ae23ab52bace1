"""Chance in ICECOOL2: the deck, and the simulator's outcome for a flick."""

from collections.abc import Sequence

from icetable.compiled.rng import Stream, below
from icetable.games.icecool.board import Board
from icetable.games.icecool.physics import Event, Flick, Kind, Point, Shot, simulate
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.referee.legal_moves import is_open, legal
from icetable.games.icecool.referee.places import catchers_area, free_point
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.steps import (
    Bounced,
    Card,
    Drew,
    Happening,
    Jumped,
    Landed,
    Passed,
    Place,
    Step,
    Touched,
)


def weight(position: Position, drew: Step) -> int:
    assert isinstance(drew, Drew)  # no other outcome can be listed
    return position.deck[drew.card]


def sample(position: Position, rng: Stream) -> Step:
    if position.phase == Phase.DRAWING:
        return Drew(any_card(position, rng))
    if position.phase == Phase.SLIDING and position.flick:
        places = standing(position.board, position.places)
        shot = simulate(position.board, places, position.player, position.flick, rng)
        return outcome_of(position.board, places, shot)
    steps = legal(position)
    if is_open(position):
        is_placing = position.phase == Phase.PLACING
        steps.append(any_place(position, rng) if is_placing else any_flick(rng))
    return steps[below(rng, len(steps))]


def any_card(position: Position, rng: Stream) -> Card:
    cards = [card for card, count in position.deck.items() for _ in range(count)]
    return cards[below(rng, len(cards))]


def any_place(position: Position, rng: Stream) -> Place:
    area = catchers_area(position.board)
    return Place((between(rng, area.x0, area.x1), between(rng, area.y0, area.y1)))


def any_flick(rng: Stream) -> Flick:
    side, height = between(rng, -FULL, FULL), between(rng, -FULL, FULL)
    return Flick(between(rng, 0, FULL_TURN - 1), between(rng, 1, FULL), side, max(height, 0))


def between(rng: Stream, least: int, most: int) -> int:
    return least + int(below(rng, most - least + 1))


def redraw(position: Position, seat: int, rng: Stream) -> None:
    """The other seats' face-down cards all go back into the deck before any is drawn again."""
    others = [other for other in range(position.players) if other != seat]
    for other in others:
        for card in position.face_down[other]:
            position.deck[card] += 1
    # An announced task shows one of the player's cards to everyone.
    shown = [Card(1, position.task)] if position.task and position.player != seat else []
    for card in shown:
        position.deck[card] -= 1
    for other in others:
        hand = tuple(shown if other == position.player else ())
        while len(hand) < len(position.face_down[other]):
            hand += (any_card(position, rng),)
            position.deck[hand[-1]] -= 1
        position.face_down[other] = hand


def standing(board: Board, places: Sequence[Point | None]) -> list[Point | None]:
    """Places that the simulator can start from. A typed record may leave a penguin in a wall."""
    fitted: list[Point | None] = []
    for place in places:
        fitted.append(place and free_point(board, place, fitted))
    return fitted


def outcome_of(board: Board, starts: Sequence[Point | None], shot: Shot) -> Landed:
    happenings = (happening_of(board, event) for event in shot.events)
    ends = zip(starts, shot.places, shot.outside, strict=True)
    return Landed(
        tuple(filter(None, happenings)),
        tuple(
            (seat, None if is_outside else end)
            for seat, (start, end, is_outside) in enumerate(ends)
            if is_outside or end != start
        ),
        shot.flick,
    )


def happening_of(board: Board, event: Event) -> Happening | None:
    match event.kind:
        case Kind.DOOR:
            return Passed(event.penguin, board.doors[event.a].rooms)
        case Kind.WALL:
            return Bounced(event.penguin)
        case Kind.JUMP:
            return Jumped(event.penguin, (event.a, event.b))
        case Kind.TOUCH:
            return Touched(event.penguin, event.a)
    return None
