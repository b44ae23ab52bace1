"""Agents in any language: `exec:COMMAND`."""

import copy
import gc
import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

import icetable
from icetable import envs, lab
from icetable.bots.agents.names import public_name
from icetable.server.jobs.bots import Bots
from tests.support import ROOT, play

pytestmark = pytest.mark.usefixtures("example_games")

PROGRAM = """
import json, os, subprocess, sys, time
sleeper = [sys.executable, "-c", "import time; time.sleep(300)"]
child = subprocess.Popen(sleeper, start_new_session=True)
with open("pids", "a") as file:
    print(os.getpid(), child.pid, file=file)
for count, line in enumerate(sys.stdin):
    with open("heard", "a") as file:
        file.write(line)
    move, mood = json.loads(line)["legal_moves"][0], sys.argv[1] if count else "fine"
    if mood == "slow": time.sleep(300)
    if mood == "dying": sys.exit(3)
    if mood == "binary": os.write(1, b"\\xff\\x00\\n")
    while mood == "endless": os.write(1, b"x" * 999)
    said = {"fine": move + "\\r\\n", "silly": "pass\\n", "chatty": "thinking\\n" + move + "\\n"}
    os.write(1, said.get(mood, "").encode())
    if sys.argv[1] == "echoing":
        while not os.path.exists("again"): time.sleep(0.01)
        os.write(1, b"roll\\n")
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_a_program(tmp_path, monkeypatch):
    (tmp_path / "my bot.py").write_text(PROGRAM)
    monkeypatch.chdir(tmp_path)


def name(mood="fine"):
    return f"exec:{sys.executable} 'my bot.py' {mood}"


def started():
    return list(map(int, Path("pids").read_text().split()))


def still_running():
    return list(filter(psutil.pid_exists, started()))


def test_a_program_is_started_once_hears_each_decision_and_ends_with_its_bot():
    bot = icetable.new_bot(name(), seed=1)
    state = play(
        icetable.new_state("blackice", locks=4), "hid red;" * 3 + "hid blue; rolled peek set wild"
    )
    assert bot.choose(state) == "peek 1"
    for _ in range(8):
        bot.choose(play(state.copy(), "peek 4"))
    first, *later = map(json.loads, Path("heard").read_text().splitlines())
    assert list(first) == ["game", "options", "seat", "seed", "history", "view", "legal_moves"]
    assert (first["game"], first["seat"], first["options"]["locks"]) == ("blackice", 0, 4)
    assert (first["view"], first["legal_moves"]) == (state.view(0), state.legal_moves())
    assert {each["history"][3] for each in later} == {"hid blue"}
    assert len({each["history"][0] for each in later}) > 1
    assert (len({each["seed"] for each in later}), len(still_running())) == (8, 2)
    assert copy.deepcopy(bot).choose(state) == "peek 1"
    del bot
    gc.collect()
    assert still_running() == []


@pytest.mark.parametrize(
    ("mood", "cause"),
    [
        ("slow", "took more than 0.5 s"),
        ("dying", "ended its process, with the status 3"),
        ("silly", "chose a bad move: unknown step 'pass'"),
        ("binary", "chose a bad move"),
        ("chatty", "wrote more than one line, with 'roll'"),
        ("endless", "wrote a line of over 64,000 bytes"),
    ],
)
def test_a_fault_is_named_leaves_no_process_and_does_not_spoil_the_next_game(mood, cause):
    seconds = 0.5 if mood == "slow" else 60
    bot, state = icetable.new_bot(name(mood), move_seconds=seconds), icetable.new_state("pig")
    bot.choose(state)
    with pytest.raises(icetable.AgentError, match=cause):
        bot.choose(state)
    assert still_running() == []
    assert bot.choose(state) == "roll"


def test_a_line_that_comes_between_two_questions_is_no_answer():
    bot, state = icetable.new_bot(name("echoing")), icetable.new_state("pig")
    bot.choose(state)
    Path("again").touch()
    output = bot._agent._player._running._blocks
    output.put(output.get(timeout=60))  # once the line has come
    with pytest.raises(icetable.AgentError, match="more than one line, with 'roll'"):
        bot.choose(state)


def test_closing_an_environment_ends_its_opponent():
    env = envs.gymnasium_env("pig", name(), seat=1)
    env.reset(seed=0)
    env.close()
    assert (len(started()), still_running()) == (2, [])


@pytest.mark.slow
def test_a_run_is_shown_again_unless_a_file_that_the_program_names_has_changed_since():
    Path("my bot.py").write_text(f"import helper\n{PROGRAM}")
    Path("helper.py").write_text("DEPTH = open('depth.txt').read()")
    Path("depth.txt").write_text("1")
    run = partial(lab.arena, "icedice", [name(), "random"], games=2, workers=1, out="run")
    assert run().standings == run().standings
    Path("depth.txt").write_text("2")
    with pytest.raises(icetable.Error, match=r"another version of depth\.txt"):
        run()


@pytest.mark.slow
def test_a_program_ends_when_the_python_that_started_it_is_killed():
    code = (
        "import icetable, sys; bot = icetable.new_bot(sys.argv[1]);"
        "print(bot.choose(icetable.Match('icedice').state), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, name()], **pipes) as process:
        process.stdout.readline()
        running = list(map(psutil.Process, started()))
        process.kill()
    assert psutil.wait_procs(running, timeout=30)[1] == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("exec:", "needs a command"),
        ("exec:no-such-program x", "cannot run 'no-such-program'"),
        ("exec:'my bot.py'", "cannot run 'my bot.py': make that file executable"),
        ("exec:node 'bot.js", "no closing quotation"),
        ("exec:" + "x" * 2_000, "at most 2,000 characters"),
        ("mcts:many", "N in mcts:N must be a whole number"),
        ("mcts:0", "from 1 to 10,000,000"),
        ("model:make", "no such file"),
        ("model: ", "needs a file"),
    ],
)
def test_a_name_that_is_no_bot_is_refused_with_the_cause(typed, cause):
    with pytest.raises(icetable.Error, match=cause):
        icetable.new_bot(typed)


@pytest.mark.slow
def test_in_the_lab_a_worker_starts_a_program_once_and_a_slow_one_forfeits():
    fine = lab.arena("icedice", [name(), "mcts:5"], games=6, workers=1, out="fine")
    assert (len(started()), [each.forfeits for each in fine.standings]) == (2, [0, 0])
    lab.arena("icedice", [name("slow"), "random"], games=2, move_seconds=0.5, out="slow")
    assert Path("slow/games.csv").read_text().count("took more than 0.5 s") == 2
    assert still_running() == []


@pytest.mark.slow
def test_a_table_shows_no_argument_of_an_agent_and_knows_only_those_that_it_was_given():
    bots = Bots([name("fine --key=hush"), name("silly --key=hush"), "mcts:10"], seconds=120)
    assert bots.names[-3:] == ["exec:my bot.py", "exec:my bot.py 1", "mcts:10"]
    assert public_name("mine:make(key='hush')") == "mine:make"
    state = icetable.replay("game: icedice\nrolled red small")
    assert {state.write(bots.choose(bot, "t 0", state)) for bot in bots.names[-3:]} == {
        "take red small"
    }
    with pytest.raises(icetable.AgentError, match=r"^agent 'exec:my bot\.py 1' chose a bad move"):
        bots.choose(bots.names[-2], "t 1", state)


@pytest.mark.skipif(not shutil.which("node"), reason="the example needs Node")
def test_the_example_stops_at_twenty():
    bot = icetable.new_bot(f"exec:node '{ROOT / 'examples/pig_bot.js'}'")
    state = play(icetable.new_state("pig"), "roll; rolled 5; stop;" + "roll; rolled 6;" * 3)
    assert [bot.choose(state), bot.choose(play(state, "roll; rolled 2"))] == ["roll", "stop"]
