"""Why to play a move, in words that trial flicks bear out."""

from collections import Counter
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
from icetable.bots.strategies.icecool.forecast import after, as_known
from icetable.bots.strategies.icecool.heuristics import saving
from icetable.bots.strategies.icecool.monte_carlo import scorer_for
from icetable.compiled.rng import Stream
from icetable.core.text.words import listed, seat_name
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
WORTH_A_WORD: Final = 0.15  # of the trials
NOTICEABLE: Final = 0.1  # flicks
LOOK: Final = Effort(candidates=100, stages=(Stage(10, 5, 3), Stage(3, 1, 8)))


def reason(real: Position, move: Step, rng: Stream) -> str:
    position = as_known(real, real.player)
    match move:
        case Flick():
            return f"it {effect(position, move, rng)}"
        case ToLine():
            return f"from the line, a good flick {best_effect(after(position, move), rng)}"
        case Announce():
            return (
                f"a miss costs nothing, and a good flick {best_effect(after(position, move), rng)}"
            )
        case Place(point):
            return guarding(position, point)
        case MoveFish():
            return moving(position, move)
        case Skate():
            return "you flick again, and the two 1s still score"
    if skates(position):
        return "you keep your 1s, and each of their tasks can still win a card"
    return "you keep your cards face down, to use them later"


def guarding(position: Position, point: Point) -> str:
    doors = [door for door in position.board.doors if door.fish]
    millimetres, nearest = min((dist(point, (door.x, door.y)), door.rooms) for door in doors)
    return f"you wait {millimetres / 10:.0f} cm from the fish on {door_words(position, nearest)}"


def moving(position: Position, move: MoveFish) -> str:
    if saving(position, move) <= 0:
        return f"the fish goes to {door_words(position, move.goal)}, and the two 2s still score"
    if move.seat == position.player:
        return "it shortens your way round the fish, and the two 2s still score"
    return f"it gives {seat_name(move.seat)} further to go, and the two 2s still score"


def best_effect(position: Position, rng: Stream) -> str:
    return effect(
        position, FlickSearch(position, rng).search(LOOK, scorer_for(position))[0].flick, rng
    )


def effect(position: Position, flick: Flick, rng: Stream) -> str:
    outcomes = FlickSearch(position, rng).outcomes(flick, TRIALS)
    counts = Counter(gain for landed in outcomes for gain in gains(position, landed))
    gained = [f"{gain} in {n}" for gain, n in counts.most_common(2) if n >= WORTH_A_WORD * TRIALS]
    return f"{listed(gained)} of {TRIALS} trials" if gained else positioning(position, outcomes)


def gains(position: Position, landed: Landed) -> list[str]:
    verdict = verdict_on(position, landed)
    caught = verdict.caught if position.player == position.catcher else []
    return [
        *(["wins a fish"] if any(prize.seat == position.player for prize in verdict.fish) else []),
        *(f"catches {seat_name(seat)}" for seat in caught),
        *(["does the task"] if verdict.did_task else []),
    ]


def positioning(position: Position, outcomes: list[Landed]) -> str:
    """The room where a flick that wins nothing mostly ends, and what is good about being there."""
    distances, player = distances_on(position.board), position.player
    rests = [dict(landed.rests).get(player) or position.penguin for landed in outcomes]
    room, count = Counter(map(distances.room, rests)).most_common(1)[0]
    here = advantages(position, position.penguin)
    there = [advantages(position, rest) for rest in rests if distances.room(rest) == room]
    better = [key for key in here if fmean(each[key] for each in there) > here[key] + NOTICEABLE]
    verb = "stays in" if room == distances.room(position.penguin) else "reaches"
    ending = f"{verb} the {position.board.rooms[room].name} in {count} of {TRIALS} trials"
    return f"{ending}, {listed(better)}" if better else ending


def advantages(position: Position, point: Point) -> dict[str, float]:
    """In flicks. More is better."""
    distances, free = distances_on(position.board), free_runners(position)
    if position.player == position.catcher:
        chase = min(distances.to_penguin(point, place_of(position, seat)) for seat in free)
        return {"nearer a Runner": -chase}
    found = {"better placed for a fish": -distances.to_fish(point, position.fish[position.player])}
    if position.player in free:
        found["safer from the Catcher"] = distances.to_penguin(
            place_of(position, position.catcher), point
        )
    return found
