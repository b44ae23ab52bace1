"""A position between turns, as signals for the network: first for the player who rolls next."""

from math import sqrt
from typing import Final

from icetable.bots.knowhow.icepack.prospects import PROSPECTS, column_of, start_of, survey
from icetable.bots.perceptron import Indexes, Signals
from icetable.core.jit import compiled, rule
from icetable.games.icepack.patterns import CELLS, CIRCLES, PATTERNS, TIERS, tier_of
from icetable.games.icepack.rules import marks_in_tier, score
from icetable.games.icepack.table import CHANGES, PLACES, PLAIN, Table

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
def describe(tables: list[Table], signals: Signals, scores: Indexes, prospects: Signals) -> None:
    """The signals must start as zeros. `prospects` is room to work in."""
    surveyed = (0, 0, 0), False
    for row in range(len(tables)):
        table = tables[row]
        seen = (
            (column_of(table, 0), column_of(table, 1), column_of(table, 2)),
            bool(table.super_packed),
        )
        if seen != surveyed:
            surveyed = seen
            survey(seen[0], seen[1], prospects)
        for order in range(table.players):
            seat = (table.player + order) % table.players
            scores[row, seat] = score(table, seat)
            describe_seat(table, seat, prospects, signals[row, SEATS + order * SEAT_SIGNALS :])
        describe_game(table, scores[row], signals[row])


@rule
def describe_game(table: Table, scores: Indexes, signals: Signals) -> None:
    signals[SUPER_PACKED] = table.super_packed
    left = table.last_turn - table.turn + 1 if table.last_turn else FAR * table.players
    time = min(left / (FAR * table.players), 1.0)
    signals[TIME], signals[ROOT_OF_TIME] = 2 * time, 2 * sqrt(time)
    if left <= NEAR:
        signals[TURNS_LEFT + left - 1] = 1
    if time < 1 and table.players > 1:
        signals[IS_LAST_TO_PLAY] = table.player
        if table.has_goals:
            lead = scores[table.player] - scores[1 - table.player]
            signals[LEAD if lead > 0 else LAG] = sqrt(abs(lead) / A_BIG_LEAD)


@rule
def describe_seat(table: Table, seat: int, prospects: Signals, signals: Signals) -> None:
    for pattern in range(PATTERNS):
        wanted = CIRCLE_COUNTS[pattern] - table.marks[seat][pattern]
        if table.has_goals:
            tier = tier_of(pattern)
            need = max(table.goals[seat][tier] - marks_in_tier(table, seat, tier), 0)
            signals[NEEDS + tier], wanted = need / CIRCLE_COUNTS[pattern], min(wanted, need)
        if wanted > 0:
            for index in range(start_of(pattern), start_of(pattern + 1)):
                signals[index] = prospects[index]
            for circle in range(wanted):
                signals[OPEN_CIRCLES + FIRST_CIRCLES[pattern] + circle] = 1
    for change in range(table.changes[seat]):
        signals[KEPT_CHANGES + change] = 1
    for place in range(PLACES):
        if table.colours[place] == PLAIN + 1 + seat:
            signals[OWN_DIE + min(place, CELLS)] = 1
