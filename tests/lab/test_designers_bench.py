"""What a balance report says of other games, of moves, of depth and of single games."""

import csv

import pytest

import icetable
from icetable import lab

QUICK = {"bot": "random", "against": "none", "games": 20, "progress": False}


def rows_of(result):
    return list(csv.DictReader((result.folder / "games.csv").read_text().splitlines()))


def test_games_stand_side_by_side_with_the_figures_that_each_has_alone(pool, example_games):
    together = lab.balance(["pig", "connect_four"], **QUICK)
    for variant in together.variants:
        assert variant.figures == lab.balance(variant.name, **QUICK).variants[0].figures
    assert together.title == "Pig and Connect Four"
    assert any(each.text.startswith("connect_four lowers turns") for each in together.findings)


@pytest.mark.parametrize(
    ("games", "more", "cause"),
    [
        (["icedice", "IceDice"], {}, "named twice"),
        (["icedice", "snowman"], {"options": {"trees": 1}}, "in snowman: unknown key"),
        ([], {}, "1 to 12 games"),
        ("icepack", {"depth": 2}, "two players or more"),
        ("icedice", {"depth": 13}, "depth must be"),
    ],
)
def test_what_cannot_be_compared_is_refused(games, more, cause):
    with pytest.raises(icetable.Error, match=cause):
        lab.balance(games, **QUICK, **more)


def test_the_kinds_of_move_are_those_of_the_records_and_a_dead_one_stands_out(pool):
    result = lab.balance("icedice", vary={"stealing": "true,false"}, records=True, **QUICK)
    kinds = {(each.variant, each.kind): each for each in result.moves}
    games = [icetable.replay(f.read_text()) for f in sorted(result.folder.glob("records/*"))][::2]
    steals = sum(step.startswith("steal") for game in games for step in game.history)
    assert kinds["stealing=true", "steal"].per_game.value == pytest.approx(steals / len(games))
    roll, stop = (kinds["stealing=true", kind] for kind in ("roll", "stop"))
    assert roll.taken.low < 0.5 < roll.taken.high
    assert roll.by_winners.value + stop.by_winners.value == pytest.approx(1)
    dead = [each.text for each in result.findings if "never came up" in each.text]
    assert dead == ["With stealing=false, the step 'steal' never came up."]


def test_the_examples_are_records_of_the_games_that_they_claim_to_be(pool):
    result = lab.balance("icedice", **QUICK)
    turns = [int(row["turns"]) for row in rows_of(result)]
    found = {each.title: each for each in result.examples}
    assert (found["shortest"].turns, found["longest"].turns) == (min(turns), max(turns))
    assert min(turns) < found["typical"].turns < max(turns)
    for each in result.examples:
        game = icetable.replay((result.folder / each.record).read_text())
        assert game.position().turn == each.turns == turns[each.game - 1]
        assert f'href="{each.record}"' in (result.folder / "report.html").read_text()
    assert lab.balance("icedice", out=result.folder, **QUICK) == result


def test_depth_plays_each_search_against_half_of_it_from_both_seats(pool, example_games):
    result = lab.balance("connect_four", depth=2, **QUICK | {"games": 100})
    games = [row for row in rows_of(result) if "mcts:32" in row.values()]
    assert [row["seat_1"] for row in games[:2]] == ["mcts:32", "mcts:16"]
    wins = [row[f"seat_{row['winners']}"] == "mcts:32" if row["winners"] else 0.5 for row in games]
    assert result.variants[0].figures["depth_32"].value == pytest.approx(sum(wins) / 100)
    assert any("of the search clearly won more, up to" in each.text for each in result.findings)
