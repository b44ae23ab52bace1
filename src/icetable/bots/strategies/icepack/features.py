"""A position between turns, as inputs for the network: first for the player who rolls next."""

from math import sqrt
from typing import Final

from icetable.bots.arrays import Indexes, Inputs
from icetable.bots.strategies.icepack.pattern_features import (
    PATTERN_FEATURES,
    column_of,
    describe_patterns,
    start_of,
)
from icetable.compiled.jit import compiled, rule
from icetable.games.icepack.patterns import CELLS, CIRCLES, PATTERNS, TIERS, tier_of
from icetable.games.icepack.position import CHANGES, PLACES, PLAIN, Position
from icetable.games.icepack.rules import marks_in_tier, score

FAR: Final = 40  # turns for each player: more than this left look the same
NEAR: Final = 10  # turns of all players: each count up to this has its own input
A_BIG_LEAD: Final = 15  # points
CIRCLE_COUNTS: Final = tuple(circles.index(0) for circles in CIRCLES)
FIRST_CIRCLES: Final = tuple(sum(CIRCLE_COUNTS[:pattern]) for pattern in range(PATTERNS))

# Where the inputs about the whole game begin.
SUPER_PACKED, IS_LAST_TO_PLAY, LEAD, LAG, TIME, ROOT_OF_TIME, TURNS_LEFT = range(7)
SEATS: Final = TURNS_LEFT + NEAR
# And those about a seat, from its first.
OPEN_CIRCLES: Final = PATTERN_FEATURES
NEEDS: Final = OPEN_CIRCLES + sum(CIRCLE_COUNTS)
KEPT_CHANGES: Final = NEEDS + TIERS
OWN_DIE: Final = KEPT_CHANGES + CHANGES
SEAT_INPUTS: Final = OWN_DIE + CELLS + 1


def width_for(players: int) -> int:
    return SEATS + players * SEAT_INPUTS


@compiled
def describe(
    positions: list[Position], inputs: Inputs, scores: Indexes, pattern_features: Inputs
) -> None:
    """The inputs must start as zeros. `pattern_features` is scratch space."""
    described = (0, 0, 0), False
    for row in range(len(positions)):
        position = positions[row]
        seen = (
            (column_of(position, 0), column_of(position, 1), column_of(position, 2)),
            bool(position.super_packed),
        )
        if seen != described:
            described = seen
            describe_patterns(seen[0], seen[1], pattern_features)
        for order in range(position.players):
            seat = (position.player + order) % position.players
            scores[row, seat] = score(position, seat)
            describe_seat(
                position, seat, pattern_features, inputs[row, SEATS + order * SEAT_INPUTS :]
            )
        describe_game(position, scores[row], inputs[row])


@rule
def describe_game(position: Position, scores: Indexes, inputs: Inputs) -> None:
    inputs[SUPER_PACKED] = position.super_packed
    left = position.last_turn - position.turn + 1 if position.last_turn else FAR * position.players
    time = min(left / (FAR * position.players), 1.0)
    inputs[TIME], inputs[ROOT_OF_TIME] = 2 * time, 2 * sqrt(time)
    if left <= NEAR:
        inputs[TURNS_LEFT + left - 1] = 1
    if time < 1 and position.players > 1:
        inputs[IS_LAST_TO_PLAY] = position.player
        if position.has_goals:
            lead = scores[position.player] - scores[1 - position.player]
            inputs[LEAD if lead > 0 else LAG] = sqrt(abs(lead) / A_BIG_LEAD)


@rule
def describe_seat(position: Position, seat: int, pattern_features: Inputs, inputs: Inputs) -> None:
    for pattern in range(PATTERNS):
        wanted = CIRCLE_COUNTS[pattern] - position.marks[seat][pattern]
        if position.has_goals:
            tier = tier_of(pattern)
            need = max(position.goals[seat][tier] - marks_in_tier(position, seat, tier), 0)
            inputs[NEEDS + tier], wanted = need / CIRCLE_COUNTS[pattern], min(wanted, need)
        if wanted > 0:
            for index in range(start_of(pattern), start_of(pattern + 1)):
                inputs[index] = pattern_features[index]
            for circle in range(wanted):
                inputs[OPEN_CIRCLES + FIRST_CIRCLES[pattern] + circle] = 1
    for change in range(min(position.changes[seat], CHANGES)):
        inputs[KEPT_CHANGES + change] = 1
    for place in range(PLACES):
        if position.colours[place] == PLAIN + 1 + seat:
            inputs[OWN_DIE + min(place, CELLS)] = 1
