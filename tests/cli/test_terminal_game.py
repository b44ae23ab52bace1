"""The terminal's driver of the table, with a typist in place of a person."""

import signal
import subprocess
import sys

import pytest

import icetable
from icetable.cli.terminal.arguments import setup_from
from icetable.cli.terminal.terminal_game import TerminalGame


@pytest.fixture
def play(monkeypatch, capsys, scheduler):
    """The game, and what it printed, once these lines have been typed."""

    def play(game, lines, seats=(), mode=None, options=(), seconds=0):
        def typist(question):
            scheduler.time += seconds
            print(question)
            if (line := next(lines, None)) is None:
                raise EOFError
            return line

        lines = iter(lines)
        monkeypatch.setattr("builtins.input", typist)
        played = TerminalGame(setup_from(game, [*seats], [*options], mode), 1, None, scheduler.now)
        played.run()
        return played.table, capsys.readouterr().out

    return play


def test_a_move_after_the_time_is_refused(play, scheduler):
    table, said = play("icepack", "1" * 99, mode="timed", seconds=250)
    assert (table.state.history[-1], scheduler.time) == ("time", 1000)
    assert "that move arrived after the time" in said


def test_a_move_can_be_taken_back(play):
    table, _ = play("snowman", ["1", "undo"])
    assert (table.state.steps, table.revision) == (16, 18)


def test_a_hint_names_a_legal_move_and_among_people_needs_their_leave(play):
    table, said = play("snowman", ["hint", "n", "hint", "y"], seats=["person", "person"])
    [hinted] = [line for line in said.splitlines() if line.startswith("Hint: ")]
    assert hinted.removeprefix("Hint: ").partition(".")[0] in table.state.legal_moves()


def test_among_three_people_a_bot_plays_on_for_one_who_resigns(play):
    table, _ = play("snowman", ["resign"], seats=["person"] * 3)
    assert (table.state.to_move, table.config.seats[0].resigned) == (1, True)


def test_at_a_real_terminal_there_is_a_rematch(play, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    table, said = play("snowman", ["resign", "y"], seats=["person", "random"])
    assert table.config.names == ["Random bot", "Player 1"]
    assert "Wins: Random bot 1, Player 1 0." in said


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_a_saved_game_with_secrets_has_every_move_however_it_ends(tmp_path, ending):
    save = tmp_path / "game.txt"
    command = ["-m", "icetable", "play", "blackice", "--save", save, "--seat", "person"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, *command, "--seat", "person"], text=True, **pipes
    ) as game:
        game.stdin.write("end\n" * 3)
        game.stdin.flush()
        boards = (line for line in game.stdout if "to move" in line)
        for _ in range(4):
            next(boards)
        assert "hid" not in save.read_text()
        game.send_signal(ending)
        game.stdin.close()
        assert game.stderr.read() == ""
    assert icetable.replay(save.read_bytes()).history.count("end") == 3
    assert ("hid " in save.read_text()) == (ending != signal.SIGKILL)
