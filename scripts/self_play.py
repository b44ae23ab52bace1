"""Games of a bot against itself, as samples for `scripts/train.py`."""

from collections.abc import Callable
from typing import Final, NamedTuple, cast

import numpy as np

from icetable.analysis.review import outcome
from icetable.bots.search.value_network import OUT, evaluate
from icetable.bots.search.workspace import ROOT, SEATS, Numbers, Reals, SearchSpec, Workspace
from icetable.bots.softmax_choice import CUTOFF
from icetable.bots.strategies import icedice, snowman
from icetable.bots.strategies.icedice.expectimax import WHOLE_TURN, expectimax
from icetable.bots.strategies.icedice.features import SEARCH_SPEC as ICEDICE
from icetable.bots.strategies.snowman.features import SEARCH_SPEC as SNOWMAN
from icetable.bots.strategies.snowman.iterative_deepening import IterativeDeepening
from icetable.compiled.position import CHANCE, P, Position
from icetable.compiled.rng import Stream, below
from icetable.core.state import CompiledState, State
from icetable.games.icedice import GAME as ICEDICE_GAME
from icetable.games.icedice.rules import MOST_TREES, colours_on_counter
from icetable.games.snowman import GAME as SNOWMAN_GAME
from icetable.games.snowman.rules import Phase

# The lambda of TD(lambda), for each turn.
ICEDICE_TD_LAMBDA: Final = 0.8
SNOWMAN_TD_LAMBDA: Final = 0.85
# In log-odds. A few mistakes show the network positions that it would not choose.
ICEDICE_TEMPERATURE: Final = 0.07
SNOWMAN_TEMPERATURE: Final = 0.08


class Sample(NamedTuple):
    """A position of the kind that the network judges, and the chances that it should give."""

    features: Numbers
    target: Reals


class Curriculum(NamedTuple):
    spec: SearchSpec[Position]
    play: Callable[[int, Stream], list[Sample]]
    """One game, for so many players."""
    positions: dict[int, int]
    """How many to learn from, for each number of players."""


def evaluated(workspace: Workspace, state: CompiledState[P]) -> Sample:
    """With the network's present guess for a target."""
    workspace.line[ROOT] = state.stored
    evaluate(workspace, ROOT)
    features = workspace.features.reshape(SEATS, -1)[: state.players]
    return Sample(features.copy(), workspace.chances[ROOT, : state.players].copy())


def sample(features: Numbers, target: Reals) -> Sample:
    """A seat that is out gets no share, not even of a draw."""
    shares = np.maximum(target, 0) * (features[:, 0] != OUT)
    return Sample(features, shares / shares.sum())


def play_icedice(players: int, rng: Stream) -> list[Sample]:
    """A target is the turn's exact value, plus what later turns found the network to be off by.

    So the luck of the dice is no part of it, and few games are needed.
    """
    trees = min(1 + below(rng, 2 * MOST_TREES), MOST_TREES)
    state, turns = State(ICEDICE_GAME, {"players": players, "trees": trees}), []
    # One for the whole game, so that a turn is solved only once.
    workspace = ICEDICE.workspace(state.stored)
    while state.to_move is not None:
        if state.to_move == CHANCE and not colours_on_counter(state.position()):
            guess = evaluated(workspace, state)
            expectimax(workspace, ROOT, WHOLE_TURN)
            turns.append((guess, workspace.chances[ROOT, :players].copy()))
        if state.to_move == CHANCE or state.is_forced:
            state.apply(state.sample(rng))
        else:
            workspace.line[ROOT] = state.stored
            expectimax(workspace, ROOT, WHOLE_TURN)
            state.apply(icedice.pick(workspace, ICEDICE_TEMPERATURE, rng))
    samples, error = [], np.zeros(players)
    for guess, exact in reversed(turns):
        target = exact + ICEDICE_TD_LAMBDA * error
        samples.append(sample(guess.features, target))
        error = target - guess.target
    return samples


def play_snowman(players: int, rng: Stream) -> list[Sample]:
    """A target is a blend of what the search found then, what it found later, and the result."""
    state, turns = State(SNOWMAN_GAME, {"players": players}), []
    workspace = SNOWMAN.workspace(state.stored)
    while state.to_move is not None:
        if state.to_move == CHANCE or state.is_forced:
            state.apply(state.sample(rng))
            continue
        result = IterativeDeepening(state.stored, workspace).to_depth(
            1, CUTOFF * SNOWMAN_TEMPERATURE
        )
        if state.position().phase == Phase.MOVING:
            turns.append((evaluated(workspace, state).features, np.array(result.chances)))
        state.apply(snowman.pick(result, SNOWMAN_TEMPERATURE, rng))
    samples, target = [], np.array(outcome(state))
    for features, found in reversed(turns):
        target = found + SNOWMAN_TD_LAMBDA * (target - found)
        samples.append(sample(features, target))
    return samples


CURRICULA: Final = {
    "icedice": Curriculum(
        cast(SearchSpec[Position], ICEDICE), play_icedice, {2: 25_000, 3: 10_000, 4: 10_000}
    ),
    "snowman": Curriculum(
        cast(SearchSpec[Position], SNOWMAN), play_snowman, {2: 150_000, 3: 60_000, 4: 60_000}
    ),
}
