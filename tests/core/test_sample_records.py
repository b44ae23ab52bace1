"""Whole games from an independent implementation of the rules."""

import pytest

import icetable
from tests.support import EXPECTED, RECORDS

NAMES = list(EXPECTED)


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_has_the_expected_choices_and_result(name):
    end = icetable.replay((RECORDS / name).read_text())
    state, choices = icetable.new_state(end.game.name, **end.options), []
    for step in end.history:
        choices.append(len(state.legal_moves()))
        state.play(step)
    assert state.to_move is None
    found = {"scores": list(state.scores), "winners": list(state.winners), "choices": choices}
    assert found == EXPECTED[name]


@pytest.mark.parametrize("name", NAMES)
def test_we_write_the_same_lines_as_a_sample(name):
    text = (RECORDS / name).read_text()
    lines = ["; ".join(steps) for steps in icetable.replay(text).lines()]
    assert lines == text.partition("\n\n")[2].splitlines()
