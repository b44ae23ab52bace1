"""`icetable review`."""

import json

import pytest
from typer.testing import CliRunner

import icetable
from icetable.cli.graph import graph
from icetable.cli.main import app
from tests.support import python

# Seat 1 has a whole tree at stake, and would win by stopping.
THROWN_AWAY = """game: icedice
trees: 1
{}
rolled red small; take red small; stop
rolled blue small; take blue small; stop
rolled red medium; take red medium; stop
rolled blue medium; take blue medium; stop
rolled red large; take red large; roll; rolled red small
"""


@pytest.fixture
def reviewed(tmp_path):
    def reviewed(text, *options):
        (tmp_path / "game.txt").write_text(text, encoding="utf-8")
        arguments = ["review", str(tmp_path / "game.txt"), *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    return reviewed


def test_the_worst_decision_is_shown_with_the_better_move(reviewed):
    shown = reviewed(THROWN_AWAY.format("seat 1: North"))
    for said in ("Chance of winning: North", "Turn 5, North: roll (", "Better: stop."):
        assert said in shown
    assert "The game is not over." in shown


def test_all_lists_every_decision(reviewed):
    listed = reviewed(THROWN_AWAY.format(""), "--all").split("The worst decisions")[0]
    assert listed.count("\nTurn ") == 5


def test_json_has_the_whole_review(reviewed):
    found = json.loads(reviewed(THROWN_AWAY.format("Seat 2: Zoë"), "--json"))
    assert (found["game"], found["names"]) == ("icedice", ["Seat 1", "Zoë"])
    assert (found["worst"][0]["move"], found["worst"][0]["best"]) == ("roll", "stop")
    assert len(found["chances"]) == 17


def test_names_stay_text(reviewed):
    names = "seat 1: [/bold]\\1 :smile: Seat 2\nseat 2: \x1b[31mRed"
    shown = reviewed(THROWN_AWAY.format(names) + "resign 1")
    assert "[/bold]\\1 :smile: Seat 2 resigned." in shown
    assert "\x1b" not in shown
    assert "Cut short" in shown


def test_players_of_one_name_are_told_apart(reviewed):
    assert "Bot (1) and Bot (2)" in reviewed("game: icedice\nseat 1: Bot\nseat 2: Bot")


def test_a_solo_game_is_shown_in_points(reviewed):
    shown = reviewed(icetable.Match("icepack", seed=1, players=1).record())
    assert "Expected score: Seat 1" in shown
    assert "%" not in shown


@pytest.mark.slow
def test_a_terminal_with_only_ascii_gets_a_graph_and_a_pipe_no_progress_bar(tmp_path):
    (tmp_path / "game.txt").write_text("game: icedice")
    result = python("-m", "icetable", "review", tmp_path / "game.txt", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")
    assert "0% |####" in result.stdout


def test_a_bad_record_is_refused_with_its_line(reviewed):
    with pytest.raises(icetable.RecordError, match=r"game\.txt: line 2: unknown step 'rol'"):
        reviewed("game: icedice\nrol")


def test_a_graph_runs_from_the_first_value_to_the_last_and_points_at_its_marks():
    lines = graph([0, 0.25, 0.5, 1], {0: "0", 1: "1"}, marked=[2], size=(7, 2))
    assert list(lines) == ["1 |   █", "0 | ▄██", "  +--^-"]
