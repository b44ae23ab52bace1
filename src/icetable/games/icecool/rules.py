"""The referee of ICECOOL2. It takes a flick's outcome as data, and simulates nothing.

`docs/games/icecool.md` has the rulings.
"""

from typing import NamedTuple

from icetable.core.kit import finish, only, seat_after
from icetable.core.position import CHANCE
from icetable.games.icecool.board import Board
from icetable.games.icecool.ground import free_point, in_circle, point_on_line, start_of
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.steps import (
    Announce,
    Bounced,
    Card,
    Drew,
    End,
    Jumped,
    Landed,
    MoveFish,
    Passed,
    Place,
    Skate,
    Step,
    Task,
    ToLine,
    Touched,
)
from icetable.games.icecool.table import DECK, MOST_TRIES, ONE_POINT, Next, Phase, Table, score


class Verdict(NamedTuple):
    """What a flick achieved."""

    fish: list[Passed]  # one for each fish won, in order
    caught: list[int]
    did_task: bool


def set_up(players: int, tournament: bool, board: Board, max_flicks: int) -> Table:
    table = Table(
        players,
        board,
        tournament,
        max_flicks,
        places=[],
        fish=[],
        face_down=[()] * players,
        face_up=[()] * players,
        deck={} if tournament else dict(DECK),
    )
    start_round(table)
    return table


def start_round(table: Table) -> None:
    table.round += 1
    table.turn += 1
    table.flicks, table.task = 0, None
    table.places, table.catches = [None] * table.players, [0] * table.players
    table.openers = table.runners
    fish = tuple(door.rooms for door in table.board.doors if door.fish)
    table.fish = [() if seat == table.catcher else fish for seat in range(table.players)]
    table.player = table.catcher
    ask_player(table, Phase.PLACING)


def start_turn(table: Table, seat: int) -> None:
    table.turn += 1
    table.player, table.tries = seat, 0
    table.task, table.has_announced = None, False
    if table.places[seat] is None:
        put(table, seat, start_of(table.board))
    ask_player(table, Phase.AIMING)


def ask_player(table: Table, phase: Phase) -> None:
    table.phase, table.to_move = phase, table.player


def put(table: Table, seat: int, point: Point) -> None:
    table.places[seat] = free_point(table.board, point, table.others(seat))


def apply(table: Table, step: Step) -> None:
    player = table.player
    match step:
        case Place(point):
            table.places[player] = point
            start_turn(table, seat_after(table, player))
        case ToLine(room):
            table.places[player] = point_on_line(
                table.board, room, table.penguin, table.others(player)
            )
        case Announce(task):
            table.task, table.has_announced = task, True
        case MoveFish():
            move_fish(table, step)
        case Flick():
            table.flick, table.phase, table.to_move = step, Phase.SLIDING, CHANCE
        case Landed():
            land(table, step)
        case Drew(card):
            table.deck[card] -= 1
            table.face_down[table.owed_cards.pop(0)] += (card,)
            go_on(table)
        case Skate(tasks):
            turn_up(table, *(Card(1, task) for task in tasks))
            start_turn(table, player)
        case End():
            start_turn(table, seat_after(table, player))


def turn_up(table: Table, *cards: Card) -> None:
    hand = list(table.face_down[table.player])
    for card in cards:
        hand.remove(card)
    table.face_down[table.player] = tuple(hand)
    table.face_up[table.player] += cards


def move_fish(table: Table, step: MoveFish) -> None:
    turn_up(table, Card(2), Card(2))
    fish = list(table.fish[step.seat])
    fish[fish.index(step.source)] = step.goal
    table.fish[step.seat] = tuple(fish)
    if table.phase == Phase.USING_CARDS:
        go_on(table)


def verdict_on(table: Table, landed: Landed) -> Verdict:
    passes = dict.fromkeys(each for each in landed.happenings if isinstance(each, Passed))
    touches = [{each.seat, each.other} for each in landed.happenings if isinstance(each, Touched)]
    return Verdict(
        fish=[each for each in passes for _ in range(table.fish[each.seat].count(each.door))],
        caught=[
            seat
            for seat in table.runners
            if {seat, table.catcher} in touches and table.catches[seat] < table.catches_needed
        ],
        did_task=table.task is not None and achieves(table, landed, table.task),
    )


