"""ICECOOL2 in words: each step as one seat saw it, the choice that is due, and the ending."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.core.game import StepDescription
from icetable.core.text.messages import Mention, Message
from icetable.core.views import JsonObject
from icetable.games.icecool.physics import DEAD_ZONE, Flick
from icetable.games.icecool.physics.flick import FULL_TURN
from icetable.games.icecool.referee import steps
from icetable.games.icecool.referee.legal_moves import is_stuck
from icetable.games.icecool.referee.places import KITCHEN, catchers_area, in_circle, room_of
from icetable.games.icecool.referee.position import Next, Phase, Position, score
from icetable.games.icecool.referee.rules import Verdict, verdict_on
from icetable.games.icecool.referee.steps import Landed, Step
from icetable.games.icecool.view.film import IceCoolFilm, film_again
from icetable.games.icecool.view.seat_view import IceCoolCard, as_list, card_of

HOPPING_HEIGHT = 60  # of the flick, from 0 to 100
TASKS = {
    steps.Task.JUMP: "jump a wall into the next room",
    steps.Task.DOORS: "pass two doors in one flick",
    steps.Task.BOUNCE: "bounce off a wall and then pass a door",
}
BEARINGS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
PARTS = (
    ("north-west", "north", "north-east"),
    ("west", "middle", "east"),
    ("south-west", "south", "south-east"),
)
# For a flick that stayed in its room, one that left it, and one that did so by several doors.
JUMPED = (
    "{who} jumped around the {room}.",
    "{who} jumped into the {room}.",
    "{who} jumped through {doors} doors into the {room}.",
)
HOPPED = (
    "{who} hopped around the {room}.",
    "{who} hopped into the {room}.",
    "{who} hopped through {doors} doors into the {room}.",
)
CURVED = (
    "{who} curved around the {room}.",
    "{who} curved into the {room}.",
    "{who} curved through {doors} doors into the {room}.",
)
SLID = (
    "{who} slid around the {room}.",
    "{who} slid into the {room}.",
    "{who} slid through {doors} doors into the {room}.",
)


class IceCoolPrize(TypedDict):
    seat: int
    door: int


class IceCoolShot(TypedDict):
    """All that it takes to show a flick again, at any later time."""

    catcher: int
    starts: list[list[int] | None]
    ends: list[list[int] | None]  # None outside the boxes, and for a penguin that was not there
    fish: list[list[int]]  # as they hung before it
    film: IceCoolFilm | None
    prizes: list[IceCoolPrize]
    caught: list[int]
    did_task: bool
    missed_task: bool
    id_cards: list[int] | None  # by seat: the cards that IDs drew, if this ended the round
    highlight_score: int  # the end screen shows the highest


class IceCoolCue(TypedDict):
    kind: Literal["shot", "draw", "skate"]
    seat: int
    shot: NotRequired[IceCoolShot]
    card: NotRequired[IceCoolCard]  # for the seat that drew it


def prompt(position: Position) -> Message:
    who = Mention(position.player)
    if position.phase == Phase.PLACING:
        return Message("{who} {who:is|are} the Catcher. Pick a place.", who=who)
    if position.phase == Phase.USING_CARDS and position.left_the_boxes:
        return Message("Skate, or end the turn. No fish can be moved after flying out.")
    if position.phase == Phase.USING_CARDS:
        return Message("Use {who:'s} cards, or end the turn.", who=who)
    if is_stuck(position):
        return Message("Stuck in a door! Move to an orange line.")
    if position.player == position.catcher:
        return Message("Flick, and catch a Runner.")
    if position.tries:
        return Message("Flick again, off the red circle.")
    return Message("Flick through a door with {who:'s} fish.", who=who)


def move_in_words(position: Position, step: Step) -> Message:
    match step:
        case steps.Place((x, y)):
            _, x0, y0, x1, y1 = catchers_area(position.board)
            row, column = (
                min(3 * (y - y0) // max(y1 - y0, 1), 2),
                min(3 * (x - x0) // max(x1 - x0, 1), 2),
            )
            room = position.board.rooms[KITCHEN].name
            return Message("Start in the {part} of the {room}", part=PARTS[row][column], room=room)
        case Flick():
            bearing = BEARINGS[round(step.direction * len(BEARINGS) / FULL_TURN) % len(BEARINGS)]
            return Message(order_for(step), bearing=bearing, power=step.power)
        case steps.ToLine(number):
            room = position.board.rooms[number].name
            return Message("Step to the orange line in the {room}", room=room)
        case steps.Announce(task):
            return Message("Call the task: {task}", task=TASKS[task])
        case steps.MoveFish(owner, _, goal):
            door = door_words(position, goal)
            return Message("Move {owner:'s} fish to {door}", owner=Mention(owner), door=door)
    return Message("Skate into another turn" if isinstance(step, steps.Skate) else "End the turn")


def order_for(flick: Flick) -> str:
    if flick.height > HOPPING_HEIGHT:
        return "Jump {bearing}, with power {power}"
    if flick.side > DEAD_ZONE:
        return "Flick {bearing} and curve right, with power {power}"
    if flick.side < -DEAD_ZONE:
        return "Flick {bearing} and curve left, with power {power}"
    return "Slide {bearing}, with power {power}"


def tell(before: Position, step: Step, after: Position, seat: int | None) -> StepDescription:
    who = Mention(before.player)
    match step:
        case steps.Place():
            placed = "{who} became the Catcher for round {round} of {rounds}."
            text = Message(placed, who=who, round=before.round, rounds=before.rounds)
            return StepDescription(text, 1.0)
        case steps.ToLine():
            return StepDescription(Message("{who} stepped to the orange line.", who=who), 0.7)
        case steps.Announce(task):
            text = Message("{who} called a task: {task}.", who=who, task=TASKS[task])
            return StepDescription(text, 1.4)
        case steps.MoveFish(owner, _, goal):
            moved = "{who} turned up two 2s and moved {owner:'s} fish to {door}."
            text = Message(moved, who=who, owner=Mention(owner), door=door_words(before, goal))
            return StepDescription(text, 1.8)
        case Landed():
            return tell_landing(before, step, after)
        case steps.Drew(card):
            return tell_draw(before.owed_cards[0], card, seat)
        case steps.Skate():
            text = Message("{who} turned up two 1s and skated into another turn.", who=who)
            return StepDescription(text, 1.2, IceCoolCue(kind="skate", seat=before.player))
        case _:
            return StepDescription(Message(), 0)


def door_words(position: Position, door: steps.Rooms) -> Message:
    first, second = (position.board.rooms[room].name for room in door)
    return Message("the door between the {first} and the {second}", first=first, second=second)


def tell_draw(owner: int, card: steps.Card, seat: int | None) -> StepDescription:
    cue, secret = IceCoolCue(kind="draw", seat=owner), Message()
    if seat == owner:
        drawn = "It was a {value} with the task “{task}”." if card.task else "It was a {value}."
        secret = Message(drawn, value=card.value, task=card.task and TASKS[card.task])
        cue["card"] = card_of(card)
    return StepDescription(Message("{who} drew a card.", who=Mention(owner)), 0.9, cue, secret)


def tell_landing(before: Position, landed: Landed, after: Position) -> StepDescription:
    board, verdict, rests = before.board, verdict_on(before, landed), dict(landed.rests)
    film = film_again(board, before.places, before.player, landed)
    shot = IceCoolShot(
        catcher=before.catcher,
        starts=list(map(as_list, before.places)),
        ends=[as_list(rests.get(seat, place)) for seat, place in enumerate(before.places)],
        fish=[[board.door_number(door) for door in doors] for doors in before.fish],
        film=film,
        prizes=[IceCoolPrize(seat=p.seat, door=board.door_number(p.door)) for p in verdict.fish],
        caught=verdict.caught,
        did_task=verdict.did_task,
        missed_task=misses_task(before, verdict, after),
        id_cards=id_cards(before, verdict) if after.then == Next.NEXT_ROUND else None,
        highlight_score=highlight_score(before, landed, verdict),
    )
    sentences = [journey(before, landed), *results(before, landed, verdict)]
    sentences += [Message("The task was missed.")] if shot["missed_task"] else []
    sentences += consequence(before, after, shot["id_cards"])
    seconds = (film["seconds"] if film else 0.6) + 0.4 + 0.5 * min(len(sentences) - 1, 3)
    cue = IceCoolCue(kind="shot", seat=before.player, shot=shot)
    return StepDescription(Message.joined(*sentences), seconds, cue)


def misses_task(before: Position, verdict: Verdict, after: Position) -> bool:
    return before.task is not None and not verdict.did_task and after.then != Next.TRY_AGAIN


def id_cards(before: Position, verdict: Verdict) -> list[int]:
    """How many IDs each seat holds after a flick."""
    caught = {seat for seat in before.runners if before.catches[seat]}.union(verdict.caught)
    held = [int(seat not in caught) for seat in range(before.players)]
    held[before.catcher] += len(caught)
    return held


def doors_and_jumps(position: Position, landed: Landed) -> tuple[int, int]:
    """How many different doors the flicked penguin passed, and how many jumps it made."""
    own = {each for each in landed.happenings if each.seat == position.player}
    doors = sum(isinstance(each, steps.Passed) for each in own)
    return doors, sum(isinstance(each, steps.Jumped) for each in own)


def journey(position: Position, landed: Landed) -> Message:
    who, (doors, jumps) = Mention(position.player), doors_and_jumps(position, landed)
    rest = dict(landed.rests).get(position.player, position.penguin)
    if rest is None:
        return Message(
            "{who} flew out of the school, and so went back to where the flick began.", who=who
        )
    around, into, through_doors = JUMPED if jumps else templates_for(position.flick)
    template, room = through_doors if doors > 1 else into, room_of(position.board, rest)
    if room == room_of(position.board, position.penguin):
        template = around
    return Message(template, who=who, doors=doors, room=position.board.rooms[room].name)


def templates_for(flick: Flick | None) -> tuple[str, str, str]:
    if flick and flick.height > HOPPING_HEIGHT:
        return HOPPED
    return CURVED if flick and abs(flick.side) > DEAD_ZONE else SLID


def results(position: Position, landed: Landed, verdict: Verdict) -> Iterator[Message]:
    for seat, rest in landed.rests:
        if rest is None and seat != position.player:
            knocked = "{who} {who:was|were} knocked out of the school, and so put back."
            yield Message(knocked, who=Mention(seat))
    for seat, fish in Counter(prize.seat for prize in verdict.fish).items():
        won = "{who} won a fish!" if fish == 1 else "{who} won {fish} fish!"
        yield Message(won, who=Mention(seat), fish=fish)
    if runners := list(map(Mention, verdict.caught)):
        yield Message("{who} caught {runners}!", who=Mention(position.catcher), runners=runners)
    if verdict.did_task:
        yield Message("Task done!")


def consequence(before: Position, after: Position, ids: list[int] | None) -> Iterator[Message]:
    who = Mention(before.player)
    if ids:
        draw = "{cards} for {who}"
        draws = [Message(draw, cards=n, who=Mention(seat)) for seat, n in enumerate(ids) if n]
        ended = "That ended round {round}. Each ID draws a card: {draws}."
        yield Message(ended, round=before.round, draws=draws)
    elif after.then == Next.USE_CARDS and is_last_weak_opening(before, after):
        stayed = "{who} had {tries} {tries:try|tries} to leave the red circle, so the turn is over."
        yield Message(stayed, who=who, tries=before.opening_tries)
    elif after.then == Next.NEXT_PLAYER:
        yield Message("{who} went back to the red circle.", who=Mention(before.runners[0]))


def is_last_weak_opening(before: Position, after: Position) -> bool:
    rest = after.places[before.player]
    has_stayed = rest is not None and not after.left_the_boxes and in_circle(after.board, rest)
    return before.player in before.openers and has_stayed


def highlight_score(position: Position, landed: Landed, verdict: Verdict) -> int:
    doors, jumps = doors_and_jumps(position, landed)
    gains = sum(prize.seat == position.player for prize in verdict.fish) + verdict.did_task
    gains += len(verdict.caught) if position.player == position.catcher else 0
    return 10 * gains + 3 * doors + 4 * jumps


def ending(position: Position) -> Message:
    scores = [score(position, seat) for seat in range(position.players)]
    winners, best = list(map(Mention, members_of(position.winners))), max(scores)
    won = "After {rounds} rounds, {winners} had the most points: {best}."
    text = Message(won, rounds=position.rounds, winners=winners, best=best)
    if scores.count(best) > len(winners):
        return Message.joined(text, Message("The tie went to the most cards."))
    return text


def without_film(cue: JsonObject) -> JsonObject:
    return {**cue, "shot": {**cue["shot"], "film": None}} if "shot" in cue else cue
