"""Review one record, as a program of its own so that it cannot slow a live table.

Its argument, if any, is the reader's seat. It reads the record from its standard input, and prints
lines of JSON: any number of `Progress`, and then `Reviewed` or `Failure`.
"""

import os
import sys
from typing import Literal

from icetable.analysis.review import Summary, Verdict, review
from icetable.compiled.turns import finish
from icetable.core.errors import Error
from icetable.core.options import written
from icetable.core.record import names_in, replay
from icetable.core.state import State
from icetable.core.text.messages import Reader, Text
from icetable.server.views.event_cache import EventCache
from icetable.server.views.frames import Frame, VisibleEvent, as_sentence, frame_of
from icetable.table.from_review import MOST_STEPS
from icetable.table.requests import Form


class Progress(Form):
    type: Literal["progress"] = "progress"
    share: float | None  # None while it waits for its turn


class Failure(Form):
    type: Literal["failure"] = "failure"
    error: str


class Decision(Form):
    """As in `analysis/review.py`, with its reason rendered."""

    step: int
    turn: int
    seat: int
    move: str
    best: str
    reason: Text
    cost: float
    verdict: Verdict


class Review(Form):
    solo: bool
    over: bool
    lucky_guess: bool
    chances: list[list[float]]
    decisions: list[Decision]
    worst: list[Decision]
    seats: list[Summary]


class Reviewed(Form):
    type: Literal["reviewed"] = "reviewed"
    game: str
    options: dict[str, str]
    names: list[str]
    you: int | None  # the reader's seat
    history: list[str]
    events: list[VisibleEvent]  # with every seat's secrets
    frames: list[Frame]  # after each number of steps, from none to all
    review: Review


def reviewed(record: bytes, you: int | None = None) -> Reviewed:
    state = replay(record)
    if state.steps > MOST_STEPS:
        most = f"{MOST_STEPS:,} steps"
        raise Error(f"the table reviews at most {most}: use 'icetable review FILE' for this game")
    found = review(state, lambda done, total: say(Progress(share=done / max(total, 1))))
    best = {decision.step: decision.best for decision in found.decisions}
    reader = Reader(names_in(record, state.players), you)
    shown = {
        each.step: Decision.model_validate(vars(each) | {"reason": each.reason.parts(reader)})
        for each in found.decisions
    }
    decisions = {"decisions": [*shown.values()], "worst": [shown[d.step] for d in found.worst]}
    return Reviewed(
        game=state.game.name,
        options=written(state.game.options, state.options),
        names=list(reader.names),
        you=you,
        history=state.history,
        events=EventCache(state).visible(range(state.players), lambda _: reader),
        frames=[revealed(state.rewound(n), best.get(n), reader) for n in range(state.steps + 1)],
        review=Review.model_validate(vars(found) | decisions),
    )


def revealed(state: State, best: str | None, reader: Reader) -> Frame:
    """With only the best move on offer, and the secrets that a game's end would show."""
    game, position = state.game, state.position()
    if game.rules.has_secrets and state.to_move is not None:
        position = game.rules.position_in(game.rules.changed(state.stored, lambda p: finish(p, 0)))
    moves = [state.read(best)] if best else []
    board = game.presentation.board(position, state.to_move if best else None, moves)
    return frame_of(state, None, reader, board, list(map(state.write, moves)))


def say(message: Form) -> None:
    sys.stdout.buffer.write(message.model_dump_json().encode() + b"\n")
    sys.stdout.buffer.flush()


def main() -> None:
    try:
        say(reviewed(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
    except Error as error:
        say(Failure(error=as_sentence(error.message)))
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(0)  # the server has gone, and so has anyone to tell


if __name__ == "__main__":
    main()
