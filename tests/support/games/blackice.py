"""Positions of Black ICE for tests."""

import icetable
from tests.support import play

FACES = ["peek", "swap", "set", "reset", "copy", "wild"]
PASS = "rolled wild wild wild; end;"
ALL_RED = "rolled set wild wild; set 1 red; set 2 red; set 3 red; end;"
KEYS_RIGHT = "rolled set wild wild; set 1 red; set 2 green; set 3 blue;"
PEEKS_AT_ALL = "rolled peek wild wild; peek 1; peek 2; peek 3;"


def game(steps="", codes="red green blue", **options):
    hidden = "".join(f"hid {code};" for code in codes.split())
    return play(icetable.new_state("blackice", **options), hidden + steps)


def codes(state, seat):
    return [lock["code"] for lock in state.view(seat)["board"]["locks"]]


def keys(state, seat):
    return state.view()["board"]["keys"][seat]


def null_dice(state):
    return [die["face"] for die in state.view()["board"]["dice"] if die["null"]]


# Seat 1 sees locks 1 and 2. Only seat 2 sees {0}, and nobody sees {1}.
STEPS = """hid red; hid green; hid {0}
rolled peek set wild; peek 1; peek 2 with wild; set 1 red
rolled peek swap reset; peek 3; swap locks 2 3; reset 1; hid {1}
rolled peek set wild"""
TWINS = [("blue", "yellow"), ("red", "green"), ("green", "red")]


def twin(secrets):
    return play(icetable.new_state("blackice"), STEPS.format(*secrets))
