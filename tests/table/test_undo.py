import pytest

import icetable
from icetable.table.undo import last_choice

CODES = "hid red; hid green; hid blue"
PLACED = "place 365 445"


@pytest.mark.parametrize(
    ("game", "steps", "undone"),
    [
        ("icedice", "rolled wild small; take red small", ["take red small"]),
        ("icedice", "rolled red small; take red small; stop", ["stop"]),
        ("icedice", "rolled red small; take red small", []),  # forced, after a roll
        ("icedice", "rolled red small; take red small; roll", []),
        ("icedice", "rolled red small; take red small; stop; rolled wild small", []),
        ("blackice", f"{CODES}; rolled peek set swap; set 1 red", ["set 1 red"]),
        ("blackice", f"{CODES}; rolled peek set swap; set 1 red; peek 1", []),
        ("icecool", PLACED, [PLACED]),
        ("icecool", f"{PLACED}; flick 0 50", []),
        ("icedice", "resign 2", []),
    ],
)
def test_undo_stops_at_chance_secrets_and_the_end(game, steps, undone):
    state = icetable.replay(f"game: {game}\n{steps}")
    found = last_choice(state, people=2)
    assert (state.history[found.steps :] if found else []) == undone
