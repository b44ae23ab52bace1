"""The promises of what a game shows, and of what it hides."""

import json
from collections.abc import Iterator
from typing import Any, Final

from pydantic import TypeAdapter

from icetable.compiled.position import CHANCE
from icetable.contract.rules import check_invariant
from icetable.contract.samples import Samples, expect
from icetable.core.seeds import new_rng
from icetable.core.state import State

GAMES_SHOWN: Final = 8


def is_json(value: object) -> bool:
    return bool(json.loads(json.dumps(value)) == value)


def fits(kind: TypeAdapter[Any], value: object) -> bool:
    return bool(kind.validate_python(value, strict=True) == value)


def views_are_json_of_the_declared_type(samples: Samples) -> None:
    boards: TypeAdapter[Any] = TypeAdapter(samples.game.presentation.board_type)
    for state in samples.states(GAMES_SHOWN):
        for view in map(state.view, [None, *range(state.players)]):
            expect(is_json(view) and fits(boards, view["board"]), "a view is not")
            is_choice = state.to_move not in (None, CHANCE)
            expect(bool(view["prompt"]) == is_choice, "a prompt belongs at each choice, and only")
    for state in samples.states(GAMES_SHOWN, every=7):
        expect("[/]" not in str(state), "markup shows in the text board")


def events_are_json_of_the_declared_type(samples: Samples) -> None:
    cues: TypeAdapter[Any] = TypeAdapter(samples.game.presentation.cue_type)
    for end in samples.watch(states[-1] for states in samples.games[:GAMES_SHOWN]):
        for seat in [None, *range(end.players)]:
            events = end.events(seat)
            cues_fit = all(event["cue"] is None or fits(cues, event["cue"]) for event in events)
            expect(is_json(events) and cues_fit, "an event is not")
            expect([e["step"] for e in events] == list(range(end.steps)), "a step has no event")
            expect(end.events(seat, since=3) == events[3:], "a step was told in two ways")


def redrawn(state: State, seat: int, seed: int) -> State:
    """With other secrets in its position, and the same past."""
    twin = state.copy()
    kept = state.game.rules.redrawn(state.stored, seat, new_rng(seed))
    twin._arrive(state._last._replace(stored=kept))
    return twin


def twins(samples: Samples) -> Iterator[tuple[State, State, int]]:
    """States that a seat must not be able to tell apart, and that seat."""
    for state in samples.states(GAMES_SHOWN if samples.game.rules.has_secrets else 0, every=3):
        for seat in range(0 if state.to_move is None else state.players):
            yield state, redrawn(state, seat, seed=1), seat


def redrawn_secrets_look_the_same_to_the_seat_and_owe_nothing_to_the_truth(
    samples: Samples,
) -> None:
    for state, twin, seat in twins(samples):
        check_invariant(samples, twin, twin)
        expect(twin.view(seat) == state.view(seat), f"the view of seat {seat + 1} shows a secret")
        expect(twin.view(None) == state.view(None), "a spectator's view shows a secret")
        guesses = [vars(redrawn(each, seat, seed=2).position()) for each in (state, twin)]
        expect(guesses[0] == guesses[1], "what `redraw` gives depends on what it replaces")


CHECKS: Final = (
    views_are_json_of_the_declared_type,
    events_are_json_of_the_declared_type,
    redrawn_secrets_look_the_same_to_the_seat_and_owe_nothing_to_the_truth,
)
