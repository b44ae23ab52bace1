"""Agents as users write them, the faulty ones too."""

import os
import random
import re

# A module that prints in every way, and starts a child and a daemon. Its user sets HANGS.
NOISY = """
import os, re, subprocess, sys

print("at import")
os.write(1, b"at the descriptor\\n")
WAITING = [sys.executable, "-c", "import time; print('child', flush=True); time.sleep(200)"]
DETACH = f"import subprocess as s; print(s.Popen({WAITING}, start_new_session=True, stdout=2).pid)"
child = subprocess.Popen(WAITING)
daemon = int(subprocess.check_output([sys.executable, "-c", DETACH]))

class Agent:
    def choose(self, state):
        os.write(1, f"\\npids {os.getpid()} {child.pid} {daemon}\\n".encode())
        if HANGS:
            re.match("(a+)+$", "a" * 80 + "b")
        return state.legal_moves()[0]
"""


class Agent:
    def __init__(self, choose):
        self.choose = choose


def careless():
    """It prints, and draws from the global generator."""

    def choose(state):
        print("thinking")
        return random.choice(list(set(state.legal_moves())))

    return Agent(choose)


def raising():
    def choose(state):
        raise ValueError('no;=HYPERLINK("x"),@SUM(1)\n<script>[/red] \ud800é')

    return Agent(choose)


def cheating():
    return Agent(lambda state: "resign 1")


def unmade():
    raise OSError("no weights")


def hanging():
    """From the second seat, at its second move, in code that holds the GIL."""
    moves = []

    def choose(state):
        if state.to_move == 1 and moves:
            re.match("(a+)+$", "a" * 80 + "b")
        moves.append(state.legal_moves()[0])
        return moves[-1]

    return Agent(choose)


def crashing():
    """From the second seat."""
    return Agent(lambda state: os._exit(1) if state.to_move == 1 else state.legal_moves()[0])


def idle():
    """It never scores in Ice Pack."""
    return Agent(lambda state: max(state.legal_moves()))


def also_raising():
    return raising()


def interrupting():
    def choose(state):
        raise KeyboardInterrupt

    return Agent(choose)


def observing():
    """It compiles what no warm-up could foresee."""

    def choose(state):
        from icetable import envs

        envs.observation(state, state.to_move)
        envs.Batch(state.game.name, 1)
        return state.legal_moves()[0]

    return Agent(choose)
