"""The promises of what a game shows."""

import json
from typing import Final

from pydantic import TypeAdapter

from icetable.compiled.position import CHANCE
from icetable.contract.samples import GAMES_SHOWN, Samples, expect


def is_json(value: object) -> bool:
    return bool(json.loads(json.dumps(value)) == value)


def fits(kind: TypeAdapter[object], value: object) -> bool:
    return bool(kind.validate_python(value, strict=True) == value)


def views_are_json_of_the_declared_type(samples: Samples) -> None:
    boards: TypeAdapter[object] = TypeAdapter(samples.game.presentation.board_type)
    for state in samples.states(GAMES_SHOWN):
        for view in map(state.view, [None, *range(state.players)]):
            expect(
                is_json(view) and fits(boards, view["board"]),
                "a view is not plain JSON of its type",
            )
            is_choice = state.to_move not in (None, CHANCE)
            expect(view["prompt"] or not is_choice, "a player is to move, and the prompt is blank")
    for state in samples.states(GAMES_SHOWN, every=7):
        expect("[/]" not in str(state), "markup shows in the text board")


def events_are_json_of_the_declared_type(samples: Samples) -> None:
    cues: TypeAdapter[object] = TypeAdapter(samples.game.presentation.cue_type)
    for end in samples.watch(states[-1] for states in samples.games[:GAMES_SHOWN]):
        for seat in [None, *range(end.players)]:
            events = end.events(seat)
            cues_fit = all(event["cue"] is None or fits(cues, event["cue"]) for event in events)
            expect(is_json(events) and cues_fit, "an event is not plain JSON of its type")
            expect(end.events(seat, since=3) == events[3:], "a step was told in two ways")


CHECKS: Final = (views_are_json_of_the_declared_type, events_are_json_of_the_declared_type)
