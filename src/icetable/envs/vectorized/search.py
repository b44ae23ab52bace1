"""`envs.search`: the bots' tree search, from a user's states and with a user's evaluator."""

from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icetable.bots.search import tree_search
from icetable.bots.search.tree_search import (
    MOST_SIMULATIONS,
    PUCT_EXPLORATION,
    UCT_EXPLORATION,
    Floats,
    Roots,
    Simulations,
)
from icetable.bots.search.tree_walk import Settings
from icetable.compiled.encoding import Observation
from icetable.compiled.position import CHANCE, Position
from icetable.compiled.structs import Rows
from icetable.core.errors import Error, SetupError
from icetable.core.options import whole_number
from icetable.core.rules.compiled_rules import Rules
from icetable.core.seeds import new_rngs
from icetable.core.state import State
from icetable.core.text.words import kind_of, one_line, quoted
from icetable.core.threads import share_out, threads_for
from icetable.envs.vectorized.batch import Batch
from icetable.envs.vectorized.states import listed_rules, positions_of, running_states

Evaluate: TypeAlias = Callable[[Observation, NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]

MOST_IN_ALL: Final = 10**8  # simulations, of all the states together
MOST_EXPLORATION: Final = 1_000
SIMULATIONS_IN_A_GROUP: Final = 8_192  # of trees with playouts: few enough to stay in the cache
ROUNDING: Final = 1e-3  # by which a value may pass -1 or 1


class EvaluatorError(Error, ValueError):
    """An evaluator's answer that the search cannot use."""


class Found(NamedTuple):
    visits: NDArray[np.int64]
    """For each state and action id, how many of the simulations began with it."""
    values: NDArray[np.float32]
    """For each state and seat, the payoff to expect after the most visited action."""


def search(
    states: Iterable[State] | Batch,
    evaluate: Evaluate | None = None,
    simulations: int = 200,
    seed: int | None = 0,
    *,
    exploration: float | None = None,
    root_noise: float = 0.0,
    threads: int | None = None,
) -> Found:
    """Search from each state, on what its mover knows. No state changes.

    `evaluate(observations, masks)` gives priors by action id, and values from -1 to 1 by seat,
    counted from the observer. It is called once for each wave, which has a leaf from each tree that
    is still growing. With None, leaves are judged by random playouts, on `threads`.
    """
    if evaluate is not None and not callable(evaluate):
        raise SetupError(f"evaluate is a function or None, not {kind_of(evaluate)}")
    simulations = whole_number("simulations", simulations, MOST_SIMULATIONS)
    start, rules, roots = roots_of(states, seed)
    size = len(roots.positions)
    if size * simulations > MOST_IN_ALL:
        raise SetupError(
            f"states times simulations is at most {MOST_IN_ALL:,}: search fewer at once"
        )
    settings = settings_of(start, evaluate is not None, exploration, root_noise)
    group = max(SIMULATIONS_IN_A_GROUP // simulations, 1)
    threads = threads_for(size, threads, group)
    ids = len(rules.encoder.actions)
    found = Found(np.zeros((size, ids), np.int64), np.zeros((size, start.players), np.float32))

    def play_out(first: int, last: int) -> None:
        for begin in range(first, last, group):
            rows = slice(begin, min(begin + group, last))
            some = Roots(roots.positions[rows], roots.rngs[rows], np.asarray(roots.seats)[rows])
            done = tree_search.with_playouts(rules, rules.entries, some, simulations, settings)
            found.visits[rows], found.values[rows] = summary(rules, done, some)

    try:
        if evaluate is None:
            share_out(play_out, size, threads)
            return found
        checked = partial(evaluations, evaluate, start.players)
        return summary(
            rules, tree_search.with_evaluator(rules, checked, roots, simulations, settings), roots
        )
    except MemoryError as error:
        raise SetupError("there is not enough memory: search fewer states at once") from error


def roots_of(
    given: Iterable[State] | Batch, seed: int | None
) -> tuple[State, Rules[Position], Roots]:
    """With a state for the game and its number of players."""
    states = [given.start] if isinstance(given, Batch) else running_states(given)
    rules = listed_rules(states[0].game, "the search")
    if isinstance(given, Batch):
        positions, seats = given.positions.copy(), given.to_move
    else:
        positions, seats = positions_of(states), np.array([state.to_move for state in states])
    for index in np.flatnonzero(seats < 0):
        cause = "chance is next, so play an outcome" if seats[index] == CHANCE else "it is finished"
        raise SetupError(f"nobody is to move in state {index}: {cause}")
    return states[0], rules, Roots(positions, new_rngs(len(positions), seed, "search"), seats)


def settings_of(
    start: State, has_evaluator: bool, exploration: float | None, root_noise: float
) -> Settings:
    if exploration is None:
        exploration = PUCT_EXPLORATION if has_evaluator else UCT_EXPLORATION
    exploration = in_range("exploration", exploration, MOST_EXPLORATION)
    settings = tree_search.scaled_settings(start, exploration, has_evaluator)
    return settings._replace(root_noise=in_range("root_noise", root_noise, 1))


def in_range(name: str, value: object, most: int) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= most:
        raise SetupError(f"{name} must be a number from 0 to {most:,}, not {quoted(value)}")
    return float(value)


def evaluations(
    evaluate: Evaluate, players: int, observations: Observation, masks: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    prior_shape, answer = masks.shape, evaluate(observations, masks)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise EvaluatorError(f"evaluate must give priors and values, not {kind_of(answer)}")
    priors = numbers("priors", answer[0], prior_shape, "action ids")
    values = numbers("values", answer[1], (prior_shape[0], players), "players")
    if not 0 <= priors.min() <= priors.max() < np.inf:
        raise refusal("priors", priors, "from 0 up, as after a softmax")
    if not -1 - ROUNDING <= values.min() <= values.max() <= 1 + ROUNDING:
        raise refusal("values", values, "from -1 to 1")
    return priors, values


def numbers(name: str, given: ArrayLike, shape: tuple[int, ...], columns: str) -> Floats:
    try:
        array = np.asarray(given).astype(np.float32, order="C", casting="same_kind", copy=False)
    except (TypeError, ValueError, RuntimeError) as error:
        cause = one_line(str(error))
        raise EvaluatorError(f"the evaluator's {name} make no array of numbers: {cause}") from error
    if array.shape != shape:
        wanted = f"(leaves, {columns}), which is {shape}"
        raise EvaluatorError(f"the evaluator's {name} need the shape {wanted}, not {array.shape}")
    return array


def refusal(name: str, array: Floats, wanted: str) -> EvaluatorError:
    found = "NaN" if np.isnan(array).any() else f"{array.min():g} to {array.max():g}"
    return EvaluatorError(f"the evaluator's {name} must be finite and {wanted}, not {found}")


def summary(rules: Rules[Position], done: Simulations, roots: Roots) -> Found:
    """A simulation counts for more the later it came, since the early ones knew least."""
    (size, simulations), ids = done.openings.shape, len(rules.encoder.actions)
    rows: Rows = np.arange(size)[:, None]
    actions = rules.encoder.ids_of(done.openings)
    cells = (actions + rows * ids).ravel()
    visits = np.bincount(cells, minlength=size * ids).reshape(size, ids)
    own = done.payoffs[rows[:, 0], :, np.asarray(roots.seats)]
    totals = np.bincount(cells, own.ravel(), size * ids).reshape(size, ids)
    best = np.where(visits == visits.max(axis=1, keepdims=True), totals, -np.inf).argmax(axis=1)
    weights = (actions == best[:, None]) * np.arange(1.0, simulations + 1)
    values = (weights[:, None] @ done.payoffs)[:, 0] / weights.sum(axis=1, keepdims=True)
    return Found(visits, values.astype(np.float32))
