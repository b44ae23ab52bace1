"""Why to play a move, in words that trial flicks bear out."""

from collections import Counter
from math import dist
from statistics import fmean
from typing import Final

from icetable.bots.knowhow.icecool.flicks import Effort, Heat, Rehearsal, free_runners, place_of
from icetable.bots.knowhow.icecool.outlook import after, as_known
from icetable.bots.knowhow.icecool.study import judge_for
from icetable.bots.knowhow.icecool.thumb import saving
from icetable.bots.knowhow.icecool.ways import ways_of
from icetable.core.stream import Stream
from icetable.core.words import listed, seat_name
from icetable.games.icecool.choices import skates
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.rules import verdict_on
from icetable.games.icecool.steps import Announce, Landed, MoveFish, Place, Skate, Step, ToLine
from icetable.games.icecool.story import door_words
from icetable.games.icecool.table import Table

TRIALS: Final = 50
WORTH_A_WORD: Final = 0.15  # of the trials
NOTICEABLE: Final = 0.1  # flicks
LOOK: Final = Effort(ideas=100, heats=(Heat(10, 5, 3), Heat(3, 1, 8)))


def reason(real: Table, move: Step, stream: Stream) -> str:
    table = as_known(real, real.player)
    match move:
        case Flick():
            return f"it {effect(table, move, stream)}"
        case ToLine():
            return f"from the line, a good flick {best_effect(after(table, move), stream)}"
        case Announce():
            return (
                f"a miss costs nothing, and a good flick {best_effect(after(table, move), stream)}"
            )
        case Place(point):
            return guarding(table, point)
        case MoveFish():
            return moving(table, move)
        case Skate():
            return "you flick again, and the two 1s still score"
    if skates(table):
        return "you keep your 1s, and each of their tasks can still win a card"
    return "you keep your cards face down, to use them later"


def guarding(table: Table, point: Point) -> str:
    doors = [door for door in table.board.doors if door.fish]
    millimetres, nearest = min((dist(point, (door.x, door.y)), door.rooms) for door in doors)
    return f"you wait {millimetres / 10:.0f} cm from the fish on {door_words(table, nearest)}"


def moving(table: Table, move: MoveFish) -> str:
    if saving(table, move) <= 0:
        return f"the fish goes to {door_words(table, move.goal)}, and the two 2s still score"
    if move.seat == table.player:
        return "it shortens your way round the fish, and the two 2s still score"
    return f"it gives {seat_name(move.seat)} further to go, and the two 2s still score"


def best_effect(table: Table, stream: Stream) -> str:
    return effect(table, Rehearsal(table, stream).search(LOOK, judge_for(table))[0].flick, stream)


def effect(table: Table, flick: Flick, stream: Stream) -> str:
    outcomes = Rehearsal(table, stream).outcomes(flick, TRIALS)
    counts = Counter(gain for landed in outcomes for gain in gains(table, landed))
    gained = [f"{gain} in {n}" for gain, n in counts.most_common(2) if n >= WORTH_A_WORD * TRIALS]
    return f"{listed(gained)} of {TRIALS} trials" if gained else positioning(table, outcomes)


def gains(table: Table, landed: Landed) -> list[str]:
    verdict = verdict_on(table, landed)
    caught = verdict.caught if table.player == table.catcher else []
    return [
        *(["wins a fish"] if any(prize.seat == table.player for prize in verdict.fish) else []),
        *(f"catches {seat_name(seat)}" for seat in caught),
        *(["does the task"] if verdict.did_task else []),
    ]


def positioning(table: Table, outcomes: list[Landed]) -> str:
    """The room where a flick that wins nothing mostly ends, and what is good about being there."""
    ways, player = ways_of(table.board), table.player
    rests = [dict(landed.rests).get(player) or table.penguin for landed in outcomes]
    room, count = Counter(map(ways.room, rests)).most_common(1)[0]
    here = merits(table, table.penguin)
    there = [merits(table, rest) for rest in rests if ways.room(rest) == room]
    better = [key for key in here if fmean(each[key] for each in there) > here[key] + NOTICEABLE]
    verb = "stays in" if room == ways.room(table.penguin) else "reaches"
    ending = f"{verb} the {table.board.rooms[room].name} in {count} of {TRIALS} trials"
    return f"{ending}, {listed(better)}" if better else ending


def merits(table: Table, point: Point) -> dict[str, float]:
    """In flicks. More is better."""
    ways, free = ways_of(table.board), free_runners(table)
    if table.player == table.catcher:
        chase = min(ways.to_penguin(point, place_of(table, seat)) for seat in free)
        return {"nearer a Runner": -chase}
    found = {"better placed for a fish": -ways.to_fish(point, table.fish[table.player])}
    if table.player in free:
        found["safer from the Catcher"] = ways.to_penguin(place_of(table, table.catcher), point)
    return found
