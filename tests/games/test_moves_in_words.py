from random import Random

import pytest

import icetable

GAMES = ["icedice", "snowman", "blackice", "icepack", "icecool"]


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_reads_as_an_order_and_none_as_notation(game):
    match, random, said = icetable.Match(game, seed=2, players=2), Random(2), set()
    bot = icetable.new_bot("random", seed=2)
    while match.state.to_move is not None and match.state.steps < 150:
        moves = match.state.legal_moves()
        move = bot.choose(match.state)
        for each in [move, *random.sample(moves, min(len(moves), 4))]:
            text = str(match.state.in_words(each))
            assert text[0].isupper()
            assert not set(text) & set("/{}")
            said.add(text)
        match.play(move)
    assert len(said) > 10


@pytest.mark.parametrize(
    ("record", "move", "text"),
    [
        ("icedice\nrolled wild small", "take blue small", "Take the small blue"),
        (
            "blackice\nhid red; hid red; hid red; rolled peek swap reset",
            "peek 2 with reset",
            "Peek under lock 2, with the Reset that is wild now",
        ),
        ("icecool", "place 230 500", "Start in the south-west of the Kitchen"),
        ("icecool\nplace 365 445", "flick 358 60 height 100", "Jump north, with power 60"),
    ],
)
def test_an_order_names_what_the_player_must_touch(record, move, text):
    assert str(icetable.replay(f"game: {record}").in_words(move)) == text
