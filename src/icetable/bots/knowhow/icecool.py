"""ICECOOL2: try flicks in the simulator, and prefer those that still work with the bot's own error.

It reads no card but those of the seat to move.
"""

from collections.abc import Iterator
from math import atan2, degrees, dist
from statistics import fmean
from typing import NamedTuple

from icetable.bots.knowhow.icecool_value import Valuer
from icetable.core.state import State
from icetable.core.stream import Stream
from icetable.games.icecool.chance import any_place, between, outcome_of, standing
from icetable.games.icecool.choices import is_stuck, tasks_in_hand
from icetable.games.icecool.ground import room_of, start_of
from icetable.games.icecool.physics import Flick, Point, simulate, with_error
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.rules import achieves
from icetable.games.icecool.steps import Announce, End, Landed, MoveFish, Skate, Step, Task, ToLine
from icetable.games.icecool.table import Phase, Table

MM_FOR_A_POWER = 9
KINDS_OF_IDEA = 5
REFINING_ERROR = 2.5  # how far a variation strays from a good flick, in usual errors


class Skill(NamedTuple):
    ideas: int  # flicks that are tried once
    finalists: int  # the best of those, and as many variations, which are tried again
    trials: int  # for each finalist
    shakiness: float  # the bot's own error, on top of everyone's, in usual errors


SKILLS = {
    "easy": Skill(ideas=12, finalists=1, trials=1, shakiness=12.0),
    "medium": Skill(ideas=25, finalists=2, trials=1, shakiness=7.0),
    "hard": Skill(ideas=330, finalists=17, trials=9, shakiness=0.0),
}


class Plan(NamedTuple):
    worth: float
    flick: Flick
    outcomes: list[Landed]


class Flicker:
    def choose(self, state: State, level: str, stream: Stream) -> Step:
        table: Table = state.position()
        if table.phase == Phase.PLACING:
            places = [any_place(table, stream) for _ in range(1 + SKILLS[level].finalists)]
            return max(places, key=lambda place: Valuer(table).of_start(place.point))
        if fish_move := best_fish_move(table, state.legal):
            return fish_move
        if table.phase == Phase.USING_CARDS:
            # Cards score just the same face up, so another turn costs only their tasks.
            return next((step for step in state.legal if isinstance(step, Skate)), End())
        return aim(state, SKILLS[level], stream)


def best_fish_move(table: Table, legal: list[Step]) -> MoveFish | None:
    moves = [step for step in legal if isinstance(step, MoveFish)]
    best = max(moves, key=Valuer(table).of_fish_move, default=None)
    return best if best and Valuer(table).of_fish_move(best) > 0 else None


def aim(state: State, skill: Skill, stream: Stream) -> Step:
    table: Table = state.position()
    lines = [step for step in state.legal if isinstance(step, ToLine)]
    if lines:
        # Stepping off a wall nearly always helps, so it is decided on a quick look.
        quick = skill._replace(ideas=skill.ideas // 3, finalists=1 + skill.finalists // 4)
        tables = [state.game.rules.after(table, line) for line in lines]
        worths = [best_plan(each, quick, stream).worth for each in tables]
        staying = None if is_stuck(table) else best_plan(table, quick, stream)
        if staying is None or max(worths) >= staying.worth:
            return lines[worths.index(max(worths))]
    plan = best_plan(table, skill, stream)
    if tasks := [step.task for step in state.legal if isinstance(step, Announce)]:
        likeliest = max(tasks, key=lambda task: successes(table, plan, task))
        if successes(table, plan, likeliest):
            return Announce(likeliest)
    return Flick(*map(int, with_error(plan.flick, stream, skill.shakiness)))


def successes(table: Table, plan: Plan, task: Task) -> int:
    return sum(achieves(table, landed, task) for landed in plan.outcomes)


def best_plan(table: Table, skill: Skill, stream: Stream) -> Plan:
    places = standing(table.board, table.places)
    tasks = [table.task] if table.task else [] if table.has_announced else tasks_in_hand(table)
    valuer = Valuer(table, set(tasks))
    error = (1 + skill.shakiness**2) ** 0.5

    def tried(flick: Flick, trials: int, error: float) -> Plan:
        shots = (
            simulate(table.board, places, table.player, flick, stream, error=error)
            for _ in range(trials)
        )
        outcomes = [outcome_of(table.board, places, shot) for shot in shots]
        return Plan(fmean(map(valuer.of_outcome, outcomes)), flick, outcomes)

    def best(plans: list[Plan], count: int) -> list[Flick]:
        return [plan.flick for plan in sorted(plans, key=lambda plan: -plan.worth)[:count]]

    good = best(
        [tried(flick, 1, 0) for flick in ideas(table, skill.ideas, stream)], skill.finalists
    )
    good += [Flick(*map(int, with_error(flick, stream, REFINING_ERROR))) for flick in good]
    last = best([tried(flick, skill.trials, error) for flick in good], 1 + skill.finalists // 6)
    return max(
        (tried(flick, 3 * skill.trials, error) for flick in last), key=lambda plan: plan.worth
    )


def ideas(table: Table, count: int, stream: Stream) -> Iterator[Flick]:
    """What a person would think of: straight at things, curves that end near them, and jumps."""
    start, board = table.penguin, table.board
    room, goals = room_of(board, start), goals_of(table)
    doors = [(door.x, door.y) for door in board.doors if room in door.rooms]
    in_sight = [goal for goal in goals if room_of(board, goal) == room] + doors
    for number in range(count):
        target = in_sight[number // KINDS_OF_IDEA % len(in_sight)]
        direction = bearing(start, target)
        power = min(int(dist(start, target) / MM_FOR_A_POWER) + between(stream, 5, 45), FULL)
        match number % KINDS_OF_IDEA:
            case 0 | 1:
                yield Flick((direction + between(stream, -40, 40)) % FULL_TURN, power)
            case 2:
                side = between(stream, -FULL, FULL)
                yield Flick((direction - side * between(stream, 0, 4)) % FULL_TURN, power, side)
            case 3:
                yield Flick(between(stream, 0, FULL_TURN - 1), between(stream, 4, 70))
            case _:
                direction = bearing(start, goals[between(stream, 0, len(goals) - 1)])
                direction += between(stream, -150, 150)
                yield Flick(direction % FULL_TURN, between(stream, 30, 95), 0, FULL)


def goals_of(table: Table) -> list[Point]:
    """The Runners who are still to be caught, or the player's fish."""
    if table.player != table.catcher:
        return [(d.x, d.y) for d in table.board.doors if d.rooms in table.fish[table.player]]
    free = [seat for seat in table.runners if table.catches[seat] < table.catches_needed]
    return [table.places[seat] or start_of(table.board) for seat in free]


def bearing(start: Point, target: Point) -> int:
    return round(10 * degrees(atan2(target[0] - start[0], start[1] - target[1]))) % FULL_TURN


KNOW_HOW = Flicker()
