"""The steps of ICECOOL2 that can be listed."""

from itertools import combinations

from icetable.games.icecool.referee.places import doorway_at, lines_open_to, rooms_holding
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.steps import (
    Announce,
    Card,
    Drew,
    End,
    MoveFish,
    Skate,
    Step,
    Task,
    ToLine,
)


def is_stuck(position: Position) -> bool:
    is_aiming = position.phase == Phase.AIMING
    return is_aiming and doorway_at(position.board, position.penguin) is not None


def is_open(position: Position) -> bool:
    """The Catcher's place, a flick and its outcome are continuous."""
    return position.phase in (Phase.PLACING, Phase.AIMING, Phase.SLIDING) and not is_stuck(position)


def is_private(position: Position) -> bool:
    may_use_cards = position.phase in (Phase.AIMING, Phase.USING_CARDS) and not is_stuck(position)
    return may_use_cards and bool(position.face_down[position.player])


def legal(position: Position) -> list[Step]:
    match position.phase:
        case Phase.AIMING if is_stuck(position):
            return lines(position)
        case Phase.AIMING:
            return [*lines(position), *announcements(position), *fish_moves(position)]
        case Phase.DRAWING:
            return [Drew(card) for card, count in position.deck.items() if count]
        case Phase.USING_CARDS:
            fish = [] if position.left_the_boxes else fish_moves(position)
            return [*skates(position), *fish, End()]
    return []


def lines(position: Position) -> list[Step]:
    return list(map(ToLine, lines_open_to(position.board, position.penguin)))


def tasks_in_hand(position: Position) -> list[Task]:
    hand = position.face_down[position.player]
    return [task for task in Task for card in hand if card.task == task]


def announcements(position: Position) -> list[Step]:
    tasks = [] if position.has_announced else tasks_in_hand(position)
    return list(map(Announce, dict.fromkeys(tasks)))


def skates(position: Position) -> list[Step]:
    return list(map(Skate, dict.fromkeys(combinations(tasks_in_hand(position), 2))))


def fish_moves(position: Position) -> list[Step]:
    if position.face_down[position.player].count(Card(2)) < 2:
        return []
    return [
        MoveFish(seat, source, door.rooms)
        for seat in position.runners
        for barred in [rooms_holding(position.board, position.places[seat])]
        for source in dict.fromkeys(position.fish[seat])
        for door in position.board.doors
        if door.rooms != source and barred.isdisjoint(door.rooms)
    ]
