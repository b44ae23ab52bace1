"""Monte Carlo tree search for any game, with chance, secrets and any number of players.

Each simulation redraws the secrets from what the searching seat knows, and plays its way down
from typing import Generic
from icetable.compiled.position import P
from numpy.typing import NDArray
from icetable.core.state import CompiledState
from the root, so a node stands for a line of moves and not for one position. Every player picks
by UCB1 on their own payoff, and chance picks by the odds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import inf, log, sqrt
from typing import Final, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icetable.bots.strategy import MoveValue
from icetable.compiled.bitset import only
from icetable.compiled.encoding import NO_MOVE
from icetable.compiled.engine import (
    Entries,
    Entry,
    apply,
    list_legal,
    overwrite,
    play_out,
    random_step,
    redraw,
    score,
)
from icetable.compiled.jit import NOTHING, NUMBERS, compiled, entry_point, header, rule
from icetable.compiled.moves import Moves
from icetable.compiled.payoff import credited, share
from icetable.compiled.position import CHANCE, OVER, Ints, P, Packed
from icetable.compiled.rng import Stream, below
from icetable.compiled.turns import NOBODY
from icetable.core.rules.compiled_rules import Rules
from icetable.core.state import CompiledState
from icetable.core.text.messages import Message

# A level is an amount of work and not of time, so that a seeded bot repeats on any machine.
SIMULATIONS: Final = {"easy": 60, "medium": 1_200, "hard": 15_000}
EXPLORATION: Final = 0.5  # in spans between the worst and the best payoff seen
TRIALS: Final = 1_000  # simulations for each move that is weighed
DEVIATIONS: Final = 3.0  # standard errors that count as noise: one tree's trials are much alike
ALL_SEEING: Final = -1  # who knows every secret
ROOT: Final = 0
NO_NODE: Final = 0  # the root is nobody's child or sibling


class Tree(NamedTuple):
    """Nodes are indexes into these arrays. A node's payoffs are those of the seat that moved."""

    moves: Ints
    seats: Ints
    parents: Ints
    first_children: Ints
    siblings: Ints
    visits: Ints
    payoffs: list[float]
    size: Ints  # one number
    payoff_range: list[float]  # the least and the greatest
    ends: Ints  # of each simulation: the set of winners, or the solo score


class Root(NamedTuple):
    """How every simulation starts, and how far it goes."""

    packed: Packed
    seat: int  # whose knowledge the secrets are redrawn from, or ALL_SEEING
    first: int  # a move that is played before the tree begins, or NO_MOVE
    horizon: int


