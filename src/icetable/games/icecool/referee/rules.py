"""The referee of ICECOOL2. It takes a flick's outcome as data, and simulates nothing.

`docs/games/icecool.md` has the rulings.
"""

from typing import NamedTuple

from icetable.compiled.bitset import only
from icetable.compiled.position import CHANCE
from icetable.compiled.turns import finish, seat_after
from icetable.games.icecool.board import Board
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.referee.places import free_point, in_circle, point_on_line, start_of
from icetable.games.icecool.referee.position import (
    DECK,
    ONE_POINT,
    Next,
    Phase,
    Position,
    score,
)
from icetable.games.icecool.referee.steps import (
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


class Verdict(NamedTuple):
    """What a flick achieved."""

    fish: list[Passed]  # one for each fish won, in order
    caught: list[int]
    did_task: bool


def set_up(
    players: int,
    tournament: bool,
    board: Board,
    max_flicks: int,
    opening_tries: int,
    any_touch: bool,
    out_counts: bool,
) -> Position:
    position = Position(
        players,
        board,
        tournament,
        max_flicks,
        opening_tries,
        any_touch,
        out_counts,
        places=[],
        fish=[],
        face_down=[()] * players,
        face_up=[()] * players,
        deck={} if tournament else dict(DECK),
    )
    start_round(position)
    return position


def start_round(position: Position) -> None:
    position.round += 1
    position.turn += 1
    position.flicks, position.task = 0, None
    position.places, position.catches = [None] * position.players, [0] * position.players
    position.openers = position.runners
    fish = tuple(door.rooms for door in position.board.doors if door.fish)
    position.fish = [() if seat == position.catcher else fish for seat in range(position.players)]
    position.player = position.catcher
    ask_player(position, Phase.PLACING)


def start_turn(position: Position, seat: int) -> None:
    position.turn += 1
    position.player, position.tries = seat, 0
    position.task, position.has_announced = None, False
    if position.places[seat] is None:
        put(position, seat, start_of(position.board))
    ask_player(position, Phase.AIMING)


def ask_player(position: Position, phase: Phase) -> None:
    position.phase, position.to_move = phase, position.player


def put(position: Position, seat: int, point: Point) -> None:
    position.places[seat] = free_point(position.board, point, position.others(seat))


def place_on_line(position: Position, room: int) -> Point:
    return point_on_line(position.board, room, position.penguin, position.others(position.player))


def apply(position: Position, step: Step) -> None:
    player = position.player
    match step:
        case Place(point):
            position.places[player] = point
            start_turn(position, seat_after(position, player))
        case ToLine(room):
            position.places[player] = place_on_line(position, room)
        case Announce(task):
            position.task, position.has_announced = task, True
        case MoveFish():
            move_fish(position, step)
        case Flick():
            position.flick, position.phase, position.to_move = step, Phase.SLIDING, CHANCE
        case Landed():
            land(position, step)
        case Drew(card):
            position.deck[card] -= 1
            position.face_down[position.owed_cards.pop(0)] += (card,)
            continue_turn(position)
        case Skate(tasks):
            turn_up(position, *(Card(1, task) for task in tasks))
            start_turn(position, player)
        case End():
            start_turn(position, seat_after(position, player))


def turn_up(position: Position, *cards: Card) -> None:
    hand = list(position.face_down[position.player])
    for card in cards:
        hand.remove(card)
    position.face_down[position.player] = tuple(hand)
    position.face_up[position.player] += cards


def move_fish(position: Position, step: MoveFish) -> None:
    turn_up(position, Card(2), Card(2))
    fish = list(position.fish[step.seat])
    fish[fish.index(step.source)] = step.goal
    position.fish[step.seat] = tuple(fish)
    if position.phase == Phase.USING_CARDS:
        continue_turn(position)


def verdict_on(position: Position, landed: Landed) -> Verdict:
    if not position.out_counts and (position.player, None) in landed.rests:
        return Verdict(fish=[], caught=[], did_task=False)
    may_catch = position.any_touch or position.player == position.catcher
    passes = dict.fromkeys(each for each in landed.happenings if isinstance(each, Passed))
    touches = [{each.seat, each.other} for each in landed.happenings if isinstance(each, Touched)]
    return Verdict(
        fish=[each for each in passes for _ in range(position.fish[each.seat].count(each.door))],
        caught=[
            seat
            for seat in position.runners
            if may_catch
            and {seat, position.catcher} in touches
            and position.catches[seat] < position.catches_needed
        ],
        did_task=position.task is not None and achieves(position, landed, position.task),
    )


def achieves(position: Position, landed: Landed, task: Task) -> bool:
    own = [each for each in landed.happenings if each.seat == position.player]
    if task == Task.JUMP:
        jumps = (each.rooms for each in own if isinstance(each, Jumped))
        return any(position.board.adjacent(*rooms) for rooms in jumps)
    if task == Task.DOORS:
        return len({each for each in own if isinstance(each, Passed)}) >= 2
    bounce = Bounced(position.player)
    return bounce in own and any(isinstance(each, Passed) for each in own[own.index(bounce) :])


def land(position: Position, landed: Landed) -> None:
    verdict = verdict_on(position, landed)
    position.flicks += 1
    position.tries += 1
    come_to_rest(position, dict(landed.rests))
    for prize in verdict.fish:
        hanging = position.fish[prize.seat]
        position.fish[prize.seat] = tuple(door for door in hanging if door != prize.door)
        position.owed_cards.append(prize.seat)
    if verdict.did_task:
        turn_up(position, Card(1, position.task))
        position.task = None
        position.owed_cards.append(position.player)
    for seat in verdict.caught:
        position.catches[seat] += 1
    position.then = what_follows(position, verdict)
    prepare_for(position, position.then)
    continue_turn(position)


def come_to_rest(position: Position, rests: dict[int, Point | None]) -> None:
    """A penguin that left the boxes goes back to where it stood, once the others are at rest."""
    starts = position.places.copy()
    position.left_the_boxes = position.player in rests and rests[position.player] is None
    for seat, rest in rests.items():
        position.places[seat] = rest
    for seat, rest in rests.items():
        if rest is None and (start := starts[seat]):
            put(position, seat, start)


def all_caught(position: Position) -> bool:
    return all(position.catches[seat] == position.catches_needed for seat in position.runners)


def what_follows(position: Position, verdict: Verdict) -> Next:
    has_all_fish = any(not position.fish[seat] for seat in position.runners)
    if has_all_fish or all_caught(position) or position.flicks == position.max_flicks:
        return Next.NEXT_ROUND
    if verdict.caught and position.players == 2:
        return Next.NEXT_PLAYER
    stayed = not position.left_the_boxes and in_circle(position.board, position.penguin)
    if position.player in position.openers and stayed and position.tries < position.opening_tries:
        return Next.TRY_AGAIN
    return Next.USE_CARDS


def prepare_for(position: Position, then: Next) -> None:
    match then:
        case Next.NEXT_ROUND:
            caught = [seat for seat in position.runners if position.catches[seat]]
            free = [seat for seat in position.runners if seat not in caught]
            position.owed_cards += [position.catcher] * (1 + len(caught)) + free
        case Next.NEXT_PLAYER:
            position.openers = position.runners
            put(position, position.runners[0], start_of(position.board))
        case Next.TRY_AGAIN:
            put(position, position.player, start_of(position.board))
        case Next.USE_CARDS:
            position.openers = [seat for seat in position.openers if seat != position.player]


def continue_turn(position: Position) -> None:
    while position.owed_cards and not any(position.deck.values()):
        position.face_up[position.owed_cards.pop(0)] += (ONE_POINT,)
    if position.owed_cards:
        position.phase, position.to_move = Phase.DRAWING, CHANCE
    elif position.then == Next.NEXT_ROUND:
        end_round(position)
    elif position.then == Next.TRY_AGAIN:
        ask_player(position, Phase.AIMING)
    elif position.then == Next.USE_CARDS and len(position.face_down[position.player]) >= 2:
        ask_player(position, Phase.USING_CARDS)
    else:
        start_turn(position, seat_after(position, position.player))


def end_round(position: Position) -> None:
    if position.round < position.rounds:
        start_round(position)
        return
    seats = range(position.players)
    standings = [(score(position, seat), len(position.cards(seat))) for seat in seats]
    finish(position, sum(only(seat) for seat in seats if standings[seat] == max(standings)))
