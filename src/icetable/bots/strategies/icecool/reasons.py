"""Why to play a move, checked against trial flicks."""

from collections import Counter
from collections.abc import Iterator
from math import dist
from statistics import fmean
from typing import Final

from icetable.bots.strategies.icecool.distances import distances_on
from icetable.bots.strategies.icecool.flick_search import (
    Effort,
    FlickSearch,
    Stage,
    free_runners,
    place_of,
)
from icetable.bots.strategies.icecool.forecast import Forecaster, after, as_known
from icetable.bots.strategies.icecool.heuristics import saving
from icetable.bots.strategies.icecool.monte_carlo import scorer_for
from icetable.compiled.rng import Stream
from icetable.core.text.messages import Mention, Message
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.referee.legal_moves import skates
from icetable.games.icecool.referee.position import Position
from icetable.games.icecool.referee.rules import verdict_on
from icetable.games.icecool.referee.steps import (
    Announce,
    Landed,
    MoveFish,
    Place,
    Skate,
    Step,
    ToLine,
)
from icetable.games.icecool.view.descriptions import door_words

TRIALS: Final = 50
LEAST_SHARE: Final = 0.15  # of the trials, for a gain to be mentioned
NOTICEABLE: Final = 0.1  # flicks
QUICK_SEARCH: Final = Effort(candidates=100, stages=(Stage(10, 5, 3), Stage(3, 1, 8)))
IT: Final = Message("It")


def reason(real: Position, move: Step, rng: Stream) -> Message:
    position, who = as_known(real, real.player), Mention(real.player)
    match move:
        case Flick():
            return effect(position, IT, move, rng)
        case ToLine():
            return best_effect(after(position, move), Message("A good flick from the line"), rng)
        case Announce():
            flick = best_effect(after(position, move), Message("A good flick"), rng)
            return Message.joined(Message("A miss costs nothing."), flick)
        case Place(point):
            return why_place(position, point)
        case MoveFish():
            return why_move_fish(position, move)
        case Skate():
            return Message("{who} {who:flicks|flick} again, and the two 1s still score.", who=who)
    if skates(position):
        return Message("{who:'s} 1s stay face down, and their tasks can still win cards.", who=who)
    return Message("{who:'s} cards stay face down, for later.", who=who)


def why_place(position: Position, point: Point) -> Message:
    doors = [door for door in position.board.doors if door.fish]
    millimetres, nearest = min((dist(point, (door.x, door.y)), door.rooms) for door in doors)
    return Message(
        "The Catcher waits {cm:.0f} cm from the fish on {door}.",
        cm=millimetres / 10,
        door=door_words(position, nearest),
    )


def why_move_fish(position: Position, move: MoveFish) -> Message:
    if saving(position, move) <= 0:
        template = "The fish goes to {door}, and the two 2s still score."
    elif move.seat == position.player:
        template = "It shortens {runner:'s} way round the fish, and the two 2s still score."
    else:
        template = "It gives {runner} further to go, and the two 2s still score."
    return Message(template, runner=Mention(move.seat), door=door_words(position, move.goal))


def best_effect(position: Position, subject: Message, rng: Stream) -> Message:
    [best, *_] = FlickSearch(position, rng).search(QUICK_SEARCH, scorer_for(position, Forecaster()))
    return effect(position, subject, best.flick, rng)


def effect(position: Position, subject: Message, flick: Flick, rng: Stream) -> Message:
    outcomes = FlickSearch(position, rng).outcomes(flick, TRIALS)
    counts = Counter(gain for landed in outcomes for gain in gains(position, landed))
    sentences = [
        Message(template, flick=IT if index else subject, who=who, count=count, trials=TRIALS)
        for index, ((template, who), count) in enumerate(counts.most_common(2))
        if count >= LEAST_SHARE * TRIALS
    ]
    return Message.joined(*sentences) or positioning(position, subject, outcomes)


def gains(position: Position, landed: Landed) -> Iterator[tuple[str, Mention | None]]:
    """A template for each thing that an outcome wins, and whom it is about."""
    verdict = verdict_on(position, landed)
    if any(prize.seat == position.player for prize in verdict.fish):
        yield "{flick} wins a fish in {count} of {trials} trials.", None
    for seat in verdict.caught if position.player == position.catcher else []:
        yield "{flick} catches {who} in {count} of {trials} trials.", Mention(seat)
    if verdict.did_task:
        yield "{flick} does the task in {count} of {trials} trials.", None


def positioning(position: Position, subject: Message, outcomes: list[Landed]) -> Message:
    """The room where a flick that wins nothing mostly ends, and what is good about being there."""
    distances, player = distances_on(position.board), position.player
    rests = [dict(landed.rests).get(player) or position.penguin for landed in outcomes]
    room, count = Counter(map(distances.room, rests)).most_common(1)[0]
    here = advantages(position, position.penguin)
    there = [advantages(position, rest) for rest in rests if distances.room(rest) == room]
    better = [key for key in here if fmean(each[key] for each in there) > here[key] + NOTICEABLE]
    ending = Message(
        "{flick} ends in the {room} in {count} of {trials} trials.",
        flick=subject,
        room=position.board.rooms[room].name,
        count=count,
        trials=TRIALS,
    )
    flicks_again = position.flicks + position.players < position.max_flicks
    return Message.joined(ending, *map(Message, better if flicks_again else []))


def advantages(position: Position, point: Point) -> dict[str, float]:
    """In flicks, by the sentence that says so. More is better."""
    distances, free = distances_on(position.board), free_runners(position)
    if position.player == position.catcher:
        chase = min(distances.to_penguin(point, place_of(position, seat)) for seat in free)
        return {"That is nearer a Runner.": -chase}
    found = {
        "That is better for a fish.": -distances.to_fish(point, position.fish[position.player])
    }
    if position.player in free:
        found["That is safer from the Catcher."] = distances.to_penguin(
            place_of(position, position.catcher), point
        )
    return found
