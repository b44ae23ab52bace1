"""The easy and medium players: a few ideas, judged by rule of thumb, and an unsteady finger."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from icetable.bots.strategies.icecool.flicks import (
    Effort,
    Heat,
    Plan,
    Rehearsal,
    free_runners,
    place_of,
    shaken,
)
from icetable.bots.strategies.icecool.ways import ways_of
from icetable.compiled.rng import Stream, below
from icetable.core.state import State
from icetable.games.icecool.chance import any_place
from icetable.games.icecool.referee.legal_moves import is_stuck
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.rules import achieves, verdict_on
from icetable.games.icecool.referee.steps import (
    Announce,
    End,
    Landed,
    MoveFish,
    Skate,
    Step,
    Task,
    ToLine,
)

CARDS_A_FLICK = 0.35
CATCH = 1.6  # cards: the ID's changes hands, if the round lasts
PLACES_TRIED = 3
GLANCE = Effort(ideas=8, heats=(Heat(1, 0, 3),))


class Skill(NamedTuple):
    effort: Effort
    shakiness: float  # the bot's own error, on top of everyone's, in usual errors
    care: float  # how much a Runner minds the Catcher's reply
    forgetting: int  # how often the cards' abilities are overlooked, in percent


SKILLS = {
    "easy": Skill(Effort(12, (Heat(1, 1, 2),)), shakiness=12.0, care=0.0, forgetting=50),
    "medium": Skill(Effort(25, (Heat(3, 1, 2),)), shakiness=7.0, care=1.5, forgetting=0),
}


def choose(state: State, skill: Skill, rng: Stream) -> Step:
    position: Position = state.position()
    ways = ways_of(position.board)
    if position.phase == Phase.PLACING:
        places = [any_place(position, rng) for _ in range(PLACES_TRIED)]
        return min(places, key=lambda place: sum(ways.exits(place.point).values()))
    forgets = below(rng, 100) < skill.forgetting
    steps = [step for step in state.legal if isinstance(step, ToLine) or not forgets]
    fish_moves = {step: saving(position, step) for step in steps if isinstance(step, MoveFish)}
    if max(fish_moves.values(), default=0) > 0:
        return max(fish_moves, key=fish_moves.__getitem__)
    if position.phase == Phase.USING_CARDS:
        # Cards score just the same face up, so another turn costs only their tasks.
        return next((step for step in steps if isinstance(step, Skate)), End())
    return better_line(state, skill, rng) or aim(position, steps, skill, rng)


def better_line(state: State, skill: Skill, rng: Stream) -> ToLine | None:
    """Stepping off a wall nearly always helps, so it is decided at a glance."""
    position: Position = state.position()
    starts: dict[ToLine | None, Position] = {
        step: state.game.rules.after(position, step)
        for step in state.legal
        if isinstance(step, ToLine)
    }
    if not is_stuck(position):
        starts[None] = position
    if len(starts) == 1:
        return next(iter(starts))
    quick = skill._replace(effort=GLANCE)
    return max(starts, key=lambda line: best_plan(starts[line], [], quick, rng).worth)


def aim(position: Position, steps: list[Step], skill: Skill, rng: Stream) -> Step:
    tasks = [step.task for step in steps if isinstance(step, Announce)]
    plan = best_plan(position, [position.task] if position.task else tasks, skill, rng)
    successes = {
        task: sum(achieves(position, each, task) for each in plan.outcomes) for task in tasks
    }
    if any(successes.values()):
        return Announce(max(tasks, key=successes.__getitem__))
    return shaken(plan.flick, rng, skill.shakiness)


def best_plan(position: Position, tasks: Sequence[Task], skill: Skill, rng: Stream) -> Plan:
    def judge(outcomes: list[Landed]) -> list[float]:
        return [
            cards_from(position, landed, skill.care)
            + any(achieves(position, landed, t) for t in tasks)
            for landed in outcomes
        ]

    return Rehearsal(position, rng).search(skill.effort, judge, hypot(1, skill.shakiness))[0]


def saving(position: Position, move: MoveFish) -> float:
    """The flicks that it saves the player, or costs a rival."""
    ways, place, fish = (
        ways_of(position.board),
        place_of(position, move.seat),
        [*position.fish[move.seat]],
    )
    before = ways.tour(place, fish)
    fish[fish.index(move.source)] = move.goal
    longer = ways.tour(place, fish) - before
    return -longer if move.seat == position.player else longer / len(position.runners)


def cards_from(position: Position, landed: Landed, care: float) -> float:
    """What an outcome wins the player, less the way still to go and the danger of being caught."""
    ways, player = ways_of(position.board), position.player
    verdict, rests = verdict_on(position, landed), dict(landed.rests)
    places = [rests.get(seat) or place_of(position, seat) for seat in range(position.players)]
    worth = sum(
        1 if prize.seat == player else -1 / (position.players - 1) for prize in verdict.fish
    )
    free = [seat for seat in free_runners(position) if seat not in verdict.caught]
    if player == position.catcher:
        chase = min((ways.to_penguin(places[player], places[seat]) for seat in free), default=0)
        return worth + CATCH * len(verdict.caught) - CARDS_A_FLICK * chase
    won = [prize.door for prize in verdict.fish if prize.seat == player]
    fish = [door for door in position.fish[player] if door not in won]
    worth -= CATCH * (player in verdict.caught) + CARDS_A_FLICK * ways.to_fish(places[player], fish)
    if fish and player in free:
        # The Catcher can go for only one Runner at a time.
        worth -= care * CATCH * ways.danger(places[position.catcher], places[player]) / len(free)
    return worth
