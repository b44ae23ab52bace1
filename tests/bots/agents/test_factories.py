"""An agent of the user's own, seated as `module:factory`."""

import sys

import pytest

import icetable
from icetable import envs
from icetable.cli.terminal.arguments import setup_from
from icetable.cli.terminal.terminal_game import TerminalGame
from tests.support import play

AGENTS = """
import sys

class First:
    def __init__(self, seed):
        First.seed = seed

    def choose(self, state):
        First.shown = state
        return state.legal_moves()[0].upper()

class Saying:
    def __init__(self, say):
        self.choose = say

class Vandal:
    def choose(self, state):
        move = state.legal_moves()[0]
        state.legal.clear()
        state.play("resign 1")
        state.options.clear()
        return move

def given(*arguments, seed=None, **keywords): return First((arguments, seed, keywords))
def plain(): return First("none")
def failing(): raise OSError("no\\nweights")
def empty(): pass
def raising(): return Saying(lambda state: 1 / 0)
def leaving(): return Saying(lambda state: sys.exit(3))
def illegal(): return Saying(lambda state: "stop")
def numeric(): return Saying(lambda state: 0)
def resigning(): return Saying(lambda state: "resign 2")
number = 7
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_agents(tmp_path, monkeypatch):
    (tmp_path / "Mine.py").write_text(AGENTS)
    (tmp_path / "needy.py").write_text("import a_package_that_is_missing")
    (tmp_path / "typo.py").write_text("def (")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    yield
    sys.modules.pop("Mine", None)


@pytest.fixture
def state():
    return play(icetable.new_state("icedice"), "rolled red small")


def test_the_factory_gets_the_seed_if_it_takes_one(state):
    assert icetable.new_bot(" Mine:First ", seed=5).choose(state) == "take red small"
    assert sys.modules["Mine"].First.seed == 5
    icetable.new_bot("Mine:plain", seed=5)
    assert sys.modules["Mine"].First.seed == "none"


def test_the_factory_gets_the_literal_arguments_in_its_name():
    icetable.new_bot("Mine:given(-1.5, file='C:/a (1).pt', sizes=[2, None])", seed=5)
    assert sys.modules["Mine"].First.seed == (
        (-1.5,),
        5,
        {"file": "C:/a (1).pt", "sizes": [2, None]},
    )
    for name in ("Mine:First(7)", "Mine:First(seed=7)"):
        icetable.new_bot(name, seed=5)
        assert sys.modules["Mine"].First.seed == 7


def test_an_agent_cannot_spoil_the_real_state(state):
    state.play(icetable.new_bot("Mine:Vandal").choose(state))
    assert (state.history, state.players) == (["rolled red small", "take red small"], 2)


@pytest.mark.slow
def test_an_agent_is_shown_other_secrets_at_each_move_and_the_same_ones_in_twin_games():
    def shown(codes):
        state = play(icetable.new_state("blackice"), f"{codes}; rolled peek set wild; peek 2")
        bot = icetable.new_bot("Mine:First", seed=1)
        return [bot.choose(state) and sys.modules["Mine"].First.shown.history for _ in range(9)]

    histories = shown("hid red; hid blue; hid red")
    assert histories == shown("hid green; hid blue; hid blue")
    assert {history[1] for history in histories} == {"hid blue"}
    assert len({history[0] for history in histories}) > 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Mine:", "is named module:factory"),
        ("a/Mine:First", "is named module:factory"),
        ("Mine:First:x", "is named module:factory"),
        ("Mine:given(depth=three)", "must be literals"),
        ("Mine:given(print(1))", "must be literals"),
        ("Mine:given(a=1, a=2)", "each given once"),
        ("Mine:given(**{})", "must be literals"),
        ("Mine:given()(1)", "must be literals"),
        ("Mine:given(1", "must be literals"),
        ("Mine:plain(depth=3)", "unexpected keyword argument 'depth'"),
        ("Mine.py:First", "leave out '.py'"),
        ("absent.one:make", "there is no module 'absent.one'"),
        ("needy:make", "ModuleNotFoundError at needy.py:1: No module named 'a_package"),
        ("typo:make", "importing typo raised SyntaxError"),
        ("Mine:first", "Mine has no 'first'"),
        ("Mine:number", "must be a function or a class"),
        ("Mine:Saying", "missing 1 required"),
        ("Mine:failing", r"the factory raised OSError at Mine.py:\d+: no weights"),
        ("Mine:empty", r"an object with choose\(state\), not a NoneType"),
    ],
)
def test_an_agent_that_cannot_be_made_is_refused_with_the_cause(name, cause):
    with pytest.raises(icetable.Error, match=cause) as error:
        icetable.new_bot(name)
    assert not isinstance(error.value, icetable.AgentError)


@pytest.mark.parametrize(
    ("factory", "said", "cause"),
    [
        ("raising", r"raised ZeroDivisionError at Mine.py:\d+", ZeroDivisionError),
        ("leaving", "raised SystemExit", SystemExit),
        ("illegal", "cannot play 'stop'", icetable.IllegalMove),
        ("numeric", "a move is text", icetable.MalformedMove),
        ("resigning", "not the player's to take", icetable.IllegalMove),
    ],
)
def test_a_fault_at_play_names_the_agent_and_keeps_its_cause(state, factory, said, cause):
    with pytest.raises(icetable.AgentError, match=f"agent 'Mine:{factory}' .*{said}") as error:
        icetable.new_bot(f"Mine:{factory}").choose(state)
    assert isinstance(error.value.__cause__, cause)
    assert state.history == ["rolled red small"]


@pytest.mark.slow
def test_an_agent_is_seated_in_the_terminal(capsys):
    TerminalGame(
        setup_from("blackice", ["Mine:First", "random"], ["max_turns=6"], None), 1, None
    ).run()
    said = capsys.readouterr().out
    assert "Seat 1: Mine:First, Seat 2: Random bot" in said
    assert "Game over" in said


@pytest.mark.slow
def test_an_agent_is_a_learners_opponent_and_its_fault_ends_the_episode():
    env = envs.gymnasium_env("icedice", "Mine:First", seat=1)
    env.reset(seed=0)
    assert sys.modules["Mine"].First.shown.to_move == 0
    env = envs.gymnasium_env("icedice", "Mine:raising")
    env.reset(seed=0)
    env.step(env.action_masks().argmax())
    with pytest.raises(icetable.AgentError):
        env.step(envs.move_to_action(env.game_state, "stop"))
    with pytest.raises(icetable.Error, match="call reset"):
        env.step(0)
