"""Reading puzzle files, and the ones that we ship."""

import json

import pytest

from icetable.analysis.puzzles.puzzle import as_file, id_for, read_puzzles
from icetable.analysis.puzzles.registry import SHIPPED, kind_for
from icetable.core.errors import Error
from tests.support.puzzles import STOP, TWO_WAYS, choices_of

LEAST = {"icedice": 200, "snowman": 200, "blackice": 200, "icepack": 200, "icecool": 30}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "own.jsonl").write_bytes(data)
        return [puzzle for puzzle, _ in read_puzzles(tmp_path / "own.jsonl")]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_a_file_as_people_save_it_reads_as_a_clean_one(read, encoding, line_end):
    text = as_file([STOP, TWO_WAYS]).decode().replace("\n", line_end)
    assert read(text.encode(encoding)) == [STOP, TWO_WAYS]


def test_a_solution_in_another_spelling_is_the_same_move(read):
    assert read(as_file([STOP.model_copy(update={"solution": [" Stop"]})])) == [STOP]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "reads puzzles of version 1"),
        ({"rating": "hard"}, "rating: "),
        ({"solution": []}, "solution: "),
        ({"solution": ["take red small"]}, "in its solution, "),
        ({"record": "game: chess"}, "in its record, .*chess"),
        ({"record": "game: icedice\nrolled red small; stop"}, "in its record, "),
        ({"record": "game: icedice"}, "does not end where a player has a choice"),
        ({"id": TWO_WAYS.id}, "line 1 has the id"),
        ({"id": "../x"}, "id: "),
    ],
)
def test_a_wrong_puzzle_is_refused_with_its_line_and_the_cause(read, change, cause):
    with pytest.raises(Error, match=f"own.jsonl, line 2: .*{cause}"):
        read(as_file([TWO_WAYS]) + json.dumps(STOP.model_dump() | change).encode())


def test_a_file_that_is_cut_short_or_empty_is_refused(read):
    with pytest.raises(Error, match="line 2: Invalid JSON"):
        read(as_file([TWO_WAYS, STOP])[:-20])
    with pytest.raises(Error, match="has no puzzles"):
        read(b"\n")


@pytest.mark.slow
@pytest.mark.parametrize("game", LEAST)
def test_ours_replay_and_are_many_and_varied_and_their_solutions_solve_them(game):
    found, kind = list(read_puzzles(SHIPPED / f"{game}.jsonl")), kind_for(game)
    ratings = [puzzle.rating for puzzle, _ in found]
    themes = {theme for puzzle, _ in found for theme in puzzle.themes}
    assert len(found) >= LEAST[game]
    assert max(ratings) - min(ratings) >= 500
    assert len(themes) >= 3
    assert themes <= set(kind.themes)
    assert all(puzzle.id == id_for(puzzle.record) for puzzle, _ in found)
    for puzzle, start in found[:: 1 if game == "icecool" else 10]:
        assert kind.judge(puzzle, start, choices_of(puzzle, start)).verdict == "solved"
