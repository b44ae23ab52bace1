"""Positions of ICECOOL2 for tests."""

import icetable
from icetable.games.icecool.referee.steps import Card, Task
from tests.support import moves, play, rigged

JUMP, DOORS, BOUNCE = (Card(1, task) for task in Task)
TWO, THREE = Card(2), Card(3)
ALL_FISH = "2 door 3-5, 2 door 2-3, 2 door 2-4"


def flick(outcome=""):
    return f"flick 90 40; landed {outcome};"


def game(steps="", players=3, **options):
    state = icetable.new_state("icecool", players=players, **options)
    return play(state, "place 365 445;" + steps)


def under_way(hand=(), at=(445, 100), players=3, **options):
    """Every penguin has started, and seat 2 is to flick, with these cards face down."""
    spots = [f"2 at {at[0]} {at[1]}", "3 at 95 300", "4 at 95 400"][: players - 1]
    state = game("".join(map(flick, spots)) + flick(), players, **options)
    return rigged(state, lambda table: table.face_down.__setitem__(1, tuple(hand)))


def each(state, key, seat=None):
    return [player[key] for player in state.view(seat)["board"]["players"]]


def board(state, key):
    return state.view()["board"][key]


def draw(state, *cards):
    """Play these draws, and say who got each."""
    return [play(state, f"drew {card}").events()[-1]["cue"]["seat"] for card in cards]


def whole_game(*rounds, **options):
    """Rounds of one flick each, in which every player draws the given card."""
    state = icetable.new_state("icecool", max_flicks=1, **options)
    for cards in rounds:
        play(state, "place 365 445;" + flick())
        first = board(state, "catcher")
        draw(state, *cards[first:], *cards[:first])
    return state


def goals(state, start):
    return {move.split()[-1] for move in moves(state, start)}


TWO_CARDS = flick("2 door 3-5, 2 door 2-3, 2 at 445 400") + "drew {}; drew {};"
HANDS = [("3", "3"), ("1 jump", "1 doors"), ("2", "2")]


def twin(hand, more="end;"):
    return game(TWO_CARDS.format(*hand) + more, players=2)


PLACED = "place 400 450"
# Seat 2 is the Catcher, holds two 1s and two 2s, and is to flick.
HOLDS_CARDS = f"""{PLACED}; flick 90 30; landed 2 door 2-3, 2 door 3-5, 2 door 2-4, 2 at 100 400;
    drew 1 jump; drew 1 doors; drew 2; drew 3; drew 2;
    place 300 450; flick 270 20; landed 1 at 60 60"""
