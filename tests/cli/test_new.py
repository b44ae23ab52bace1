"""`icetable new`, and the mistakes that a designer then makes."""

import pytest

from tests.support import python

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **more):
        return python("-m", "icetable", *arguments, cwd=tmp_path, **more)

    assert "Wrote ice_war.py and test_ice_war.py" in run("new", "ice_war").stdout
    return run


def test_the_new_game_passes_its_own_tests(run, tmp_path):
    assert "2 passed" in python("-m", "pytest", "-q", cwd=tmp_path).stdout
    assert '"Ice War"' in (tmp_path / "ice_war.py").read_text()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ice_war", "exists"), ("My Game", "small letters"), ("icedice", "taken"), ("json", "taken")],
)
def test_a_name_that_would_not_work_is_refused(run, tmp_path, name, cause):
    assert cause in run("new", name).stderr
    assert len(list(tmp_path.glob("*.py"))) == 2


@pytest.mark.parametrize(
    ("right", "wrong", "cure"),
    [
        ("def score(table: Table, seat: int) -> int:", "def score(table)", "Mend the Python"),
        ("NOTATION = Notation(", "NOTATION = Notaton(", "import it from icetable.authoring"),
        ("table.deck = [0]", "table.deck = table.pile + [0]", "declare it"),
        ("@rule\ndef deal", "def deal", "put @rule above"),
        ("most_moves=HIGHEST", "most_moves=2", "`most_moves`"),
    ],
)
def test_a_mistake_in_the_rules_gets_one_line_with_its_place(run, tmp_path, right, wrong, cure):
    file = tmp_path / "ice_war.py"
    file.write_text(file.read_text().replace(right, wrong))
    done = run("play", "ice_war", "--seat", "random", "--seat", "random", ICETABLE_GAMES="ice_war")
    [line] = done.stderr.splitlines()
    assert "ice_war.py, line " in line
    assert cure in line
