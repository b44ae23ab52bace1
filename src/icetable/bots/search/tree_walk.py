"""The compiled steps of Monte Carlo tree search: select, expand, play out and back up.

A node is a decision, and is found by a hash of all that its mover has seen since the root. So
chance needs no nodes, and where there are secrets, a node is an information set: no seat's choice
can depend on what it has not seen. Each simulation redraws the secrets from what the searching seat
knows. Every seat picks by its own payoff: with UCT, or given priors, with PUCT.
"""

from math import inf, log, sqrt
from typing import Annotated, Final, NamedTuple, TypeAlias

import numpy as np

from icetable.compiled.bitset import all_below, only
from icetable.compiled.encoding import NO_MOVE, OBSERVE, Ids, id_of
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
from icetable.compiled.intrinsics import clear, header, wrapping_product
from icetable.compiled.jit import call, compiled, generic, rule, unchecked
from icetable.compiled.moves import Moves
from icetable.compiled.payoff import credited, share
from icetable.compiled.position import CHANCE, OVER, Ints, Packed
from icetable.compiled.rng import WORD_MASK, Stream, below
from icetable.compiled.structs import Rows

Int32: TypeAlias = Annotated[int, np.int32]
Float32: TypeAlias = Annotated[float, np.float32]

ALL_SEEING: Final = -1  # in place of the searching seat: no secret is redrawn
NO_NODE: Final = -1
VACANT: Final = 0  # as a key
SIMULATIONS_AT_A_TIME: Final = 20_000
KEY_MASK: Final = all_below(62)
KEY_MULTIPLIER: Final = 0x1E3779B97F4A7C15  # odd, and from the golden ratio
KEY_SHIFT: Final = 29  # bits


class Node:
    key: int
    first: int  # its edges lie together
    count: Int32
    visits: Int32
    seat: Int32
    # The line of the simulation that is under way.
    chosen: Int32
    previous: Int32


class Edge:
    move: int
    value: float  # the mean of the mover's payoffs. Before any, the node's own.
    bonus: Float32  # its claim to be explored, which falls with each visit
    prior: Float32
    visits: Int32


class Tree:
    seat: int  # from whose knowledge the secrets are redrawn, or ALL_SEEING
    first_move: int  # one that is played before the tree begins, or NO_MOVE
    done: int  # simulations. The first only makes the root.
    leaf: int  # the node that the present simulation added, or NO_NODE
    last: int  # the last node at which it chose, or NO_NODE
    lowest: float  # of the payoffs
    highest: float


class Settings(NamedTuple):
    exploration: float
    root_noise: float  # the share of the root's priors that is noise
    horizon: int  # the steps in a playout, after which the scores decide
    solo_middle: float  # the score whose payoff is 0
    solo_point: float  # the payoff of one more point


class Forest(NamedTuple):
    """The arrays down to `payoffs` have a row for each tree. The rest are shared."""

    trees: list[Tree]
    roots: Rows
    rngs: Rows
    noise: Rows  # for each move at the root. It adds up to 1.
    nodes: Rows  # a hash table of `Node`s
    openings: Rows  # each simulation's first move
    payoffs: Rows  # each simulation's, by seat
    edges: list[Edge]
    edges_used: Ints  # one number
    packed: Packed  # where the present simulation is
    as_known: Packed
    fixed_rng: Stream
    keys: Rows  # by seat
    moves: Moves


class Leaves(NamedTuple):
    """Positions that wait for the evaluator. The arrays start blank."""

    trees: Ints
    observations: Rows  # as bytes
    masks: Rows


@generic
def simulate(entries: Entries, settings: Settings, forest: Forest) -> bool:
    """With random playouts. False if it paused: for want of room for edges, or to allow Ctrl-C."""
    budget = SIMULATIONS_AT_A_TIME
    for index in range(len(forest.trees)):
        tree = forest.trees[index]
        while tree.done < forest.openings.shape[1]:
            budget -= 1
            if budget < 0 or forest.edges_used[0] + len(forest.moves) > len(forest.edges):
                return False
            descend(entries, settings, forest, index, False)
            if tree.done == 0 and tree.leaf != NO_NODE and settings.root_noise:
                add_noise(settings, forest, index, forest.nodes[index, tree.leaf].count)
            play_out(entries, forest.packed, forest.rngs[index], forest.moves, settings.horizon)
            note_result(entries, settings, forest.packed, forest.payoffs[index, tree.done])
            back_up(forest, index, False)
    return True


