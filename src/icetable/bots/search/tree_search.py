"""Monte Carlo tree search from many positions at once, for any game whose moves can be listed."""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import Final, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icetable.bots.search import tree_walk
from icetable.bots.search.tree_walk import Edge, Forest, Leaves, Node, Settings, Tree
from icetable.compiled.encoding import NO_MOVE, Encoder, Observation
from icetable.compiled.engine import Entries
from icetable.compiled.jit import bound, linked
from icetable.compiled.position import Ints, P
from icetable.compiled.rng import WORDS
from icetable.compiled.structs import Rows, zeroed_structs
from icetable.core.errors import SetupError
from icetable.core.rules.compiled_rules import Rules
from icetable.core.state import State

Floats: TypeAlias = NDArray[np.float32]
# From observations and masks to priors and values, which must be contiguous and in their shapes.
Evaluator: TypeAlias = Callable[[Observation, NDArray[np.bool_]], tuple[Floats, Floats]]

# The weight of the exploration term, for payoffs from -1 to 1.
UCT_EXPLORATION: Final = 1.0
PUCT_EXPLORATION: Final = 2.0
HORIZON: Final = 300  # steps
MOST_SIMULATIONS: Final = 10**7
USUAL_EDGES: Final = 8  # of a node. The array grows if there are more.
NOISE_CONCENTRATION: Final = 10.0  # the Dirichlet's alpha, times the number of moves


class Roots(NamedTuple):
    """A row of each for each tree."""

    positions: Rows
    rngs: Rows
    seats: ArrayLike
    """From whose knowledge the secrets are redrawn, or ALL_SEEING."""
    first_moves: ArrayLike = NO_MOVE
    """One that is played before the tree begins."""


class Simulations(NamedTuple):
    """For each tree, all its simulations in order."""

    openings: Rows
    """The first move."""
    payoffs: Rows
    """By seat."""


def settings_for(exploration: float = UCT_EXPLORATION, horizon: int = HORIZON) -> Settings:
    """With no noise, and a solo game's score as its payoff."""
    return Settings(exploration, root_noise=0.0, horizon=horizon, solo_middle=0.0, solo_point=1.0)


def scaled_settings(state: State, exploration: float, has_evaluator: bool) -> Settings:
    """With a solo game's scores counted from -1 to 1, if their range is known."""
    settings = settings_for(exploration)
    if state.players > 1:
        return settings
    if scores := state.game.solo_range(state.options):
        least, most = scores
        return settings._replace(solo_middle=(least + most) / 2, solo_point=2 / (most - least))
    if has_evaluator:
        raise SetupError(f"to count scores from -1 to 1, {state.game.name} needs `solo_scores`")
    return settings


def with_playouts(
    rules: Rules[P], entries: Entries, roots: Roots, simulations: int, settings: Settings
) -> Simulations:
    forest = new_forest(rules, roots, simulations, settings)
    while not playout_loop(tuple(entries))(settings, forest):
        forest = with_room(forest, len(forest.moves))
    return simulations_of(forest)


def with_evaluator(
    rules: Rules[P], evaluate: Evaluator, roots: Roots, simulations: int, settings: Settings
) -> Simulations:
    forest, encoder = new_forest(rules, roots, simulations, settings), rules.encoder
    find_leaves, take_evaluations = wave_loops(encoder)
    size = len(forest.trees)
    trees = cast(Ints, np.empty(size, np.int64))
    while True:
        forest = with_room(forest, size * len(forest.moves))
        # New arrays for each wave, as the evaluator may keep them.
        seen = np.zeros((size, encoder.fields.itemsize), np.uint8)
        masks = np.zeros((size, len(encoder.actions)), bool)
        if not (count := find_leaves(settings, forest, Leaves(trees, seen, masks))):
            return simulations_of(forest)
        observations = seen[:count].view(encoder.dtype).reshape(count, *encoder.shape)
        take_evaluations(settings, forest, trees, *evaluate(observations, masks[:count]))


@cache
def playout_loop(entries: tuple[int, ...]) -> Callable[..., bool]:
    loop = bound(linked(tree_walk.simulate, entries), ())
    return lambda *arguments: loop(arguments)


@cache
def wave_loops(encoder: Encoder) -> tuple[Callable[..., int], Callable[..., None]]:
    find = bound(linked(tree_walk.find_leaves, encoder.entries, encoder.id_table), ())
    return lambda *arguments: find(arguments), bound(tree_walk.take_evaluations, encoder.id_table)


def new_forest(rules: Rules[P], roots: Roots, simulations: int, settings: Settings) -> Forest:
    size, players = len(roots.positions), rules.position_in(roots.positions[0]).players
    nodes = simulations + 1  # at most, as the first descent only makes the root
    slots = 1 << (nodes + nodes // 2).bit_length()
    trees = cast(Rows, zeroed_structs(Tree, size))
    trees["seat"], trees["first_move"] = roots.seats, roots.first_moves
    trees["lowest"], trees["highest"] = (inf, -inf) if players == 1 else (-1, 1)
    return Forest(
        trees=cast(list[Tree], trees),
        roots=np.ascontiguousarray(roots.positions),
        rngs=np.ascontiguousarray(roots.rngs),
        noise=noise_for(rules, roots) if settings.root_noise else np.zeros((size, 0)),
        nodes=cast(Rows, zeroed_structs(Node, size * slots)).reshape(size, slots),
        openings=np.empty((size, nodes), np.int64),
        payoffs=np.empty((size, nodes, players), np.float32),
        edges=zeroed_structs(
            Edge, size * (nodes * min(rules.most_moves, USUAL_EDGES) + rules.most_moves + 1)
        ),
        edges_used=cast(Ints, np.zeros(1, np.int64)),
        packed=roots.positions[0].copy(),
        as_known=roots.positions[0].copy(),
        fixed_rng=cast(Ints, np.zeros(WORDS, np.int64)),
        keys=np.zeros(players, np.int64),
        moves=rules.new_moves(),
    )


def noise_for(rules: Rules[P], roots: Roots) -> Rows:
    noise = np.zeros((len(roots.positions), rules.most_moves))
    for row, packed, rng in zip(noise, roots.positions, roots.rngs, strict=True):
        count = len(rules.legal_in(packed))
        row[:count] = np.random.default_rng(rng).dirichlet([NOISE_CONCENTRATION / count] * count)
    return noise


def with_room(forest: Forest, edges: int) -> Forest:
    """For so many more edges."""
    used = forest.edges_used[0]
    if used + edges <= len(forest.edges):
        return forest
    larger = zeroed_structs(Edge, 2 * (used + edges))
    cast(Rows, larger)[:used].view(np.uint8)[:] = cast(Rows, forest.edges)[:used].view(np.uint8)
    return forest._replace(edges=larger)


def simulations_of(forest: Forest) -> Simulations:
    return Simulations(forest.openings[:, 1:], forest.payoffs[:, 1:])
