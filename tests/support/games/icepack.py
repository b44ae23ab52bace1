"""Positions of Ice Pack for tests."""

import icetable
from tests.support import play, rigged

QUIET = "1 4 1 / 1 4 1 / 1 4 1 / 6 6 2"
QUIET_FOR_TWO = "1 4 1 / 1 4 1 / 1 4 1 / 6a 6b 2"
FULL = [6, 6, 3, 3, 2, 2]


def game(board=QUIET, steps="", **options):
    dealt = "".join(f"dealt {die};" for die in board.replace("/", " ").split())
    return play(icetable.new_state("icepack", **options), dealt + steps)


def arrived(board, **options):
    """The state just after a drop in column 1 has made this board."""
    cells = board.replace("/", " ").split()
    dropped, cells[0], cells[3], cells[6], cells[9] = cells[0], cells[3], cells[6], cells[9], "6"
    others = [value for value in "123" if value != dropped][:2]
    roll = " ".join(sorted([dropped, *others]))
    return game(" ".join(cells), f"rolled {roll}; drop {dropped} in 1", **options)


def dice(state):
    shown = state.view()["board"]["dice"]
    return " ".join(f"{d['value']}{ {None: '', 0: 'a', 1: 'b'}[d['owner']] }" for d in shown)


def with_marks(state, *sheets):
    return rigged(state, lambda table: table.marks.__setitem__(slice(len(sheets)), sheets))


ROW_OF_FIVES = "5 5 5 / 1 1 3 / 4 1 1 / 6 6 2"
