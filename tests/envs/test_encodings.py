"""Observations and ids are as docs/encodings.md says, and change only with their version."""

import re
from math import prod
from zlib import crc32

import numpy as np
import pytest

import icetable
from icetable import envs
from icetable.core.registry import game_names, load_game
from icetable.envs.encoders import encoder_for
from tests.support import RECORDS, ROOT, play

PAGE = (ROOT / "docs" / "encodings.md").read_text(encoding="utf-8")
# Of every id's move, and of every observation in the sample records. A new sum needs a new version.
SUMS = {
    ("icedice", 1): 1473989022,
    ("snowman", 1): 1233515963,
    ("blackice", 1): 411995005,
    ("icepack", 1): 1852804294,
}


def section(game):
    return PAGE.split(f"## {load_game(game).about.title}\n")[1].split("\n## ")[0]


def fields(state, seat):
    layout = encoder_for(state.game).fields.fields
    seen = envs.observation(state, seat).view(layout)[0]
    return {name: seen[name] for name in layout.names}


def ones(field):
    return np.argwhere(field).tolist()


@pytest.mark.parametrize("game", game_names())
def test_the_page_has_every_field_in_its_place_and_every_kind_of_move(game):
    state, encoder, text = icetable.new_state(game), encoder_for(load_game(game)), section(game)
    high = encoder.fields.high
    summary = f"{high.size} numbers of `{high.dtype}`, and {encoder.ids} ids"
    assert f"Version {envs.encoding_version(game)}: {summary}." in text
    rows, start = [], 0
    for name, field in fields(state, 0).items():
        shape = " × ".join(map(str, field.shape or [1]))
        rows.append((str(start), name, shape, str(high[start])))
        start += prod(field.shape)
    assert re.findall(r"^\| (\d+) \| `(\w+)` \| ([\d ×]+) \| (\d+) \|", text, re.M) == rows
    firsts = re.findall(r"^\| (\d+) \| `(.+?)` \|", text.split("First move")[1], re.M)
    for number, move in firsts:
        action = (int(number), [0] * encoder.controls) if encoder.controls else int(number)
        assert envs.action_to_move(state, action) == move
    assert len(firsts) >= 4


@pytest.mark.parametrize(
    ("game", "move", "action"),
    [
        ("icedice", "steal green large from 2", 15 + 4 * (3 * 2 + 2) + 1),
        ("snowman", "move b2/3 d1", 48 * 5 + 16 * 2 + 3),
        ("snowman", "holdup crowns/2", 828 + 3 * 2 + 1),
        ("blackice", "set 2 green with wild", 216 + 48 * 1 + 6 * 2 + 5),
        ("blackice", "swap keys 2 3", 126 + 6 * 5 + 1),
        ("icepack", "drop 2a in 3 as 5", 21 * 4 + 7 * 2 + 5),
        ("icepack", "mark 4 at 2 up", 386 + 4 * 1 + 2 * 1 + 1),
    ],
)
def test_the_formulas_give_the_ids(game, move, action):
    assert envs.action_to_move(icetable.new_state(game), action) == move


@pytest.mark.parametrize("game", sorted({game for game, _ in SUMS}))
def test_the_numbers_change_only_with_the_version(game):
    start = icetable.new_state(game)
    moves = [envs.action_to_move(start, action) for action in range(encoder_for(start.game).ids)]
    total = crc32(";".join(moves).encode())
    for record in sorted(RECORDS.glob(f"{game}-*.txt")):
        end = icetable.replay(record.read_text())
        for state in map(end.rewound, range(end.steps + 1)):
            for seat in range(end.players):
                total = crc32(envs.observation(state, seat).tobytes(), total)
    assert SUMS[game, envs.encoding_version(game)] == total


def test_icedice_counts_vaults_from_the_observer():
    steps = "rolled red small; take red small; stop; rolled blue small/large; take blue large"
    seen = fields(play(icetable.new_state("icedice", players=3), steps), 1)
    assert (ones(seen["vaults"]), ones(seen["counter"])) == ([[2, 0]], [[1, 2]])
    assert (ones(seen["seat"]), ones(seen["player"]), ones(seen["phase"])) == ([[1]], [[0]], [[2]])
    assert seen["bank"].tolist() == [2, 3, 3, 3, 3, 2, *[3] * 9]


def test_snowman_shows_a_tile_and_the_snowman_on_it():
    state = play(icetable.new_state("snowman", suits="suns,arms"), "tile moons 1; tile arms 5")
    seen = fields(state, 0)
    assert ones(seen["tile_suits"]) == ones(seen["tile_values"]) == [[1, 0], [3, 1]]
    assert (ones(seen["snowmen"]), ones(seen["suits"])) == ([[1, 2, 1]], [[0, 0], [1, 3]])
    assert ones(fields(state, 1)["snowmen"]) == [[0, 2, 1]]


def test_black_ice_shows_a_code_only_to_who_peeked_at_it():
    steps = "hid red; hid green; hid red; rolled peek set wild; peek 2; set 3 blue"
    state = play(icetable.new_state("blackice"), steps)
    own, other = fields(state, 0), fields(state, 1)
    assert (ones(own["codes"]), ones(other["codes"])) == ([[1, 2]], [])
    assert (ones(own["peeked"]), ones(other["peeked"])) == ([[0, 1]], [[1, 1]])
    assert (ones(other["keys"]), ones(other["dice"])) == ([[1, 2, 3]], [[5]])


def test_ice_pack_shows_the_board_the_hand_and_the_turns_to_come():
    deal = ";".join(f"dealt {die}" for die in ("1a", *"2345665432", "1b"))
    state = play(icetable.new_state("icepack", players=2, turns=203), f"{deal}; rolled 2 4 6")
    seen = fields(state, 1)
    assert (seen["values"].argmax(axis=1) + 1).tolist() == [
        1,
        2,
        3,
        4,
        5,
        6,
        6,
        5,
        4,
        3,
        2,
        1,
        2,
        4,
        6,
    ]
    assert ones(seen["owners"]) == [[0, 11], [1, 0]]
    assert (fields(state, 0)["turns_left"].tolist(), seen["turns_left"].tolist()) == (
        [2, 2],
        [2, 3],
    )
