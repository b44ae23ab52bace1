"""`icetable puzzles`."""

from pathlib import Path

import numpy as np
import pytest

from icetable.analysis.puzzles.kind import Found
from icetable.analysis.puzzles.puzzle import read_puzzles
from icetable.core.errors import SetupError
from icetable.lab.puzzles import is_near_copy, mine
from icetable.lab.run.pools import Workers
from tests.support import python
from tests.support.puzzles import STOP, TWO_WAYS


@pytest.mark.slow
def test_a_seed_finds_the_same_puzzles_on_any_number_of_workers():
    one, two = (mine("blackice", Path(f"{n}.jsonl"), 2, 5, Workers(n)) for n in (1, 2))
    assert one == two == [puzzle for puzzle, _ in read_puzzles(Path("2.jsonl"))]
    assert len(one) == 2


@pytest.mark.slow
def test_an_outside_game_has_puzzles_too(tmp_path, example_games):
    command = ["-m", "icetable", "puzzles", "connect_four", "--count", 1, "--workers", 1]
    done = python(*command, "--out", tmp_path / "4.jsonl", ICETABLE_GAMES="examples.connect_four")
    assert done.stdout.startswith("Wrote 1 puzzle to"), done.stderr
    [(puzzle, state)] = read_puzzles(tmp_path / "4.jsonl")
    assert puzzle.solution[0] in state.legal_moves()


@pytest.mark.parametrize(
    ("out", "count", "cause"),
    [("kept.jsonl", 1, "exists"), ("no/new.jsonl", 1, "a folder that exists"), ("new", 0, "count")],
)
def test_bad_input_is_refused_before_any_work(out, count, cause):
    Path("kept.jsonl").write_text("mine")
    with pytest.raises(SetupError, match=cause):
        mine("icedice", Path(out), count, 0, Workers())
    assert Path("kept.jsonl").read_text() == "mine"


def test_a_near_copy_has_the_same_answer_in_nearly_the_same_position_or_the_same_worth():
    first, near = Found(STOP, np.arange(20), (0.5, 0.1)), np.array([7, 7, *range(2, 20)])
    assert is_near_copy(first, Found(STOP, near, (0.6, 0.1)))
    assert is_near_copy(first, Found(TWO_WAYS, near[::-1], (0.5, 0.1)))
    assert not is_near_copy(first, Found(TWO_WAYS, near, (0.6, 0.1)))
