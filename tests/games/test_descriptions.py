"""All that a game says reads rightly for each seat, and for someone who only watches."""

import re
from functools import cache
from random import Random

import pytest

import icetable
from icetable.core.registry import load_game
from icetable.core.seeds import new_rng
from icetable.core.text.messages import Message, Reader
from tests.support.games import blackice, icecool, snowman

NAMES = ["Ann", "Bob", "Cy", "Di"]
GAMES = {
    "icedice": {"max_turns": 60},
    "blackice": {"max_turns": 12},
    "snowman": {"max_turns": 120},
    "icepack": {"turns": 12},
    "icecool": {"max_flicks": 12},
}
BAD_GRAMMAR = re.compile(r"\b(you (has|is|was|does)|you's|(Ann|Bob|Cy|Di) (have|are))\b", re.I)


def refusals(state, random):
    for move in random.sample(state.game.notation.vocabulary(), 3):
        try:
            state.read(move)
        except icetable.IllegalMove as error:
            yield error.args[0]


@cache
def messages_in(game):
    found, seats = [], load_game(game).seats
    for seed in range(4):
        state = icetable.new_state(game, players=seats[seed % len(seats)], **GAMES[game])
        rng, random = new_rng(seed), Random(seed)
        while state.to_move is not None:
            found += [state.prompt, *refusals(state, random)]
            state.apply(state.sample(rng))
        found.append(state.ending)
        for event in state.described_steps(0):
            found += [event.text, event.secret]
    return found


def texts_in(value):
    """Every template, and every argument that is text."""
    if isinstance(value, Message):
        yield value.template
        yield from texts_in(list(value.arguments.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("game", GAMES)
def test_a_game_names_a_player_only_by_a_mention(game):
    assert all(isinstance(message, Message) for message in messages_in(game))
    texts = set(texts_in(messages_in(game)))
    assert len(texts) > 20
    assert [text for text in texts if re.search(r"Seat|seat \d|\b[Yy]our?\b", text)] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_message_reads_for_every_reader(game):
    for message in set(messages_in(game)):
        for seat in (None, *range(len(NAMES))):
            text = message.render(Reader(NAMES, seat))
            assert not BAD_GRAMMAR.search(text)
            assert not re.search(r"[{}|]|None|  ", text)
            assert seat is None or NAMES[seat] not in text


def readings(message):
    return [message.render(Reader(NAMES, seat)) for seat in (0, 1, None)]


def test_a_step_says_you_to_the_player_and_to_the_victim():
    state = snowman.start("move a1/3 a2; holdup moons/3; pay")
    assert readings(state.described_steps(None)[-1].text) == [
        "Bob handed you a coin.",
        "You handed Ann a coin.",
        "Bob handed Ann a coin.",
    ]


def test_a_verb_agrees_with_the_reader():
    assert readings(icetable.new_state("icecool").prompt)[:2] == [
        "You are the Catcher. Pick a place.",
        "Ann is the Catcher. Pick a place.",
    ]


@pytest.mark.parametrize(
    ("state", "move", "to_the_mover"),
    [
        (lambda: snowman.scene("a1/3", "c3/3"), "move a1/3 b2", "and you have none"),
        (lambda: blackice.game("rolled peek set wild"), "copy 1 with wild", "on Bob's key 1"),
        (lambda: icecool.game("flick 90 40"), "landed 3 wall", "Cy has no penguin"),
    ],
)
def test_a_refusal_names_players_as_its_reader_knows_them(state, move, to_the_mover):
    with pytest.raises(icetable.IllegalMove) as refused:
        state().play(move)
    assert to_the_mover in readings(refused.value.message)[0]
