"""Review one record, as a program of its own so that it cannot slow a live table.

Its argument, if any, is a game to get ready. Its standard input is a line with the reader's seat or
nothing, and then the record. It prints lines of JSON: `Opened`, any number of `Progress` and then
`Reviewed`, or at any point `Failure`.
"""

import os
import sys
import time
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from icetable.analysis import review
from icetable.bots.precompile import precompile
from icetable.core.errors import Error
from icetable.core.record import names_in, replay
from icetable.core.state import State
from icetable.core.text.messages import Reader
from icetable.server.views.frames import as_sentence
from icetable.server.views.review_view import (
    DecisionBoard,
    Review,
    ReviewedGame,
    decision_board,
    review_view,
    reviewed_game,
)
from icetable.table.from_review import MOST_STEPS
from icetable.table.requests import Form

REPORT_SECONDS = 0.4  # at least, between reports of progress
REPORTING_SHARE = 0.1  # of the time, at most


class Waiting(Form):
    type: Literal["waiting"] = "waiting"


class Opened(Form):
    type: Literal["opened"] = "opened"
    game: ReviewedGame


class Progress(Form):
    type: Literal["progress"] = "progress"
    review: Review  # of the game's first steps
    boards: list[DecisionBoard]  # that have not been sent yet


class Reviewed(Form):
    type: Literal["reviewed"] = "reviewed"
    review: Review
    boards: list[DecisionBoard]  # all of them


class Failure(Form):
    type: Literal["failure"] = "failure"
    error: str


News: TypeAlias = Waiting | Opened | Progress | Reviewed | Failure


class Reporter:
    def __init__(self, state: State, reader: Reader, say: Callable[[Form], None]) -> None:
        self._state, self._reader, self._say = state, reader, say
        self._positions = [before for before, _ in review.steps_of(state)]
        self._boards: list[DecisionBoard] = []
        self._due = 0.0

    def progress(self, steps: Sequence[review.Examined]) -> None:
        began = time.monotonic()
        if began < self._due or not any(decision for _, decision in steps[:-1]):
            return
        found, sent = review.review_so_far(self._state, steps), len(self._boards)
        self._say(Progress(review=self._shown(found), boards=self._boards[sent:]))
        self._due = began + max(REPORT_SECONDS, (time.monotonic() - began) / REPORTING_SHARE)

    def finish(self, found: review.Review) -> None:
        self._say(Reviewed(review=self._shown(found), boards=self._boards))

    def _shown(self, found: review.Review) -> Review:
        """It adds the boards of the new decisions."""
        for each in found.decisions[len(self._boards) :]:
            self._boards.append(decision_board(self._positions[each.step], each, self._reader))
        return review_view(self._positions, found, self._reader)


def report_on(record: bytes, you: int | None, say: Callable[[Form], None]) -> None:
    state = replay(record)
    if state.steps > MOST_STEPS:
        most = f"{MOST_STEPS:,} steps"
        raise Error(f"the table reviews at most {most}: use 'icetable review FILE' for this game")
    reader = Reader(names_in(record, state.players), you)
    say(Opened(game=reviewed_game(state, reader)))
    reporter = Reporter(state, reader, say)
    reporter.finish(review.review_of(state, reporter.progress))


def line_of(message: Form) -> bytes:
    return message.model_dump_json().encode() + b"\n"


def print_line(message: Form) -> None:
    sys.stdout.buffer.write(line_of(message))
    sys.stdout.buffer.flush()


def main() -> None:
    try:
        for game in sys.argv[1:]:
            precompile(game)
        if seat := sys.stdin.buffer.readline():
            report_on(sys.stdin.buffer.read(), int(seat) if seat.strip() else None, print_line)
    except Error as error:
        print_line(Failure(error=as_sentence(error.message)))
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(0)  # the server has gone, and so has anyone to tell


if __name__ == "__main__":
    main()
