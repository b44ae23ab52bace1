import csv
import io
from dataclasses import replace
from fractions import Fraction

import pytest

import icetable
from icetable.core.registry import game_names, load_game
from icetable.server.events.event import Pairing, Round
from icetable.server.events.standings import points_from, standings
from icetable.server.events.view import as_csv, view_for
from icetable.server.refusals import Forbidden
from icetable.table.rows import rebuild
from tests.support.club_nights import Night

ORGANISERS = {
    "rename": {"entrant": 0, "name": "Eve"},
    "remove": {"entrant": 0},
    "key": {"entrant": 0},
    "start": {"number": 1},
    "correct": {"table": "t", "places": [0, 1]},
    "finish": {"is_finished": True},
    "playing": {"entrant": 0, "is_playing": False},
}


def after(*rounds):
    """Each game is its entrants, and their places."""
    night = Night(4)
    played = [
        Round(tuple(Pairing("", entrants, places) for entrants, places in games))
        for games in rounds
    ]
    return replace(night.event, rounds=tuple(played))


def test_a_tables_point_goes_down_evenly_by_place_and_ties_share():
    assert [points_from((0, 1, 1, 3), seat) for seat in range(4)] == [1, 0.5, 0.5, 0]
    assert [points_from((2, 0, 1, 3), seat) for seat in range(4)] == [
        Fraction(1, 3),
        1,
        Fraction(2, 3),
        0,
    ]


def test_the_tie_breaks_are_as_the_page_explains_them():
    event = after([((0, 1), (0, 1)), ((2, 3), (0, 0))], [((0, 2), (1, 0)), ((1, 3), (0, 1))])
    found = [(each.entrant, each.rank, *each.merit) for each in standings(event, {})]
    assert found == [
        (2, 1, 1.5, 1.5, 1.25, 1),
        (0, 2, 1, 2.5, 1, 1),
        (1, 3, 1, 1.5, 0.5, 1),
        (3, 4, 0.5, 2.5, 0.75, 0),
    ]


@pytest.mark.parametrize("asker", ["a stranger", "P1"])
@pytest.mark.parametrize("kind", ORGANISERS)
def test_neither_a_stranger_nor_another_player_can_do_the_organisers_part(asker, kind):
    with pytest.raises(Forbidden):
        Night(2).ask(asker, type=kind, **ORGANISERS[kind])


def test_a_round_waits_for_its_results_and_a_second_tap_starts_no_second_one():
    night = Night(4)
    first, second = night.start().pairings
    assert night.ask(type="start", number=1).new_tables == ()
    night.results[first.table] = (0, 1)
    with pytest.raises(icetable.Error, match="no result yet from 1 table"):
        night.start()
    night.ask(type="correct", table=second.table, places=[5, 5])
    assert len(night.start().pairings) == 2


def test_a_correction_outranks_the_table_until_it_is_taken_back():
    night = Night(2)
    [pairing] = night.start().pairings
    night.results[pairing.table] = (0, 1)
    for places, winner in (([1, 0], 1), (None, 0)):
        night.ask(type="correct", table=pairing.table, places=places)
        assert standings(night.event, night.results)[0].entrant == pairing.entrants[winner]


@pytest.mark.parametrize("name", ["", "p0", "You", "x" * 25])
def test_a_blank_taken_or_endless_name_does_not_join(name):
    with pytest.raises(icetable.Error):
        Night(1).ask("new", type="join", name=name)


def test_a_recovery_link_works_once_and_replaces_the_entry_that_the_new_phone_made():
    night = Night(2)
    night.play_round()
    night.ask("phone", type="join", name="P0 again")
    key = night.ask(type="key", entrant=0).key
    with pytest.raises(icetable.Error, match="already plays here, as P1"):
        night.ask("P1", type="recover", key=key)
    night.ask("phone", type="recover", key=key)
    assert [each.player for each in night.event.entrants.values()] == ["phone", "P1"]
    with pytest.raises(icetable.Error, match="used or replaced"):
        night.ask("thief", type="recover", key=key)
    assert "phone" not in str(view_for(night.event, night.results, "P1"))


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_game_can_be_a_club_night_in_each_of_its_modes(game):
    size = load_game(game).seats[-1]
    for mode in (None, *(each.name for each in load_game(game).modes)):
        night = Night(size + 1, game=game, mode=mode, table_size=size)
        tables = map(rebuild, night.ask(type="start", number=1).new_tables)
        assert {(each.config.is_competitive, each.is_over) for each in tables} == {(True, False)}


def test_a_name_stays_text_in_a_spreadsheet():
    night = Night(0)
    for name in ('=HYPERLINK("x")', "007", "Zoë;+1"):
        night.join(name)
    night.play_round()
    sheet = as_csv(night.event, night.results)
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    safe = {'\'=HYPERLINK("x")', "'007", "Zoë;'+1"}
    assert {row["name"] for row in rows} == safe
    assert {row["round_1_opponents"] for row in rows} < {*safe, "(bye)"}
    assert sorted(float(row["points"]) for row in rows) == [0, 1, 1]
