"""A guided first game: a record whose comments are the coach's words.

The learner is the seat named "You". Words belong to the step below them. If that is the learner's,
the lesson waits for the move, and otherwise until the words have been read. Steps without words
play themselves, but those before the first words, or after a comment of "...", are passed over.
"""

from dataclasses import dataclass
from functools import cache
from typing import Self

import orjson
from typing_extensions import TypedDict

from icetable.core.errors import Error, IllegalMove
from icetable.core.record import names_in, replay
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.core.text.messages import Reader
from icetable.server.http.schema import Attempt
from icetable.server.views.event_cache import EventCache
from icetable.server.views.frames import Frame, VisibleEvent, as_sentence, frame_of
from icetable.table.seat import YOU

LATER = "..."


class LessonPage(Frame):
    steps: int
    words: str
    awaited: str | None  # the learner's move


class Lesson(TypedDict):
    names: list[str]
    seat: int
    events: list[VisibleEvent]
    pages: list[LessonPage]


@dataclass(frozen=True)
class Script:
    state: State
    names: list[str]
    words: dict[int, str]  # by the number of steps above them

    @classmethod
    def read(cls, record: str) -> Self:
        state, lines, words = replay(record), record.splitlines(), dict[int, str]()
        for number, line in enumerate(lines):
            if line.startswith("#"):
                steps = replay("\n".join(lines[:number])).steps
                words[steps] = f"{words.get(steps, '')} {line[1:].strip()}".lstrip()
        return cls(state, names_in(record, state.players), words)

    @property
    def seat(self) -> int:
        return self.names.index(YOU)

    @property
    def reader(self) -> Reader:
        return Reader(self.names, self.seat)

    def lesson(self) -> Lesson:
        pages, is_passing = [], True
        for steps in range(self.state.steps + 1):
            is_passing = self.words[steps] == LATER if steps in self.words else is_passing
            if steps in self.words or not is_passing:
                pages.append(self._page(steps))
        events = EventCache(self.state).visible([self.seat], lambda _: self.reader)
        return Lesson(names=self.names, seat=self.seat, events=events, pages=pages)

    def check(self, attempt: Attempt) -> None:
        """Refuse a move with the rule that it breaks, or else if it strays from the script."""
        awaited = self._awaited(attempt.steps)
        if awaited is None:
            raise IllegalMove("it is not your move")
        state = self.state.rewound(attempt.steps)
        try:
            move = state.read_choice(attempt.move)
        except IllegalMove as refusal:
            raise IllegalMove(as_sentence(refusal.message, self.reader)) from None
        if not state.game.is_near(move, state.read(awaited)):
            raise IllegalMove("that is allowed, but for now follow the pointer")

    def _awaited(self, steps: int) -> str | None:
        is_asked = self.words.get(steps, LATER) != LATER and steps < self.state.steps
        if is_asked and self.state.rewound(steps).to_move == self.seat:
            return self.state.history[steps]
        return None

    def _page(self, steps: int) -> LessonPage:
        state, awaited = self.state.rewound(steps), self._awaited(steps)
        offers = state.offers(awaited) if awaited else []
        board = state.game.presentation.board(state.position(), self.seat, offers)
        return LessonPage(
            **frame_of(
                state, self.seat, self.reader, board, state.legal_moves() if awaited else []
            ),
            steps=steps,
            words=self.words.get(steps, "").removeprefix(LATER),
            awaited=awaited,
        )


@cache
def script_of(game: str) -> Script:
    about = load_game(game).about
    if about.lesson is None:
        raise Error(f"{about.title} has no lesson")
    return Script.read(about.lesson.read_text(encoding="utf-8"))


@cache
def lesson_json(game: str) -> bytes:
    return orjson.dumps(script_of(game).lesson(), option=orjson.OPT_NON_STR_KEYS)