@dataclass(frozen=True)
class Mcts(Generic[P]):
    """The search for one game."""

    rules: Rules[P]
    pruned_moves: Callable[[P, Moves], None] | None = None
    """Offers, in place of all legal moves, those that are worth trying. It is compiled."""
    horizon: int = 300
    """The steps in a playout, after which the scores decide."""

    @cached_property
    def entries(self) -> Entries:
        entries = self.rules.entries.copy()
        if self.pruned_moves:
            entries[Entry.LEGAL] = entry_point(
                self.pruned_moves, self.rules.layout, [NUMBERS], NOTHING
            )
        return entries

    def choose(self, state: CompiledState[P], level: str, rng: Stream) -> int:
        return self.best(state, SIMULATIONS[level], rng)

    def best(self, state: CompiledState[P], simulations: int, rng: Stream) -> int:
        """The move that the search tried most."""
        tree = self._grown(state, simulations, rng, self.rules.to_move_in(state.stored), NO_MOVE)
        children = np.flatnonzero(np.equal(tree.parents[1 : tree.size[0]], ROOT)) + 1
        return int(tree.moves[max(children, key=lambda c: (tree.visits[c], tree.payoffs[c]))])

    def move_values(
        self, state: CompiledState[P], rng: Stream, played: int | None = None
    ) -> list[MoveValue[int]]:
        """Each legal move by a search of its own, so that a bad one is judged as well as a good."""
        seat, options = self.rules.to_move_in(state.stored), []
        for move in state.legal:
            outcomes = self._outcomes(state, rng, seat, move)[:, seat]
            noise = DEVIATIONS * outcomes.std() / sqrt(len(outcomes))
            options.append(MoveValue(move, float(outcomes.mean()), float(noise)))
        return options

    def reason(self, state: CompiledState[P], move: int, rng: Stream) -> Message:
        return Message("It did best in trial games.")

    def forecast(self, state: CompiledState[P], rng: Stream) -> tuple[float, ...]:
        return tuple(map(float, self._outcomes(state, rng, ALL_SEEING, NO_MOVE).mean(axis=0)))

    def _outcomes(
        self, state: CompiledState[P], rng: Stream, seat: int, first: int
    ) -> NDArray[np.number]:
        """A row for each trial game, of each seat's share of the win, or of the solo score."""
        # The early ones are little better than random play.
        ends = np.array(self._grown(state, TRIALS, rng, seat, first).ends[TRIALS // 2 :])
        if state.players == 1:
            return ends[:, None]
        won = (ends[:, None] >> np.arange(state.players) & 1) | (ends[:, None] == NOBODY)
        return np.asarray(won / won.sum(axis=1, keepdims=True))

    def _grown(
        self, state: CompiledState[P], simulations: int, rng: Stream, seat: int, first: int
    ) -> Tree:
        tree, root = new_tree(simulations), Root(state.stored, seat, first, self.horizon)
        grow(self.entries, root, state.stored.copy(), tree, rng, self.rules.new_moves())
        return tree


def new_tree(simulations: int) -> Tree:
    """With room for the root, and for the one node that each simulation can add."""
    nodes = simulations + 1
    numbers, ends = np.zeros((6, nodes), np.int64), np.zeros(simulations, np.int64)
    arrays = (*numbers, np.zeros(nodes), np.ones(1, np.int64), np.array([inf, -inf]), ends)
    return Tree._make(arrays)


@compiled
def grow(
    entries: Entries, root: Root, packed: Packed, tree: Tree, rng: Stream, moves: Moves
) -> None:
    for simulation in range(len(tree.ends)):
        overwrite(packed, root.packed)
        if root.seat != ALL_SEEING:
            redraw(entries, packed, root.seat, rng)
        if root.first != NO_MOVE:
            apply(entries, packed, root.first)
        leaf = descend(entries, packed, tree, rng, moves)
        play_out(entries, packed, rng, moves, root.horizon)
        tree.ends[simulation] = back_up(entries, packed, tree, leaf)


@rule
def descend(entries: Entries, packed: Packed, tree: Tree, rng: Stream, moves: Moves) -> int:
    """Play down the tree until the game ends or a node is added."""
    node = ROOT
    while header(packed).to_move != OVER:
        seat = header(packed).to_move
        if seat == CHANCE:
            move = random_step(entries, packed, rng, moves)
        else:
            list_legal(entries, packed, moves)
            move = select(tree, node, moves, rng)
        apply(entries, packed, move)
        child = child_for(tree, node, move)
        if child == NO_NODE:
            return add_child(tree, node, move, seat)
        node = child
    return node


@rule
def select(tree: Tree, node: int, moves: Moves, rng: Stream) -> int:
    """A legal move that is still untried, or else the one with the highest upper bound."""
    spread = EXPLORATION * max(tree.payoff_range[1] - tree.payoff_range[0], 1.0)
    log_visits = log(max(tree.visits[node], 1))
    best, best_bound, untried = 0, -inf, moves[0]
    child = tree.first_children[node]
    while child != NO_NODE:
        if remove_move(moves, untried, tree.moves[child]):
            untried -= 1
            visits = tree.visits[child]
            bound = tree.payoffs[child] / visits + spread * sqrt(log_visits / visits)
            if bound > best_bound:
                best, best_bound = tree.moves[child], bound
        child = tree.siblings[child]
    return moves[1 + below(rng, untried)] if untried else best


@rule
def remove_move(moves: Moves, count: int, move: int) -> bool:
    """Take a move out of the first so many. A child's move can be illegal under other secrets."""
    for index in range(1, count + 1):
        if moves[index] == move:
            moves[index] = moves[count]
            return True
    return False


@rule
def child_for(tree: Tree, node: int, move: int) -> int:
    child = tree.first_children[node]
    while child != NO_NODE and tree.moves[child] != move:
        child = tree.siblings[child]
    return child


@rule
def add_child(tree: Tree, node: int, move: int, seat: int) -> int:
    child = tree.size[0]
    tree.size[0] += 1
    tree.moves[child], tree.seats[child], tree.parents[child] = move, seat, node
    tree.siblings[child], tree.first_children[node] = tree.first_children[node], child
    return child


@rule
def back_up(entries: Entries, packed: Packed, tree: Tree, leaf: int) -> int:
    """Credit the line that led to the leaf, and give the winners, or else the solo score."""
    players = header(packed).players
    winners = credited(header(packed)) or leaders(entries, packed)
    solo_score = score(entries, packed, 0) if players == 1 else 0
    node = leaf
    while node != ROOT:
        tree.visits[node] += 1
        if tree.seats[node] != CHANCE:
            payoff = share(winners, players, tree.seats[node]) + solo_score
            tree.payoffs[node] += payoff
            tree.payoff_range[0] = min(tree.payoff_range[0], payoff)
            tree.payoff_range[1] = max(tree.payoff_range[1], payoff)
        node = tree.parents[node]
    tree.visits[ROOT] += 1
    return solo_score if players == 1 else winners


@rule
def leaders(entries: Entries, packed: Packed) -> int:
    seats = highest = 0
    for seat in range(header(packed).players):
        points = score(entries, packed, seat)
        if seats == 0 or points > highest:
            seats, highest = 0, points
        if points == highest:
            seats |= only(seat)
    return seats
