"""Points and tie-breaks."""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations
from typing import Final, NamedTuple

from icetable.server.events.event import Event, Places, Results, System

BYE_POINTS: Final[dict[System, int]] = {"swiss": 1, "round_robin": 0}


class Merit(NamedTuple):
    """In the order in which they decide."""

    points: Fraction
    buchholz: Fraction
    sonneborn_berger: Fraction
    wins: int


class Standing(NamedTuple):
    entrant: int
    rank: int
    merit: Merit


def share(places: Places, seat: int, other: int) -> Fraction:
    """A game has one point for a seat to win, split evenly among its opponents."""
    halves = (places[seat] < places[other]) + (places[seat] <= places[other])
    return Fraction(halves, 2 * (len(places) - 1))


def points_from(places: Places, seat: int) -> Fraction:
    others = (other for other in range(len(places)) if other != seat)
    return sum((share(places, seat, other) for other in others), Fraction())


def merits(event: Event, results: Results) -> dict[int, Merit]:
    points, buchholz, berger = (defaultdict[int, Fraction](Fraction) for _ in range(3))
    wins = defaultdict[int, int](int)
    games = [(each.entrants, places) for each in event.pairings if (places := each.places(results))]
    for entrant in (bye for each in event.rounds for bye in each.byes):
        points[entrant] += BYE_POINTS[event.system]
    for entrants, places in games:
        for seat, entrant in enumerate(entrants):
            points[entrant] += (won := points_from(places, seat))
            wins[entrant] += won == 1
    for entrants, places in games:
        for (seat, entrant), (other, opponent) in permutations(enumerate(entrants), 2):
            buchholz[entrant] += points[opponent] / (len(entrants) - 1)
            berger[entrant] += points[opponent] * share(places, seat, other)
    return {n: Merit(points[n], buchholz[n], berger[n], wins[n]) for n in event.entrants}


def standings(event: Event, results: Results) -> list[Standing]:
    """With the best first. Those who are level in everything share a rank."""
    found = merits(event, results)
    ranked = sorted(found, key=found.__getitem__, reverse=True)
    best_first = [found[entrant] for entrant in ranked]
    return [Standing(each, 1 + best_first.index(found[each]), found[each]) for each in ranked]
