"""Games of a bot against itself, as lessons for `scripts/train.py`."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

import icetable
from icetable.analysis.review import outcome
from icetable.bots.desk import ROOT, SEATS, Desk, Numbers, Reals, Study
from icetable.bots.network import OUT, appraise
from icetable.bots.slips import ABSURD
from icetable.bots.strategies import icedice, snowman
from icetable.bots.strategies.icedice.features import STUDY as ICEDICE
from icetable.bots.strategies.icedice.turn import WHOLE_TURN, solve
from icetable.bots.strategies.snowman.features import STUDY as SNOWMAN
from icetable.bots.strategies.snowman.thinking import Thought
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream, below
from icetable.core.state import State
from icetable.games.icedice.rules import MOST_TREES, colours_on_counter
from icetable.games.snowman.rules import Phase

# The share of what later turns teach that is passed back a turn: the lambda of TD(lambda).
ICEDICE_HINDSIGHT: Final = 0.8
SNOWMAN_HINDSIGHT: Final = 0.85
# In log-odds. A few slips show the network positions that it would not choose.
ICEDICE_BLUR: Final = 0.07
SNOWMAN_BLUR: Final = 0.08


class Lesson(NamedTuple):
    """A position of the kind that the network judges, and the chances that it should give."""

    features: Numbers
    target: Reals


class Course(NamedTuple):
    study: Study
    play: Callable[[int, Stream], list[Lesson]]
    """One game, for so many players."""
    positions: dict[int, int]
    """How many to learn from, for each number of players."""


def appraised(desk: Desk, state: State) -> Lesson:
    """With the network's present guess for a target."""
    desk.line[ROOT] = state.stored
    appraise(desk, ROOT)
    features = desk.features.reshape(SEATS, -1)[: state.players]
    return Lesson(features.copy(), desk.worths[ROOT, : state.players].copy())


def lesson(features: Numbers, target: Reals) -> Lesson:
    """A seat that is out gets no share, not even of a draw."""
    shares = np.maximum(target, 0) * (features[:, 0] != OUT)
    return Lesson(features, shares / shares.sum())


def play_icedice(players: int, rng: Stream) -> list[Lesson]:
    """A target is the turn's exact value, plus what later turns found the network to be off by.

    So the luck of the dice is no part of it, and few games are needed.
    """
    trees = min(1 + below(rng, 2 * MOST_TREES), MOST_TREES)
    state, turns = icetable.new_state("icedice", players=players, trees=trees), []
    desk = ICEDICE.desk(state.stored)  # one for the game, so that a turn is solved only once
    while state.to_move is not None:
        if state.to_move == CHANCE and not colours_on_counter(state.position()):
            guess = appraised(desk, state)
            solve(desk, ROOT, WHOLE_TURN)
            turns.append((guess, desk.worths[ROOT, :players].copy()))
        if state.to_move == CHANCE or state.is_forced:
            state.apply(state.sample(rng))
        else:
            desk.line[ROOT] = state.stored
            solve(desk, ROOT, WHOLE_TURN)
            state.apply(icedice.pick(desk, ICEDICE_BLUR, rng))
    lessons, error = [], np.zeros(players)
    for guess, exact in reversed(turns):
        target = exact + ICEDICE_HINDSIGHT * error
        lessons.append(lesson(guess.features, target))
        error = target - guess.target
    return lessons


def play_snowman(players: int, rng: Stream) -> list[Lesson]:
    """A target is a blend of what the search found then, what it found later, and the result."""
    state, turns = icetable.new_state("snowman", players=players), []
    desk = SNOWMAN.desk(state.stored)
    while state.to_move is not None:
        if state.to_move == CHANCE or state.is_forced:
            state.apply(state.sample(rng))
            continue
        finding = Thought(state.stored, desk).to_depth(1, ABSURD * SNOWMAN_BLUR)
        if state.position().phase == Phase.MOVING:
            turns.append((appraised(desk, state).features, np.array(finding.chances)))
        state.apply(snowman.pick(finding, SNOWMAN_BLUR, rng))
    lessons, target = [], np.array(outcome(state))
    for features, found in reversed(turns):
        target = found + SNOWMAN_HINDSIGHT * (target - found)
        lessons.append(lesson(features, target))
    return lessons


COURSES: Final = {
    "icedice": Course(ICEDICE, play_icedice, {2: 25_000, 3: 10_000, 4: 10_000}),
    "snowman": Course(SNOWMAN, play_snowman, {2: 150_000, 3: 60_000, 4: 60_000}),
}
