from collections import Counter
from itertools import combinations, permutations

import pytest

import icetable
from icetable.server.events.pairing import meetings, repeats
from icetable.server.events.standings import merits
from tests.support.club_nights import Night


def fewest_repeats(people, sizes, met):
    """By trying every way."""
    if not sizes:
        return 0
    return min(
        repeats([group], met) + fewest_repeats(people - set(group), sizes[1:], met)
        for group in combinations(people, sizes[0])
    )


@pytest.mark.parametrize("people", range(2, 13))
def test_a_round_robin_has_everyone_meet_once_in_the_fewest_rounds(people):
    night = Night(people, system="round_robin")
    for _ in range(people - 1 + people % 2):
        night.play_round()
    assert set(meetings(night.event).values()) == {1}
    with pytest.raises(icetable.Error, match="everyone has played everyone"):
        night.start()


@pytest.mark.parametrize("seed", range(5))
def test_a_round_robin_takes_in_a_latecomer_and_lets_someone_go_with_no_repeat(seed):
    night = Night(6, seed, system="round_robin")
    night.play_round(), night.play_round()
    night.join("Late")
    night.ask(type="playing", entrant=seed, is_playing=False)
    with pytest.raises(icetable.Error, match="everyone has played"):  # noqa: PT012
        for _ in range(8):
            night.play_round()
    pairs = Counter(frozenset(each.entrants) for each in night.event.pairings)
    assert set(pairs.values()) == {1}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("people", [5, 6])
def test_a_small_swiss_never_pairs_itself_into_a_repeat_or_a_second_bye(people, seed):
    night = Night(people, seed)
    for _ in range(5):
        night.play_round()
    assert set(meetings(night.event).values()) == {1}


def test_swiss_pairs_equal_scores_and_gives_the_bye_to_one_of_the_last():
    night = Night(17)
    night.play_round(), night.play_round()
    points = {n: merit.points for n, merit in merits(night.event, night.results).items()}
    third = night.start()
    gaps = [abs(points[one] - points[other]) for one, other in (p.entrants for p in third.pairings)]
    assert sum(gaps) <= 2
    assert [points[bye] for bye in third.byes] == [0]
    assert points[third.pairings[0].entrants[0]] == 2


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
@pytest.mark.parametrize(("people", "size"), [(7, 3), (8, 4), (9, 3), (9, 4), (10, 4), (6, 2)])
def test_each_round_has_as_few_repeats_as_there_can_be(people, size, system):
    night = Night(people, table_size=size, system=system)
    for _ in range(3):
        met, groups = meetings(night.event), [each.entrants for each in night.play_round().pairings]
        sizes = list(map(len, groups))
        assert (sum(sizes), max(sizes) - min(sizes) <= 1, max(sizes) <= size) == (
            people,
            True,
            True,
        )
        assert repeats(groups, met) == fewest_repeats(set(range(people)), sizes, met)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_32_people_play_five_rounds_with_no_repeat_and_their_seats_rotate(size):
    night = Night(32, table_size=size)
    for _ in range(5):
        night.play_round()
    assert set(meetings(night.event).values()) == {1}
    starts = Counter(each.entrants[0] for each in night.event.pairings)
    assert max(starts.values()) <= {2: 4, 3: 3, 4: 2}[size]


def test_the_same_four_take_every_seat_in_turn():
    night = Night(4, table_size=4)
    orders = [night.play_round().pairings[0].entrants for _ in range(4)]
    assert all(
        a != b for one, other in permutations(orders, 2) for a, b in zip(one, other, strict=True)
    )
