"""Agents as users write them, the faulty ones too."""

import os
import random
import re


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
