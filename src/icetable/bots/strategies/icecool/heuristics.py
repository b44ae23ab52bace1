"""The first six levels: a few candidate flicks, a heuristic score, and extra error."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from icetable.bots.strategies.icecool.distances import distances_on
from icetable.bots.strategies.icecool.flick_search import (
    Effort,
    FlickSearch,
    Stage,
    TriedFlick,
    free_runners,
    perturbed,
    place_of,
)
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

CARDS_PER_FLICK = 0.35
CATCH = 1.6  # cards: an ID changes hands, if the round lasts
PLACES_TRIED = 3
QUICK_SEARCH = Effort(candidates=8, stages=(Stage(1, 0, 3),))


class Skill(NamedTuple):
    effort: Effort
    error: float  # the bot's own error, on top of everyone's, in usual errors
    care: float  # how much a Runner minds the Catcher's reply
    forgetting: int  # how often the cards' abilities are overlooked, in percent


SKILLS = {
    1: Skill(Effort(8, (Stage(1, 0, 1),)), error=16.0, care=0.0, forgetting=80),
    2: Skill(Effort(12, (Stage(1, 1, 2),)), error=12.0, care=0.0, forgetting=50),
    3: Skill(Effort(15, (Stage(2, 1, 2),)), error=10.0, care=0.5, forgetting=30),
    4: Skill(Effort(25, (Stage(3, 1, 2),)), error=7.0, care=1.5, forgetting=0),
    5: Skill(Effort(40, (Stage(5, 2, 3),)), error=4.0, care=1.5, forgetting=0),
    6: Skill(Effort(80, (Stage(8, 4, 4),)), error=1.5, care=1.5, forgetting=0),
}


def choose(state: State[Position, Step, Position], skill: Skill, rng: Stream) -> Step:
    position = state.position()
    distances = distances_on(position.board)
    if position.phase == Phase.PLACING:
        places = [any_place(position, rng) for _ in range(PLACES_TRIED)]
        return min(places, key=lambda place: sum(distances.exits(place.point).values()))
    forgets = below(rng, 100) < skill.forgetting
    steps = [step for step in state.legal if isinstance(step, ToLine) or not forgets]
    fish_moves = {step: saving(position, step) for step in steps if isinstance(step, MoveFish)}
    if max(fish_moves.values(), default=0) > 0:
        return max(fish_moves, key=fish_moves.__getitem__)
    if position.phase == Phase.USING_CARDS:
        # Cards score just the same face up, so another turn costs only their tasks.
        return next((step for step in steps if isinstance(step, Skate)), End())
    return better_line(state, skill, rng) or aim(position, steps, skill, rng)


def better_line(state: State[Position, Step, Position], skill: Skill, rng: Stream) -> ToLine | None:
    """Stepping off a wall nearly always helps, so a quick search decides it."""
    position = state.position()
    starts: dict[ToLine | None, Position] = {
        step: state.game.rules.after(position, step)
        for step in state.legal
        if isinstance(step, ToLine)
    }
    if not is_stuck(position):
        starts[None] = position
    if len(starts) == 1:
        return next(iter(starts))
    quick = skill._replace(effort=QUICK_SEARCH)
    return max(starts, key=lambda line: best_flick(starts[line], [], quick, rng).value)


def aim(position: Position, steps: list[Step], skill: Skill, rng: Stream) -> Step:
    tasks = [step.task for step in steps if isinstance(step, Announce)]
    tried = best_flick(position, [position.task] if position.task else tasks, skill, rng)
    successes = {
        task: sum(achieves(position, each, task) for each in tried.outcomes) for task in tasks
    }
    if any(successes.values()):
        return Announce(max(tasks, key=successes.__getitem__))
    return perturbed(tried.flick, rng, skill.error)


def best_flick(position: Position, tasks: Sequence[Task], skill: Skill, rng: Stream) -> TriedFlick:
    def score(outcomes: list[Landed]) -> list[float]:
        return [
            cards_from(position, landed, skill.care)
            + any(achieves(position, landed, t) for t in tasks)
            for landed in outcomes
        ]

    return FlickSearch(position, rng).search(skill.effort, score, hypot(1, skill.error))[0]


def saving(position: Position, move: MoveFish) -> float:
    """The flicks that it saves the player, or costs a rival."""
    distances = distances_on(position.board)
    place = place_of(position, move.seat)
    fish = [*position.fish[move.seat]]
    before = distances.tour(place, fish)
    fish[fish.index(move.source)] = move.goal
    longer = distances.tour(place, fish) - before
    return -longer if move.seat == position.player else longer / len(position.runners)


def cards_from(position: Position, landed: Landed, care: float) -> float:
    """What an outcome wins the player, less the way still to go and the danger of being caught."""
    distances, player = distances_on(position.board), position.player
    verdict, rests = verdict_on(position, landed), dict(landed.rests)
    places = [rests.get(seat) or place_of(position, seat) for seat in range(position.players)]
    value = sum(
        1 if prize.seat == player else -1 / (position.players - 1) for prize in verdict.fish
    )
    free = [seat for seat in free_runners(position) if seat not in verdict.caught]
    if player == position.catcher:
        chase = min(
            (distances.to_penguin(places[player], places[seat]) for seat in free), default=0
        )
        return value + CATCH * len(verdict.caught) - CARDS_PER_FLICK * chase
    won = [prize.door for prize in verdict.fish if prize.seat == player]
    fish = [door for door in position.fish[player] if door not in won]
    value -= CATCH * (player in verdict.caught) + CARDS_PER_FLICK * distances.to_fish(
        places[player], fish
    )
    if fish and player in free:
        # The Catcher can go for only one Runner at a time.
        value -= (
            care * CATCH * distances.danger(places[position.catcher], places[player]) / len(free)
        )
    return value
