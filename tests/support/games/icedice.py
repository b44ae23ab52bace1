"""Positions of IceDice for tests."""

import icetable
from tests.support import play

COLOURS = ["red", "blue", "green", "yellow", "black"]
SIZES = ["small", "medium", "large"]


def game(steps="", **options):
    return play(icetable.new_state("icedice", **options), steps)


def taking(*pieces):
    """The steps that roll and take each of these pieces."""
    return "; roll; ".join(f"rolled {piece}; take {piece}" for piece in pieces) + ";"


def keeping(*pieces):
    """One turn for each piece."""
    return "".join(taking(piece) + "stop;" for piece in pieces)


def names(counts):
    return [
        f"{COLOURS[colour]} {SIZES[size]}"
        for colour, row in enumerate(counts)
        for size, count in enumerate(row)
        for _ in range(count)
    ]


def bank(state):
    return names(state.view()["board"]["bank"])


def vault(state, seat):
    return names(state.view()["board"]["vaults"][seat])


def board(state, key):
    return state.view()["board"][key]


RAINBOW = taking("red small", "blue small", "green small", "yellow small", "black small")
OWNS_BOTH_SMALL_REDS = keeping("red small", "blue large", "red small", "blue large")


def red_trees(count):
    """Seat 1 collects red trees while seat 2 busts. The last piece stays on the Counter."""
    bust = taking("blue small") + "roll; rolled blue small;"
    return ("stop;" + bust).join(taking(f"red {size}") for size in SIZES * count)
