"""A position between turns, as signals for the network: first for the player who rolls next."""

from math import sqrt
from typing import Final

from icetable.bots.perceptron import Indexes, Signals
from icetable.bots.strategies.icepack.prospects import PROSPECTS, column_of, start_of, survey
from icetable.compiled.jit import compiled, rule
from icetable.games.icepack.patterns import CELLS, CIRCLES, PATTERNS, TIERS, tier_of
from icetable.games.icepack.position import CHANGES, PLACES, PLAIN, Position
from icetable.games.icepack.rules import marks_in_tier, score

FAR: Final = 40  # turns for each player: more than this left look the same
NEAR: Final = 10  # turns of all players: each count up to this has its own signal
A_BIG_LEAD: Final = 15  # points
CIRCLE_COUNTS: Final = tuple(circles.index(0) for circles in CIRCLES)
FIRST_CIRCLES: Final = tuple(sum(CIRCLE_COUNTS[:pattern]) for pattern in range(PATTERNS))

# Where the signals about the whole game begin.
SUPER_PACKED, IS_LAST_TO_PLAY, LEAD, LAG, TIME, ROOT_OF_TIME, TURNS_LEFT = range(7)
SEATS: Final = TURNS_LEFT + NEAR
# And those about a seat, from its first.
OPEN_CIRCLES: Final = PROSPECTS
NEEDS: Final = OPEN_CIRCLES + sum(CIRCLE_COUNTS)
KEPT_CHANGES: Final = NEEDS + TIERS
OWN_DIE: Final = KEPT_CHANGES + CHANGES
SEAT_SIGNALS: Final = OWN_DIE + CELLS + 1


def width_for(players: int) -> int:
    return SEATS + players * SEAT_SIGNALS


@compiled
def describe(tables: list[Position], signals: Signals, scores: Indexes, prospects: Signals) -> None:
    """The signals must start as zeros. `prospects` is room to work in."""
    surveyed = (0, 0, 0), False
    for row in range(len(tables)):
        position = tables[row]
        seen = (
            (column_of(position, 0), column_of(position, 1), column_of(position, 2)),
            bool(position.super_packed),
        )
        if seen != surveyed:
            surveyed = seen
            survey(seen[0], seen[1], prospects)
        for order in range(position.players):
            seat = (position.player + order) % position.players
            scores[row, seat] = score(position, seat)
            describe_seat(position, seat, prospects, signals[row, SEATS + order * SEAT_SIGNALS :])
        describe_game(position, scores[row], signals[row])


@rule
def describe_game(position: Position, scores: Indexes, signals: Signals) -> None:
    signals[SUPER_PACKED] = position.super_packed
    left = position.last_turn - position.turn + 1 if position.last_turn else FAR * position.players
    time = min(left / (FAR * position.players), 1.0)
    signals[TIME], signals[ROOT_OF_TIME] = 2 * time, 2 * sqrt(time)
    if left <= NEAR:
        signals[TURNS_LEFT + left - 1] = 1
    if time < 1 and position.players > 1:
        signals[IS_LAST_TO_PLAY] = position.player
        if position.has_goals:
            lead = scores[position.player] - scores[1 - position.player]
            signals[LEAD if lead > 0 else LAG] = sqrt(abs(lead) / A_BIG_LEAD)


@rule
def describe_seat(position: Position, seat: int, prospects: Signals, signals: Signals) -> None:
    for pattern in range(PATTERNS):
        wanted = CIRCLE_COUNTS[pattern] - position.marks[seat][pattern]
        if position.has_goals:
            tier = tier_of(pattern)
            need = max(position.goals[seat][tier] - marks_in_tier(position, seat, tier), 0)
            signals[NEEDS + tier], wanted = need / CIRCLE_COUNTS[pattern], min(wanted, need)
        if wanted > 0:
            for index in range(start_of(pattern), start_of(pattern + 1)):
                signals[index] = prospects[index]
            for circle in range(wanted):
                signals[OPEN_CIRCLES + FIRST_CIRCLES[pattern] + circle] = 1
    for change in range(position.changes[seat]):
        signals[KEPT_CHANGES + change] = 1
    for place in range(PLACES):
        if position.colours[place] == PLAIN + 1 + seat:
            signals[OWN_DIE + min(place, CELLS)] = 1
