"""Boards that a game describes."""

import pytest

import icetable
from icetable.authoring import Area, card, text_game
from icetable.cli.starter import starter
from icetable.core.registry import registered
from tests.support import play


def test_a_seat_gets_its_own_cards_with_their_moves_and_the_terminal_gets_text():
    with registered(starter.GAME):
        state = play(icetable.new_state("starter", hand_size=1), "dealt 4; dealt 7")

    def cards(seat):
        things = (thing for area in state.view(seat)["board"]["areas"] for thing in area["things"])
        return [(each["text"], each["moves"]) for each in things if each["kind"] == "card"]

    assert cards(0) == [(None, []), ("4", ["play 4"])]
    assert cards(1) == [(None, []), ("7", [])]
    assert state.view(0)["board"]["text"] == "Seat 2:  [?]  Points 0\nLed:\nSeat 1:  [4]  Points 0"


@pytest.mark.parametrize(
    ("layout", "cure"),
    [
        (lambda table, seat: Area("", []), "must return a list of Area"),
        (lambda table, seat: [Area("Hand", [3])], "the area 'Hand' needs a list of square"),
        (lambda table, seat: [Area("", [card(1, "pink")])], "a card is black, red"),
        (lambda table, seat: [Area("", [card(table.hands[seat])])], "A spectator's seat is None"),
        (lambda table, seat: [Area("", [card(table.hand)])], "declare it in the position's class"),
    ],
)
def test_a_mistake_names_its_line_and_its_cure(layout, cure):
    base = starter.GAME
    with registered(
        text_game("x", base.about, base.options, starter.RULES, base.notation, layout=layout)
    ):
        line = layout.__code__.co_firstlineno
        with pytest.raises(icetable.Error, match=f"test_layout.py, line {line}: .*{cure}"):
            icetable.new_state("x").view()
