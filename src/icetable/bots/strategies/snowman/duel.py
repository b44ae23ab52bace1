"""Alpha-beta search, for when two players are left. Depth is in turns, and values in log-odds.

It has a transposition table, null windows after the first move, and less depth for late moves.
"""

from math import inf
from typing import Final

from icetable.bots.desk import (
    MERITS,
    ROOT,
    SLOTS,
    Desk,
    at,
    fingerprint,
    has_turn_passed,
    play,
)
from icetable.bots.network import measure_strengths
from icetable.bots.strategies.snowman.ordering import bring_forward, sifted_moves
from icetable.compiled.bitset import has
from icetable.compiled.jit import compiled, rule
from icetable.compiled.position import OVER

WON: Final = 1e6  # less DELAY for each turn that the game took, so that a bot gets on with it
DELAY: Final = 10.0
SURE: Final = WON / 2  # no guess comes near this
HAIR: Final = 1e-6  # the width of a null window
EARLY_MOVES: Final = 2  # are searched in full
LATE_MOVES: Final = 8  # from here on, a move loses two turns of depth and not one

# What the memo holds.
LEAST, MOST, DEPTH, BEST_MOVE = range(4)


@compiled
def duel(desk: Desk, ply: int, depth: int, alpha: float, beta: float, margin: float) -> float:
    """The value to the seat to move. At the root, `values` is exact within `margin` of the best."""
    if at(desk, ply).to_move == OVER or depth <= 0:
        return value_at_rest(desk, ply)
    key = fingerprint(desk, ply)
    known, is_known = desk.memo[key % SLOTS], desk.fingerprints[key % SLOTS] == key
    if is_known and ply != ROOT and known[DEPTH] >= depth:
        if known[LEAST] >= beta:
            return float(known[LEAST])
        if known[MOST] <= alpha:
            return float(known[MOST])
    count = sifted_moves(desk, ply)
    add_merits(desk, ply, count, known[BEST_MOVE] if is_known else -1)
    best, best_move = -inf, 0
    for index in range(1, 1 + count):
        move = bring_forward(desk, ply, index)
        play(desk, ply, move)
        floor, full = max(alpha, best - margin), depth - has_turn_passed(desk, ply + 1)
        sign = 1 if side(desk, ply + 1) == side(desk, ply) else -1
        left, ceiling = first_try(index, full, floor, beta)
        while True:
            low, high = (floor, ceiling) if sign > 0 else (-ceiling, -floor)
            value = sign * duel(desk, ply + 1, left, low, high, margin * 0)
            if value <= floor or (left == full and (ceiling == beta or value >= beta)):
                break
            left, ceiling = full, ceiling if left < full else beta
        desk.values[ply, index] = value if value > floor else -inf
        if value > best:
            best, best_move = value, move
        if best >= beta:
            desk.merits[side(desk, ply), move % MERITS] += depth * depth
            break
    desk.fingerprints[key % SLOTS] = key
    known[LEAST], known[MOST] = best if best > alpha else -inf, best if best < beta else inf
    known[DEPTH], known[BEST_MOVE] = depth, best_move
    return best


@rule
def side(desk: Desk, ply: int) -> int:
    """Whose value a position has."""
    here = at(desk, ply)
    return here.player if here.to_move == OVER else here.to_move


@rule
def value_at_rest(desk: Desk, ply: int) -> float:
    here, rival = at(desk, ply), -inf
    if here.to_move == OVER:
        sign = 1 if has(here.winners, here.player) else -1
        return sign * (WON - DELAY * here.turn) if here.winners else 0.0
    measure_strengths(desk, ply)
    for seat in range(here.players):
        if seat != here.to_move:
            rival = max(rival, desk.worths[ply, seat])
    return float(desk.worths[ply, here.to_move] - rival)


@rule
def add_merits(desk: Desk, ply: int, count: int, best_before: float) -> None:
    """The move that was best here before goes first. Merit ranks moves that appeal alike."""
    for index in range(1, 1 + count):
        move = desk.moves[ply, index]
        merit = desk.merits[side(desk, ply), move % MERITS]
        desk.values[ply, index] += inf if move == best_before else 2 * merit / (merit + 50)


@rule
def first_try(index: int, depth: int, floor: float, beta: float) -> tuple[int, float]:
    """The depth and the ceiling with which to ask whether a move is any good."""
    if index == 1 or depth == 0:
        return depth, beta
    saved = (index > EARLY_MOVES) + (index >= LATE_MOVES)
    return max(depth - saved, 1), min(floor + HAIR, beta)