def achieves(table: Table, landed: Landed, task: Task) -> bool:
    own = [each for each in landed.happenings if each.seat == table.player]
    if task == Task.JUMP:
        return any(isinstance(each, Jumped) and table.board.adjacent(*each.rooms) for each in own)
    if task == Task.DOORS:
        return len({each for each in own if isinstance(each, Passed)}) >= 2
    bounce = Bounced(table.player)
    return bounce in own and any(isinstance(each, Passed) for each in own[own.index(bounce) :])


def land(table: Table, landed: Landed) -> None:
    verdict = verdict_on(table, landed)
    table.flicks += 1
    table.tries += 1
    settle(table, dict(landed.rests))
    for prize in verdict.fish:
        table.fish[prize.seat] = tuple(
            door for door in table.fish[prize.seat] if door != prize.door
        )
        table.owed_cards.append(prize.seat)
    if verdict.did_task:
        turn_up(table, Card(1, table.task))
        table.task = None
        table.owed_cards.append(table.player)
    for seat in verdict.caught:
        table.catches[seat] += 1
    table.then = what_follows(table, verdict)
    prepare_for(table, table.then)
    go_on(table)


def settle(table: Table, rests: dict[int, Point | None]) -> None:
    """A penguin that left the boxes goes back to where it stood, once the others are at rest."""
    starts = table.places.copy()
    table.left_the_boxes = table.player in rests and rests[table.player] is None
    for seat, rest in rests.items():
        table.places[seat] = rest
    for seat, rest in rests.items():
        if rest is None and (start := starts[seat]):
            put(table, seat, start)


def all_caught(table: Table) -> bool:
    return all(table.catches[seat] == table.catches_needed for seat in table.runners)


def what_follows(table: Table, verdict: Verdict) -> Next:
    has_all_fish = any(not table.fish[seat] for seat in table.runners)
    if has_all_fish or all_caught(table) or table.flicks == table.max_flicks:
        return Next.NEXT_ROUND
    if verdict.caught and table.players == 2:
        return Next.NEXT_PLAYER
    stayed = not table.left_the_boxes and in_circle(table.board, table.penguin)
    if table.player in table.openers and stayed and table.tries < MOST_TRIES:
        return Next.TRY_AGAIN
    return Next.USE_CARDS


def prepare_for(table: Table, then: Next) -> None:
    match then:
        case Next.NEXT_ROUND:
            caught = [seat for seat in table.runners if table.catches[seat]]
            free = [seat for seat in table.runners if seat not in caught]
            table.owed_cards += [table.catcher] * (1 + len(caught)) + free
        case Next.NEXT_PLAYER:
            table.openers = table.runners
            put(table, table.runners[0], start_of(table.board))
        case Next.TRY_AGAIN:
            put(table, table.player, start_of(table.board))
        case Next.USE_CARDS:
            table.openers = [seat for seat in table.openers if seat != table.player]


def go_on(table: Table) -> None:
    while table.owed_cards and not any(table.deck.values()):
        table.face_up[table.owed_cards.pop(0)] += (ONE_POINT,)
    if table.owed_cards:
        table.phase, table.to_move = Phase.DRAWING, CHANCE
    elif table.then == Next.NEXT_ROUND:
        end_round(table)
    elif table.then == Next.TRY_AGAIN:
        ask_player(table, Phase.AIMING)
    elif table.then == Next.USE_CARDS and len(table.face_down[table.player]) >= 2:
        ask_player(table, Phase.USING_CARDS)
    else:
        start_turn(table, seat_after(table, table.player))


def end_round(table: Table) -> None:
    if table.round < table.rounds:
        start_round(table)
        return
    standings = [(score(table, seat), len(table.cards(seat))) for seat in range(table.players)]
    finish(table, sum(only(seat) for seat, each in enumerate(standings) if each == max(standings)))
