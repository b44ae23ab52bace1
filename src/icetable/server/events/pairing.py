"""Who plays whom in the next round, and in which seat."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count, permutations
from random import Random
from typing import Final, TypeAlias

from icetable.server.events.event import Event, Results
from icetable.server.events.standings import merits

Group: TypeAlias = tuple[int, ...]
Meetings: TypeAlias = Counter[frozenset[int]]
SeatsHad: TypeAlias = Counter[tuple[int, int]]  # by seat and entrant
Costs: TypeAlias = Mapping[Group, int]

BYE: Final = -1  # the opponent of whoever sits out
# Each of these costs outweighs all of the next kind together.
REPEAT, POINTS_APART, SAME_SEAT_DUE = 10**12, 10**3, 1
SEARCH_STEPS: Final = 200_000  # for larger tables with no repeat
RESTARTS, SWAPS_FOR_EACH = 8, 300  # for the fewest repeats, if that search fails


def next_tables(event: Event, results: Results, random: Random) -> list[Group]:
    """Each in the order of its seats, with the leaders' first. Anyone left over has a bye."""
    met, is_swiss = meetings(event), event.system == "swiss"
    points = {n: float(merit.points) for n, merit in merits(event, results).items()}
    order = random.sample(event.playing, len(event.playing))
    order.sort(key=lambda entrant: -points[entrant] * is_swiss)
    seats_had = Counter(pair for each in event.pairings for pair in enumerate(each.entrants))
    if event.table_size > 2:
        groups = larger_tables(order, event.table_size, met, random)
    elif is_swiss:
        groups = swiss_pairs(order, met, points, seats_had)
    else:
        groups = round_robin_pairs(event.playing, met)
    tables = [seated(group, seats_had, random) for group in groups if BYE not in group]
    return sorted(tables, key=lambda table: min(map(order.index, table)))


def meetings(event: Event) -> Meetings:
    pairs = [pair for each in event.pairings for pair in combinations(each.entrants, 2)]
    byes = [(BYE, entrant) for each in event.rounds for entrant in each.byes]
    return Counter(map(frozenset, pairs + byes))


def have_all_met(event: Event) -> bool:
    met = meetings(event)
    return all(met[frozenset(pair)] for pair in combinations(event.playing, 2))


def repeats(groups: Sequence[Sequence[int]], met: Meetings) -> int:
    return sum(met[frozenset(pair)] for group in groups for pair in combinations(group, 2))


def swiss_pairs(
    order: list[int], met: Meetings, points: Mapping[int, float], seats_had: SeatsHad
) -> list[Group]:
    """The fewest repeats, and then the closest scores. If it can, it leaves a round after it."""
    everyone = order + [BYE] * (len(order) % 2)
    score = {**points, BYE: min(points[each] for each in order) - 1}
    firsts = {each: seats_had[0, each] - seats_had[1, each] for each in everyone}
    costs: Costs = {
        (one, other): REPEAT * met[frozenset((one, other))]
        + POINTS_APART * round(4 * (score[one] - score[other]) ** 2)
        + SAME_SEAT_DUE * (firsts[one] * firsts[other] > 0)
        for one, other in combinations(everyone, 2)
    }

    def leaves_a_round(pairs: list[Group]) -> bool:
        used = set(map(frozenset, pairs))
        free = [pair for pair in costs if not met[frozenset(pair)] and frozenset(pair) not in used]
        return 2 * len(cheapest_pairs(dict.fromkeys(free, 0))) == len(everyone)

    best = cheapest_pairs(costs)
    # By Dirac's theorem, a round is left while each has yet to meet half of the others.
    most_met = max(Counter(each for pair in met for each in pair).values(), default=0)
    if repeats(best, met) or 2 * (most_met + 2) <= len(everyone) or leaves_a_round(best):
        return best
    for dropped in map(set, best):
        other = cheapest_pairs({pair: cost for pair, cost in costs.items() if set(pair) != dropped})
        if len(other) == len(best) and not repeats(other, met) and leaves_a_round(other):
            return other
    return best


def round_robin_pairs(playing: list[int], met: Meetings) -> list[Group]:
    """By the circle method. Once people have come or gone, as many new pairs as there are."""
    fixed, *circle = [BYE] * (len(playing) % 2) + playing
    for turn in range(len(circle)):
        ring = [fixed, *circle[turn:], *circle[:turn]]
        pairs: list[Group] = [(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]
        if not repeats(pairs, met):
            return pairs
    unmet = [pair for pair in combinations(playing, 2) if not met[frozenset(pair)]]
    left = Counter(each for pair in unmet for each in pair)
    return cheapest_pairs({(one, other): -left[one] - left[other] for one, other in unmet})


def cheapest_pairs(costs: Costs) -> list[Group]:
    """As many as there can be."""
    import networkx  # here, as it would slow the server's start

    graph = networkx.Graph((*pair, {"weight": cost}) for pair, cost in costs.items())
    return sorted(networkx.min_weight_matching(graph))


def larger_tables(order: list[int], size: int, met: Meetings, random: Random) -> list[Group]:
    """Nobody sits out: some tables are smaller instead."""
    tables = -(-len(order) // size)
    sizes = [(len(order) + place) // tables for place in reversed(range(tables))]
    if found := next(without_repeats(order, sizes, met, count()), None):
        return found
    tries = (with_fewer_repeats(order, sizes, met, random) for _ in range(RESTARTS))
    return min(tries, key=lambda groups: repeats(groups, met))


def without_repeats(
    left: list[int], sizes: list[int], met: Meetings, steps: Iterator[int]
) -> Iterator[list[Group]]:
    """Each way to seat those who are left, with neighbours in the order together first."""
    if not left:
        yield []
        return

    def filled(group: Group, others: list[int], size: int) -> Iterator[Group]:
        if len(group) == size:
            yield group
            return
        for place, entrant in enumerate(others):
            if next(steps) > SEARCH_STEPS:
                return
            if not any(met[frozenset((entrant, each))] for each in group):
                yield from filled((*group, entrant), others[place + 1 :], size)

    for size in dict.fromkeys(sizes):
        (other_sizes := sizes.copy()).remove(size)
        for group in filled((left[0],), left[1:], size):
            rest = [each for each in left if each not in group]
            yield from ([group, *more] for more in without_repeats(rest, other_sizes, met, steps))


def with_fewer_repeats(
    order: list[int], sizes: list[int], met: Meetings, random: Random
) -> list[Group]:
    """From tables in that order, by swapping two people wherever that adds no repeat."""
    waiting = iter(order)
    groups = [[next(waiting) for _ in range(size)] for size in sizes]
    for _ in range(SWAPS_FOR_EACH * len(groups) if len(groups) > 1 else 0):
        one, other = pair = random.sample(groups, 2)
        before, seat, place = repeats(pair, met), *(random.randrange(len(each)) for each in pair)
        one[seat], other[place] = other[place], one[seat]
        if repeats(pair, met) > before:
            one[seat], other[place] = other[place], one[seat]
    return list(map(tuple, groups))


def seated(group: Group, seats_had: SeatsHad, random: Random) -> Group:
    """Each in the seat that they have had least."""
    orders = permutations(random.sample(group, len(group)))
    return min(orders, key=lambda order: sum(seats_had[pair] for pair in enumerate(order)))
