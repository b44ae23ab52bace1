"""Review one record, as a program of its own so that it cannot slow a live table.

It reads the record from its standard input, and prints lines of JSON: any number of `Progress`,
and then `Reviewed` or `Failure`.
"""

import json
import os
import sys
from dataclasses import asdict
from typing import Literal

from icetable.analysis.review import Summary, Verdict, review
from icetable.compiled.turns import finish
from icetable.core.errors import Error
from icetable.core.options import written
from icetable.core.record import names_in, replay
from icetable.core.state import State
from icetable.server import limits
from icetable.server.chronicle import Chronicle
from icetable.server.forms import Wire
from icetable.server.outlook import board_text
from icetable.server.protocol import Frame, VisibleEvent

NICENESS = 19


class Progress(Wire):
    type: Literal["progress"] = "progress"
    share: float | None  # None while it waits for its turn


class Failure(Wire):
    type: Literal["failure"] = "failure"
    error: str


class Decision(Wire):
    step: int
    seat: int
    move: str
    best: str
    reason: str
    cost: float
    verdict: Verdict


class Review(Wire):
    solo: bool
    over: bool
    chances: list[list[float]]
    decisions: list[Decision]
    worst: list[Decision]
    seats: list[Summary]


class Reviewed(Wire):
    type: Literal["reviewed"] = "reviewed"
    game: str
    options: dict[str, str]
    names: list[str]
    history: list[str]
    events: list[VisibleEvent]  # with every seat's secrets
    frames: list[Frame]  # after each number of steps, from none to all
    review: Review


def reviewed(record: bytes) -> Reviewed:
    state = replay(record)
    if state.steps > limits.MOST_STEPS:
        most = f"{limits.MOST_STEPS:,} steps"
        raise Error(f"the table reviews at most {most}: use 'icetable review FILE' for this game")
    found = review(state, lambda done, total: say(Progress(share=done / max(total, 1))))
    best = {decision.step: decision.best for decision in found.decisions}
    return Reviewed(
        game=state.game.name,
        options=written(state.game.options, state.options),
        names=names_in(record, state.players),
        history=state.history,
        events=Chronicle().sightings(state, list(range(state.players))),
        frames=[revealed(state.rewound(n), best.get(n)) for n in range(state.steps + 1)],
        review=Review.model_validate_json(json.dumps(asdict(found), default=str)),
    )


def revealed(state: State, best: str | None) -> Frame:
    """With only the best move on offer, and the secrets that a game's end would show."""
    game, view, position = state.game, state.view(), state.position()
    if game.rules.has_secrets and state.to_move is not None:
        position = game.rules.position_in(game.rules.changed(state.stored, lambda p: finish(p, 0)))
    moves = [move for move in state.legal if state.write(move) == best] if best else []
    view["board"] = game.presentation.board(position, state.to_move if best else None, moves)
    return Frame(view=view, text=board_text(game, view), moves=list(map(state.write, moves)))


def say(message: Wire) -> None:
    sys.stdout.buffer.write(message.model_dump_json().encode() + b"\n")
    sys.stdout.buffer.flush()


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        say(reviewed(sys.stdin.buffer.read()))
    except Error as error:
        say(Failure(error=str(error)))
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(0)  # the server has gone, and so has anyone to tell


if __name__ == "__main__":
    main()
