"""The steps of ICECOOL2 that can be listed."""

from itertools import combinations

from icetable.games.icecool.ground import doorway_at, lines_open_to, rooms_holding
from icetable.games.icecool.steps import (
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
from icetable.games.icecool.table import Phase, Table


def is_stuck(table: Table) -> bool:
    return table.phase == Phase.AIMING and doorway_at(table.board, table.penguin) is not None


def is_open(table: Table) -> bool:
    """The Catcher's place, a flick and its outcome are continuous."""
    return table.phase in (Phase.PLACING, Phase.AIMING, Phase.SLIDING) and not is_stuck(table)


def is_private(table: Table) -> bool:
    may_use_cards = table.phase in (Phase.AIMING, Phase.USING_CARDS) and not is_stuck(table)
    return may_use_cards and bool(table.face_down[table.player])


def legal(table: Table) -> list[Step]:
    match table.phase:
        case Phase.AIMING if is_stuck(table):
            return lines(table)
        case Phase.AIMING:
            return [*lines(table), *announcements(table), *fish_moves(table)]
        case Phase.DRAWING:
            return [Drew(card) for card, count in table.deck.items() if count]
        case Phase.USING_CARDS:
            return [*skates(table), *([] if table.left_the_boxes else fish_moves(table)), End()]
    return []


def lines(table: Table) -> list[Step]:
    rooms = [] if table.has_announced else lines_open_to(table.board, table.penguin)
    return list(map(ToLine, rooms))


def tasks_in_hand(table: Table) -> list[Task]:
    hand = table.face_down[table.player]
    return [task for task in Task for card in hand if card.task == task]


def announcements(table: Table) -> list[Step]:
    return [] if table.has_announced else list(map(Announce, dict.fromkeys(tasks_in_hand(table))))


def skates(table: Table) -> list[Step]:
    return list(map(Skate, dict.fromkeys(combinations(tasks_in_hand(table), 2))))


def fish_moves(table: Table) -> list[Step]:
    if table.face_down[table.player].count(Card(2)) < 2:
        return []
    return [
        MoveFish(seat, source, door.rooms)
        for seat in table.runners
        for barred in [rooms_holding(table.board, table.places[seat])]
        for source in dict.fromkeys(table.fish[seat])
        for door in table.board.doors
        if door.rooms != source and barred.isdisjoint(door.rooms)
    ]
