"""Ways to reach the position that a test is about."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import icetable

ROOT = Path(__file__).parents[2]
RECORDS = ROOT / "tests" / "records"
EXPECTED = json.loads((RECORDS / "expected.json").read_text())


def sample(name):
    return (RECORDS / f"{name}.txt").read_text()


def play(state, steps):
    """Play steps that are parted by `;` or line ends."""
    for step in steps.replace("\n", ";").split(";"):
        if step.strip():
            state.play(step)
    return state


def rigged(state, change):
    """The state after `change` has edited its position, where steps would take pages."""
    state._arrive(state._last._replace(stored=state.game.rules.changed(state.stored, change)))
    return state


def refusal(state, move):
    """Why the move is refused. It must have changed nothing."""
    before = repr(vars(state.position())), state.history
    with pytest.raises(icetable.IllegalMove) as error:
        state.play(move)
    assert (repr(vars(state.position())), state.history) == before
    return str(error.value)


def moves(state, start):
    return {move for move in state.legal_moves() if move.startswith(start)}


def python(*arguments, stdin="", cwd=ROOT, **env):
    """Run another Python to its end."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        timeout=300,
        check=False,
    )


def run_async(coroutine):
    """On a thread of its own, because Playwright keeps a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