@generic
def find_leaves(
    entries: Entries, ids: Ids, settings: Settings, forest: Forest, leaves: Leaves
) -> int:
    """Take each tree to its next new node, and say how many have one. The end of a game is none."""
    count, packed = 0, forest.packed
    for index in range(len(forest.trees)):
        tree = forest.trees[index]
        while tree.done < forest.openings.shape[1]:
            descend(entries, settings, forest, index, True)
            if tree.leaf != NO_NODE:
                leaves.trees[count] = index
                call(entries[OBSERVE], packed, (header(packed).to_move, leaves.observations[count]))
                for place in range(1, 1 + forest.moves[0]):
                    leaves.masks[count, id_of(ids, forest.moves[place])] = True
                count += 1
                break
            note_result(entries, settings, packed, forest.payoffs[index, tree.done])
            back_up(forest, index, True)
    return count


@compiled
def take_evaluations(
    ids: Ids, settings: Settings, forest: Forest, trees: Ints, priors: Rows, values: Rows
) -> None:
    players = values.shape[1]
    for row in range(len(values)):
        index = trees[row]
        tree = forest.trees[index]
        leaf = forest.nodes[index, tree.leaf]
        set_priors(
            ids, forest.edges[leaf.first : leaf.first + leaf.count], priors[row], values[row, 0]
        )
        if tree.done == 0 and settings.root_noise:
            add_noise(settings, forest, index, 1)
        seat = leaf.seat
        for counted in range(players):
            forest.payoffs[index, tree.done, seat] = values[row, counted]
            seat = seat + 1 if seat + 1 < players else 0
        back_up(forest, index, True)


@unchecked
def set_priors(ids: Ids, edges: list[Edge], priors: Rows, value: float) -> None:
    """Scaled to add up to 1 over the legal moves. If all of those have 0, they get equal shares."""
    total = 0.0
    for index in range(len(edges)):
        edges[index].prior = priors[id_of(ids, edges[index].move)]
        total += edges[index].prior
    for index in range(len(edges)):
        edge = edges[index]
        edge.bonus = edge.prior = edge.prior / total if total > 0 else 1 / len(edges)
        edge.value = value


@rule
def add_noise(settings: Settings, forest: Forest, index: int, total: int) -> None:
    """`total` is what the root's priors add up to."""
    root = forest.nodes[index, forest.trees[index].leaf]
    for place in range(root.count):
        edge = forest.edges[root.first + place]
        edge.prior += settings.root_noise * (total * forest.noise[index, place] - edge.prior)
        edge.bonus = edge.prior


@unchecked
def descend(
    entries: Entries, settings: Settings, forest: Forest, index: int, has_priors: bool
) -> None:
    """Play from the root until a node is added or the game ends."""
    tree, nodes, rng = forest.trees[index], forest.nodes[index], forest.rngs[index]
    packed, moves, has_secrets = forest.packed, forest.moves, entries[Entry.REDRAW] != 0
    overwrite(packed, forest.roots[index])
    if has_secrets:
        clear(forest.keys)
        if tree.seat != ALL_SEEING:
            redraw(entries, packed, tree.seat, rng)
    if tree.first_move != NO_MOVE:
        apply(entries, packed, tree.first_move)
    reach = settings.exploration * max(tree.highest - tree.lowest, settings.solo_point) / 2
    line, tree.last, tree.leaf = 1, NO_NODE, NO_NODE
    while header(packed).to_move != OVER:
        seat = header(packed).to_move
        if seat == CHANCE:
            move = random_step(entries, packed, rng, moves)
        else:
            key = information_key(entries, forest, seat) if has_secrets else line
            slot = slot_for(nodes, key)
            node = nodes[slot]
            if node.key == VACANT:
                node.key, node.seat, tree.leaf = key, seat, slot
                expand(entries, forest, node)
                return
            node.chosen = select(forest.edges[node.first :], node, reach, has_priors, rng)
            node.previous, tree.last = tree.last, slot
            move = forest.edges[node.first + node.chosen].move
            if has_secrets:
                forest.keys[seat] = mixed(forest.keys[seat], move)
        line = mixed(line, move)
        apply(entries, packed, move)


