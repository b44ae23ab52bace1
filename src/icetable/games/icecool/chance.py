"""Chance in ICECOOL2: the deck, and the simulator's outcome for a flick."""

from collections.abc import Sequence

from icetable.core.stream import Stream, below
from icetable.games.icecool.board import Board
from icetable.games.icecool.choices import is_open, legal
from icetable.games.icecool.ground import KITCHEN, free_point
from icetable.games.icecool.physics import Event, Flick, Kind, Point, Shot, simulate
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.steps import (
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
from icetable.games.icecool.table import Phase, Table


def weight(table: Table, drew: Drew) -> int:
    return table.deck[drew.card]


def sample(table: Table, stream: Stream) -> Step:
    if table.phase == Phase.DRAWING:
        return Drew(any_card(table, stream))
    if table.phase == Phase.SLIDING and table.flick:
        places = standing(table.board, table.places)
        shot = simulate(table.board, places, table.player, table.flick, stream)
        return outcome_of(table.board, places, shot)
    steps = legal(table)
    if is_open(table):
        steps.append(
            any_place(table, stream) if table.phase == Phase.PLACING else any_flick(stream)
        )
    return steps[below(stream, len(steps))]


def any_card(table: Table, stream: Stream) -> Card:
    cards = [card for card, count in table.deck.items() for _ in range(count)]
    return cards[below(stream, len(cards))]


def any_place(table: Table, stream: Stream) -> Place:
    kitchen, inset = table.board.rooms[KITCHEN], table.board.line_inset
    x = between(stream, kitchen.x0 + inset, kitchen.x1 - inset)
    return Place((x, between(stream, kitchen.y0 + inset, kitchen.y1 - inset)))


def any_flick(stream: Stream) -> Flick:
    side, height = between(stream, -FULL, FULL), between(stream, -FULL, FULL)
    return Flick(between(stream, 0, FULL_TURN - 1), between(stream, 1, FULL), side, max(height, 0))


def between(stream: Stream, least: int, most: int) -> int:
    return least + int(below(stream, most - least + 1))


def redraw(table: Table, seat: int, stream: Stream) -> None:
    """The other seats' face-down cards all go back into the deck before any is drawn again."""
    others = [other for other in range(table.players) if other != seat]
    for other in others:
        for card in table.face_down[other]:
            table.deck[card] += 1
    # An announced task shows one of the player's cards to everyone.
    shown = [Card(1, table.task)] if table.task and table.player != seat else []
    for card in shown:
        table.deck[card] -= 1
    for other in others:
        hand = tuple(shown if other == table.player else ())
        while len(hand) < len(table.face_down[other]):
            hand += (any_card(table, stream),)
            table.deck[hand[-1]] -= 1
        table.face_down[other] = hand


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
