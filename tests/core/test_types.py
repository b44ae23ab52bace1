"""mypy checks a game against the core."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = """
from dataclasses import replace

import icetable
from examples import connect_four, pig
from icetable.authoring import Game, Notation, register, text_game
from icetable.bots.strategies import icedice as icedice_bot
from icetable.bots.strategy import CompiledStrategy
from icetable.contract import check_game
from icetable.games import icecool, icedice, snowman

game: Game[pig.Table] = pig.GAME
notation: Notation = pig.NOTATION
state: icetable.State = icetable.new_state("pig")
register(game)
register(icecool.GAME)
check_game(game, lambda before, after: after.target == before.target)
check_game("pig")
about, options, dice, cool = game.about, game.options, icedice.GAME, icecool.GAME

text_game("a", about, options, pig.RULES, notation, pig.draw, pig.tell)
text_game("a", about, options, pig.RULES, notation, connect_four.draw)  # refused
text_game("a", about, options, connect_four.RULES, notation, connect_four.draw, pig.tell)  # refused
text_game("a", about, options, pig.RULES, cool.notation, pig.draw)  # refused

Game("a", about, options, dice.rules, dice.notation, dice.judge, dice.presentation)
Game("a", about, options, dice.rules, cool.notation, dice.judge, dice.presentation)  # refused
Game("a", about, options, dice.rules, notation, snowman.GAME.judge, dice.presentation)  # refused
Game("a", about, options, pig.RULES, notation, game.judge, dice.presentation)  # refused
replace(dice.presentation, board=snowman.view.board)  # refused
check_game(game, lambda before, after: after.vaults)  # refused

strategy: CompiledStrategy[pig.Table] = icedice_bot.IceDice()  # refused
print(icetable.State(game, {}).position().at_stake)
print(state.position().at_stake)  # refused
state.apply(0)  # refused
"""


@pytest.mark.slow
def test_mypy_refuses_the_parts_of_another_game_and_accepts_a_games_own(tmp_path):
    (program := tmp_path / "mismatched.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", str(program)]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    lines = PROGRAM.splitlines()
    errors = (
        line.partition("mismatched.py:")[2] for line in report.splitlines() if "error:" in line
    )
    refused = {lines[int(error.partition(":")[0]) - 1] for error in errors}
    assert refused == {line for line in lines if line.endswith("# refused")}, report
