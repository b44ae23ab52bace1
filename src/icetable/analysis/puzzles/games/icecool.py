"""Trick shots. A try is simulated with no random error, so luck never decides one."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Final, NamedTuple, cast

import numpy as np

from icetable.analysis.puzzles.kind import Found, Judged, choices_in
from icetable.analysis.puzzles.puzzle import Puzzle, id_for
from icetable.bots.strategies.icecool import HAND_ERROR
from icetable.bots.strategies.icecool.flick_search import Effort, FlickSearch, Stage, candidates
from icetable.core.errors import Error, IllegalMove
from icetable.core.game import AnyGame
from icetable.core.record import write_record
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.core.text.messages import Message
from icetable.games.icecool.chance import outcome_of, standing
from icetable.games.icecool.physics import Flick, simulate
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.steps import Bounced, Jumped, Landed, Passed, Touched

OPTIONS: Final = {"tournament": True}  # so that no card has a part in it
GLANCE: Final = 150  # flicks that a person would think of
MOST_BY_A_GLANCE: Final = 0.12  # of those, that may reach the goal
SEARCH: Final = Effort(GLANCE, (Stage(14, 14, 5), Stage(5, 5, 14), Stage(2, 2, 30)))
TRIALS: Final = 100  # fresh ones, with a person's error
LEAST_WIDTH: Final = 0.4  # of those, that must reach the goal
POSITIONS_A_GAME: Final = 4
EASIEST, HARDEST = 900, 2_000
NEAR_MM: Final = 80  # places on one square of this grid count as the same


class Goal(NamedTuple):
    title: str
    task: str
    first: type[Passed | Bounced | Jumped]
    then: type[Passed | Touched]
    lacks_first: str
    lacks_then: str


GOALS: Final = {
    "two-doors": Goal(
        "Two doors",
        "Slide through two doors with one flick.",
        *(Passed, Passed),
        "That went through no door.",
        "That went through only one door.",
    ),
    "bank-shot": Goal(
        "Off the wall and through",
        "Bounce off a wall, and then slide through a door.",
        *(Bounced, Passed),
        "That hit no wall.",
        "That hit a wall, but went through no door afterwards.",
    ),
    "jump": Goal(
        "A jump",
        "Jump over a wall, and then slide through a door.",
        *(Jumped, Passed),
        "That cleared no wall. Pick the small penguin’s head.",
        "That cleared a wall, but went through no door afterwards.",
    ),
    "wall-catch": Goal(
        "A catch off the wall",
        "Bounce off a wall, and then touch the Runner.",
        *(Bounced, Touched),
        "That hit no wall.",
        "That hit a wall, but did not touch the Runner afterwards.",
    ),
    "jump-catch": Goal(
        "A catch from the air",
        "Jump over a wall, and then touch the Runner.",
        *(Jumped, Touched),
        "That cleared no wall. Pick the small penguin’s head.",
        "That cleared a wall, but did not touch the Runner afterwards.",
    ),
}


def fault_of(goal: Goal, seat: int, landed: Landed) -> str:
    """Empty if the flick reached the goal."""
    if (seat, None) in landed.rests:
        return "That flew out of the school."
    own = [e for e in landed.happenings if seat in (e.seat, getattr(e, "other", None))]
    start = next((n for n, each in enumerate(own) if isinstance(each, goal.first)), None)
    if start is None:
        return goal.lacks_first
    follows = any(isinstance(each, goal.then) and each != own[start] for each in own[start:])
    return "" if follows else goal.lacks_then


def exact_landing(position: Position, flick: Flick) -> Landed:
    places = standing(position.board, position.places)
    return outcome_of(
        position.board, places, simulate(position.board, places, position.player, flick)
    )


def widest_flick(position: Position, goal: Goal, seed: int) -> tuple[Flick, float] | None:
    """With the share of a person's tries at it that reach the goal."""
    search = FlickSearch(position, new_rng(seed, "trick shot"))

    def hits(landings: list[Landed]) -> list[float]:
        return [float(not fault_of(goal, position.player, each)) for each in landings]

    glance = hits(search.outcomes_of(list(candidates(position, GLANCE, search.rng)), 0))
    if not 0 < fmean(glance) <= MOST_BY_A_GLANCE:
        return None
    flick = search.search(SEARCH, hits, HAND_ERROR)[0].flick
    width = fmean(hits(search.outcomes_of([flick] * TRIALS, HAND_ERROR)))
    is_fair = width >= LEAST_WIDTH and hits([exact_landing(position, flick)]) == [1]
    return (flick, width) if is_fair else None


class TrickShots:
    themes: Mapping[str, str] = {theme: goal.title for theme, goal in GOALS.items()}

    def task(self, puzzle: Puzzle) -> Message:
        return Message(goal_of(puzzle).task)

    def find(self, game: AnyGame, seed: int) -> Found | None:
        theme, goal = list(GOALS.items())[seed % len(GOALS)]

        def fits(state: State) -> bool:
            position = cast(Position, state.position())
            is_catcher = position.player == position.catcher
            is_free = position.phase == Phase.AIMING and not state.legal and all(position.places)
            return is_free and is_catcher == (goal.then is Touched)

        states = list(filter(fits, choices_in(game, OPTIONS, seed)))
        for state in Random(seed).sample(states, min(len(states), POSITIONS_A_GAME)):
            position = cast(Position, state.position())
            if found := widest_flick(position, goal, seed):
                (flick, width), record = found, write_record(state)
                ease = (width - LEAST_WIDTH) / (1 - LEAST_WIDTH)
                puzzle = Puzzle(
                    id=id_for(record),
                    record=record,
                    solution=[state.write(cast(Move, flick))],
                    themes=[theme],
                    rating=round(HARDEST - ease * (HARDEST - EASIEST)),
                )
                square = (each // NEAR_MM for each in position.penguin)
                return Found(puzzle, np.zeros(0, np.int32), (seed % len(GOALS), *square))
        return None

    def judge(self, puzzle: Puzzle, start: State, choices: Sequence[str]) -> Judged:
        state, position = start.copy(), cast(Position, start.position())
        if len(choices) != 1 or not isinstance(flick := state.read(choices[0]), Flick):
            raise IllegalMove("a trick shot is one flick")
        state.apply(flick)
        state.apply(landed := exact_landing(position, flick))
        if fault := fault_of(goal_of(puzzle), position.player, landed):
            return Judged("wrong", state, Message(fault))
        return Judged("solved", state, Message("{move}.", move=start.in_words(choices[0])))

    def solved(self, puzzle: Puzzle, start: State) -> Judged:
        return self.judge(puzzle, start, puzzle.solution[:1])


def goal_of(puzzle: Puzzle) -> Goal:
    for theme in GOALS.keys() & puzzle.themes[:1]:
        return GOALS[theme]
    raise Error(f"a trick shot's first theme is its goal: one of {', '.join(GOALS)}")


PUZZLES = TrickShots()
