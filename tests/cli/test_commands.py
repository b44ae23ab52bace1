"""The command line, run as a user runs it."""

import json
import signal
import subprocess
import sys

import pytest

import icetable
from icetable.core.registry import game_names
from tests.support import EXPECTED, RECORDS, python

pytestmark = pytest.mark.slow


def run(*arguments, **more):
    return python("-m", "icetable", *arguments, **more)


def test_help_answers_without_importing_numba():
    result = python("-X", "importtime", "-m", "icetable", "--help")
    assert "replay" in result.stdout
    assert "typer" in result.stderr
    assert "numba" not in result.stderr


@pytest.mark.parametrize("game", game_names())
def test_a_whole_game_is_played_and_saved(game, tmp_path):
    save = tmp_path / "game.txt"
    typed = "2\ny\n1\nplace 365 445\nflick 120 50\n" * 10_000
    result = run("play", game, "--seed", 1, "--save", save, stdin=typed)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Game over" in result.stdout
    assert icetable.replay(save.read_bytes()).to_move is None


def test_moves_are_taken_by_name_and_wrong_ones_change_nothing(tmp_path):
    save = tmp_path / "game.txt"
    first = icetable.Match("snowman", seed=1).state.legal_moves()[0]
    typed = ["0", "٣", "mvoe a1/3 b1", "pay", "resign 2", "[bold]x[/red]", "rules", first.upper()]
    result = run("play", "snowman", "--seed", 1, "--save", save, stdin="\n".join(typed) + "\n")
    for said in ("there is no move '0'", "did you mean 'move a1/3 b1'?", "a turn starts with"):
        assert said in result.stdout
    assert "not the player's to take" in result.stdout
    assert "No loafing" in result.stdout
    assert "left unfinished" in result.stdout
    assert icetable.replay(save.read_text()).history[16:] == [first]
    assert (result.returncode, result.stderr) == (0, "")


def test_seats_and_options_reach_the_record(tmp_path):
    save = tmp_path / "game.txt"
    seats = ["--seat", "easy", "--seat", "person", "--seat", "random"]
    run("play", "IceDice", *seats, "--option", "trees=1", "--save", save, stdin="resign\n")
    state = icetable.replay(save.read_text())
    assert state.options.items() >= {"players": 3, "trees": 1, "max_turns": 10_000}.items()


def test_the_board_is_coloured_on_a_terminal_and_survives_an_ascii_one():
    assert "\x1b[" in run("play", "snowman", FORCE_COLOR=1, TERM="xterm").stdout
    assert run("play", "snowman", PYTHONIOENCODING="ascii").stderr == ""


def test_ctrl_c_leaves_a_record_and_no_traceback(tmp_path):
    save = tmp_path / "game.txt"
    command = [sys.executable, "-m", "icetable", "play", "snowman", "--save", save]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        next(line for line in process.stdout if "to move" in line)
        process.send_signal(signal.SIGINT)
        process.stdin.close()  # Python misses a signal that comes just before it starts to read
        assert (process.wait(timeout=60), process.stderr.read().strip()) == (130, "")
    assert icetable.replay(save.read_text()).steps == 16


def test_replay_shows_the_end_or_gives_json():
    name = "icedice-two.txt"
    assert "Game over: Seat 1 won" in run("replay", RECORDS / name).stdout
    assert json.loads(run("replay", RECORDS / name, "--json").stdout) == {
        "game": "icedice",
        "over": True,
        "scores": EXPECTED[name]["scores"],
        "winners": EXPECTED[name]["winners"],
    }


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play icedise", "did you mean 'icedice'?"),
        ("play icedice --option trees=9", "trees must be a whole number from 1 to 3"),
        ("play icedice --option trees", "KEY=VALUE"),
        ("play icedice --option seed=1", "unknown key 'seed'"),
        ("play icedice --seat wizard", "--seat must be person, random, easy, medium, hard"),
        ("play blackice --mode easy", "'Standard', 'Expert Level' or 'Custom'"),
        ("play icepack --mode timed --seat easy", "the clock never runs for bots"),
        ("play icepack --option highlight=no", "for the browser table"),
        ("play icepack --mode untimed --option turns=0", "needs a number of turns or a goal"),
        ("play icedice --seed x", "--seed"),
        ("play icedice --save mine.txt", "exists already"),
        ("play icedice --save no/folder.txt", "cannot write"),
        ("replay mine.txt", "mine.txt: line 2: unknown step"),
        ("replay missing.txt", "No such file"),
        ("replay .", "Is a directory"),
        ("serve --no-browser --port 0 --data mine.txt", "pass another --data DIR"),
        ("serve --port 70000", "--port"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(command, cause, tmp_path):
    (tmp_path / "mine.txt").write_text("game: icedice\nhop\n")
    result = run(*command.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
    assert (tmp_path / "mine.txt").read_text() == "game: icedice\nhop\n"


def test_after_compile_a_game_its_bots_and_its_batches_compile_nothing(tmp_path):
    use = """
import icetable
from icetable import envs
from icetable.compiled.cache import reading_only
with reading_only():
    icetable.new_bot("hard").choose(icetable.new_state("pig"))
    envs.Batch("pig", size=8).step([0] * 8)
"""
    settings = {"ICETABLE_CACHE": tmp_path, "ICETABLE_GAMES": "examples.pig"}
    assert "NotCached" in python("-c", use, **settings).stderr
    assert run("compile", "pig", **settings).stdout.startswith("Pig... ")
    assert python("-c", use, **settings).stderr == ""
