"""What happened in each step of ICECOOL2, as one seat saw it."""

from collections import Counter
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.core.game import StepDescription
from icetable.core.text.words import counted, listed, seat_name
from icetable.games.icecool.physics import DEAD_ZONE, Flick
from icetable.games.icecool.referee.position import Next, Position, score
from icetable.games.icecool.referee.rules import Verdict, verdict_on
from icetable.games.icecool.referee.steps import (
    Announce,
    Card,
    Drew,
    Jumped,
    Landed,
    MoveFish,
    Passed,
    Place,
    Rooms,
    Skate,
    Step,
    Task,
    ToLine,
)
from icetable.games.icecool.view.film import IceCoolFilm, film_again
from icetable.games.icecool.view.seat_view import IceCoolCard, as_list, card_of

HOPPING_HEIGHT = 60  # of the flick, from 0 to 100
TASKS = {
    Task.JUMP: "jump a wall into the next room",
    Task.DOORS: "pass two doors in one flick",
    Task.BOUNCE: "bounce off a wall and then pass a door",
}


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
    merit: int  # how much it deserves a replay


class IceCoolCue(TypedDict):
    kind: Literal["shot", "draw", "skate"]
    seat: int
    shot: NotRequired[IceCoolShot]
    card: NotRequired[IceCoolCard]  # for the seat that drew it


def tell(before: Position, step: Step, after: Position, seat: int | None) -> StepDescription:
    player = seat_name(before.player)
    match step:
        case Place():
            return StepDescription(
                f"{player} became the Catcher for round {before.round} of {before.rounds}.", 1.0
            )
        case ToLine():
            return StepDescription(f"{player} stepped to the orange line.", 0.7)
        case Announce(task):
            return StepDescription(f"{player} called a task: {TASKS[task]}.", 1.4)
        case MoveFish(owner, _, goal):
            door = door_words(before, goal)
            return StepDescription(
                f"{player} turned up two 2s and moved {seat_name(owner)}'s fish to {door}.", 1.8
            )
        case Landed():
            return tell_landing(before, step, after)
        case Drew(card):
            return tell_draw(before.owed_cards[0], card, seat)
        case Skate():
            cue = IceCoolCue(kind="skate", seat=before.player)
            return StepDescription(
                f"{player} turned up two 1s and skated into another turn.", 1.2, cue
            )
        case _:
            return StepDescription("", 0)


def door_words(position: Position, door: Rooms) -> str:
    return "the door between the {} and the {}".format(
        *(position.board.rooms[r].name for r in door)
    )


def card_words(card: Card) -> str:
    return f"a {card.value}" + (f" with the task “{TASKS[card.task]}”" if card.task else "")


def tell_draw(owner: int, card: Card, seat: int | None) -> StepDescription:
    cue, secret = IceCoolCue(kind="draw", seat=owner), ""
    if seat == owner:
        cue["card"], secret = card_of(card), f"It was {card_words(card)}."
    return StepDescription(f"{seat_name(owner)} drew a card.", 0.9, cue, secret)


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
        merit=merit_of(before, landed, verdict),
    )
    sentences = [journey(before, landed), *results(before, verdict), *consequence(before, after)]
    seconds = (film["seconds"] if film else 0.6) + 0.4 + 0.5 * min(len(sentences) - 1, 3)
    return StepDescription(
        " ".join(sentences), seconds, IceCoolCue(kind="shot", seat=before.player, shot=shot)
    )


def own_deeds(position: Position, landed: Landed) -> tuple[int, int]:
    """How many different doors the flicked penguin passed, and how many jumps it made."""
    own = {each for each in landed.happenings if each.seat == position.player}
    return sum(isinstance(e, Passed) for e in own), sum(isinstance(e, Jumped) for e in own)


def journey(position: Position, landed: Landed) -> str:
    player, (doors, jumps) = seat_name(position.player), own_deeds(position, landed)
    rest = dict(landed.rests).get(position.player, position.penguin)
    room = rest and position.board.room_at(*rest)
    if not isinstance(room, int):
        return f"{player} flew out of the school, and went back."
    verb = "jumped" if jumps else verb_for(position.flick)
    way = f"through {counted(doors, 'door')} into" if doors > 1 else "into"
    if room == position.board.room_at(*position.penguin):
        way = "around"
    return f"{player} {verb} {way} the {position.board.rooms[room].name}."


def verb_for(flick: Flick | None) -> str:
    if flick and flick.height > HOPPING_HEIGHT:
        return "hopped"
    return "curved" if flick and abs(flick.side) > DEAD_ZONE else "slid"


def results(position: Position, verdict: Verdict) -> list[str]:
    winners = Counter(prize.seat for prize in verdict.fish)
    sentences = [f"{seat_name(s)} won {'a' if n == 1 else n} fish!" for s, n in winners.items()]
    if verdict.caught:
        sentences.append(
            f"{seat_name(position.catcher)} caught {listed(map(seat_name, verdict.caught))}!"
        )
    if verdict.did_task:
        sentences.append("Task done!")
    return sentences


def consequence(before: Position, after: Position) -> list[str]:
    if after.then == Next.NEXT_ROUND:
        return [f"That ended round {before.round}."]
    if after.then == Next.NEXT_PLAYER:
        return [f"{seat_name(before.runners[0])} went back to the red circle."]
    return []


def merit_of(position: Position, landed: Landed, verdict: Verdict) -> int:
    doors, jumps = own_deeds(position, landed)
    gains = sum(prize.seat == position.player for prize in verdict.fish) + verdict.did_task
    gains += len(verdict.caught) if position.player == position.catcher else 0
    return 10 * gains + 3 * doors + 4 * jumps


def ending(position: Position) -> str:
    winners = members_of(position.winners)
    best = score(position, winners[0])
    names = listed(map(seat_name, winners))
    text = f"After {position.rounds} rounds, {names} had the most points: {best}."
    is_tie_break = sum(score(position, seat) == best for seat in range(position.players)) > len(
        winners
    )
    return f"{text} The tie went to the most cards." if is_tie_break else text