@rule
def mixed(key: int, number: int) -> int:
    """A hash of both, which is never VACANT."""
    product = wrapping_product(int(key) ^ int(number) << 1, KEY_MULTIPLIER) & KEY_MASK
    return product ^ product >> KEY_SHIFT | 1


@unchecked
def information_key(entries: Entries, forest: Forest, mover: int) -> int:
    """Add the position to what each seat has seen, and give the mover's key.

    Redrawn with fixed random numbers, a position depends on nothing but what the seat knows.
    """
    for seat in range(header(forest.packed).players):
        overwrite(forest.as_known, forest.packed)
        for word in range(len(forest.fixed_rng)):
            forest.fixed_rng[word] = KEY_MULTIPLIER >> word & WORD_MASK
        redraw(entries, forest.as_known, seat, forest.fixed_rng)
        key = mixed(forest.keys[seat], seat)
        for place in range(len(forest.as_known)):
            key = mixed(key, forest.as_known[place])
        forest.keys[seat] = key
    key = forest.keys[mover]
    for place in range(1, 1 + list_legal(entries, forest.packed, forest.moves)):
        key = mixed(key, forest.moves[place])
    return key


@unchecked
def slot_for(nodes: Rows, key: int) -> int:
    """Where the node is, or would be. The table's size is a power of two, and it is never full."""
    slot = key >> 1 & len(nodes) - 1 & WORD_MASK
    while nodes[slot].key != key and nodes[slot].key != VACANT:
        slot = slot + 1 & len(nodes) - 1 & WORD_MASK
    return slot


@unchecked
def expand(entries: Entries, forest: Forest, node: Node) -> None:
    count = list_legal(entries, forest.packed, forest.moves)
    if not 0 < count < len(forest.moves):
        raise ValueError("the game is not over, and `legal` offered no move")
    node.first, node.count = forest.edges_used[0], count
    forest.edges_used[0] += count
    edges = forest.edges[node.first :]
    for place in range(count):
        edge = edges[place]
        edge.move, edge.value, edge.prior, edge.visits = forest.moves[1 + place], 0.0, 1.0, 0


@unchecked
def select(edges: list[Edge], node: Node, reach: float, has_priors: bool, rng: Stream) -> int:
    """The edge with the highest upper bound. Without priors, each is first tried once."""
    if not has_priors and node.visits < node.count:
        untried, other = (
            edges[node.visits],
            edges[node.visits + below(rng, node.count - node.visits)],
        )
        untried.move, other.move = other.move, untried.move
        untried.prior, other.prior = other.prior, untried.prior
        return node.visits
    reach *= sqrt(node.visits + 1 if has_priors else log(node.visits))
    best, best_bound = 0, -inf
    for place in range(node.count):
        bound = edges[place].value + reach * edges[place].bonus
        best, best_bound = (place if bound > best_bound else best), max(bound, best_bound)
    return best


@rule
def note_result(entries: Entries, settings: Settings, packed: Packed, payoffs: Rows) -> None:
    """In an unfinished game, those who lead are taken to win."""
    if len(payoffs) == 1:
        payoffs[0] = (score(entries, packed, 0) - settings.solo_middle) * settings.solo_point
        return
    winners = credited(header(packed)) or leaders(entries, packed)
    for seat in range(len(payoffs)):
        payoffs[seat] = share(winners, len(payoffs), seat)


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


@unchecked
def back_up(forest: Forest, index: int, has_priors: bool) -> None:
    """Credit the line with the simulation's payoffs, which ends the simulation."""
    tree, nodes = forest.trees[index], forest.nodes[index]
    payoffs, slot, opening = forest.payoffs[index, tree.done], tree.last, NO_MOVE
    while slot != NO_NODE:
        node = nodes[slot]
        edge = forest.edges[node.first + node.chosen]
        node.visits += 1
        edge.visits += 1
        edge.value += (payoffs[node.seat] - edge.value) / edge.visits
        edge.bonus = edge.prior / (1 + edge.visits if has_priors else sqrt(edge.visits))
        slot, opening = node.previous, edge.move
    forest.openings[index, tree.done] = opening
    tree.lowest, tree.highest = min(tree.lowest, payoffs[0]), max(tree.highest, payoffs[0])
    tree.done += 1
