"""How a game from outside is found: by a call, by the environment, or by an entry point."""

import pickle
from dataclasses import replace

import pytest

import icetable
from examples import connect_four, pig
from icetable.authoring import About, Ints, Notation, form, register, text_game, unregister
from icetable.bots.strategies.registry import strategy_for
from icetable.core import registry
from icetable.core.registry import game_names, load_game
from tests.support import play, python, refusal

RECORD = "game: Pig\ntarget: 5\n\nroll; rolled 6; stop\n"


@pytest.mark.usefixtures("example_games")
def test_a_registered_game_is_found_by_its_name_or_title_until_it_is_forgotten():
    assert load_game("Connect Four") is connect_four.GAME
    assert icetable.replay(RECORD).winners == (0,)
    unregister("pig")
    assert "pig" not in game_names()
    with pytest.raises(icetable.Error, match="no game was registered as 'pig'"):
        unregister("pig")


@pytest.mark.usefixtures("example_games")
def test_new_rules_under_an_old_name_get_a_new_bot():
    assert strategy_for("pig").rules is pig.RULES
    register(replace(connect_four.GAME, name="pig"))
    assert strategy_for("pig").rules is connect_four.RULES


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (pig, "expected a Game, not a module"),
        (replace(pig.GAME, name="icedice"), "the name of an installed game"),
        (replace(pig.GAME, name="My Pig"), "small letters, digits and _"),
    ],
)
def test_what_cannot_be_registered_is_told_why(game, cause):
    with pytest.raises(icetable.Error, match=cause):
        register(game)


def test_a_name_from_a_record_is_never_imported():
    with pytest.raises(icetable.RecordError, match="unknown game"):
        icetable.replay("game: examples.pig:GAME\n")


@pytest.mark.slow
def test_the_environment_names_games_for_a_command_and_all_that_it_starts(tmp_path):
    (tmp_path / "game.txt").write_text(RECORD)
    games = "examples.pig, examples.connect_four:GAME"
    shown = python("-m", "icetable", "replay", tmp_path / "game.txt", ICETABLE_GAMES=games)
    assert "Seat 1 won" in shown.stdout


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ("examples/pig.py", "lists modules, as in examples.pig"),
        ("examples.hog", "No module named 'examples.hog'"),
        ("examples.pig:HOG", "has no attribute 'HOG'"),
        ("examples.pig:RULES", "expected a Game, not a Rules"),
    ],
)
def test_a_slip_in_the_environment_is_named(games, cause, monkeypatch):
    monkeypatch.setenv("ICETABLE_GAMES", games)
    with pytest.raises(icetable.Error, match=f"ICETABLE_GAMES.*{cause}"):
        load_game("pig")


def test_an_entry_point_installs_a_game_and_a_broken_one_hides_no_other(tmp_path, monkeypatch):
    info = tmp_path / "farm-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: farm\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[icetable.games]\ncow = nowhere:GAME\npig = examples.pig:GAME\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for cached in ("_installed", "_from_entry_point"):
        monkeypatch.setattr(registry, cached, getattr(registry, cached).__wrapped__)
    assert load_game("pig") is pig.GAME
    assert load_game("Snowman Meltdown").name == "snowman"
    with pytest.raises(icetable.Error, match="the entry point cow: cannot load nowhere"):
        load_game("cow")


@pytest.mark.usefixtures("example_games")
def test_a_pickled_game_registers_itself_where_it_arrives_if_it_can_be_imported():
    register(local := replace(pig.GAME, name="hog"))
    pickles = pickle.dumps(pig.GAME), pickle.dumps(local)
    unregister("pig"), unregister("hog")
    assert pickle.loads(pickles[0]) is load_game("pig")
    with pytest.raises(icetable.Error, match="define it at the top level of a module"):
        pickle.loads(pickles[1])


@pytest.mark.usefixtures("example_games")
def test_a_text_board_stays_text_and_a_refusal_names_the_choices():
    drawing = "[bold]x[/bold] [/] :smile: \\[a] \\[1] \\\\[ ] \\"
    register(
        text_game(
            "hog",
            About("Hog", "", ""),
            pig.GAME.options,
            pig.RULES,
            pig.NOTATION,
            lambda *_: drawing,
        )
    )
    state = icetable.new_state("hog")
    assert str(state) == f"{drawing}\nSeat 1 to move. Choose a move."
    assert refusal(state, "rolled 2").endswith("the next step must be 'roll' or 'stop'")


def test_what_a_seat_alone_is_told_is_its_secret():
    def tell(before, move, after, seat):
        return "A 6." if seat == 0 else "A die fell."

    game = text_game(
        "hog", pig.GAME.about, pig.GAME.options, pig.RULES, pig.NOTATION, pig.draw, tell
    )
    state = play(icetable.State(game, {}), "roll; rolled 6")
    told = [
        (event["text"], event["secret"]) for seat in (0, 1, None) for event in state.events(seat, 1)
    ]
    assert told == [("A die fell.", "A 6."), ("A die fell.", ""), ("A die fell.", "")]


class Unsized(pig.Table):
    dice: Ints


class Fractional(pig.Table):
    odds: float


def misspelt(table, target, max_turns):
    table.traget = target


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"options": pig.GAME.options[1:]}, "first option must be players_option"),
        ({"rules": replace(pig.RULES, redraw=print)}, "needs a `tell`"),
        ({"rules": replace(pig.RULES, position=pig.Seen)}, "a subclass of Position"),
        ({"rules": replace(pig.RULES, position=Unsized)}, "Unsized.dice must be"),
        ({"rules": replace(pig.RULES, position=Fractional)}, "Fractional.odds must be"),
        ({"rules": replace(pig.RULES, set_up=misspelt)}, "sets traget, which is not a field"),
        ({"notation": Notation(form(0, "Roll"))}, "spell the step 'Roll' as 'roll'"),
        ({"notation": Notation(form(0, "roll; again"))}, "a record cannot hold"),
        ({"notation": Notation(form(0, "go"), form(1, "go"))}, "both spelt 'go'"),
    ],
)
def test_a_slip_in_a_definition_is_named_at_once(slip, cause):
    parts = {"options": pig.GAME.options, "rules": pig.RULES, "notation": pig.NOTATION}
    with pytest.raises(icetable.Error, match=cause):
        text_game("hog", pig.GAME.about, draw=pig.draw, **parts | slip)
