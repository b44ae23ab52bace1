"""A guided first game: a record whose comments are the coach's words.

The learner is the seat named "You". Words belong to the step below them. If that is the learner's,
the lesson waits for the move, and otherwise until the words have been read. Steps without words
play themselves, but those before the first words, or after a comment of "...", are passed over.
"""

from dataclasses import dataclass
from functools import cache
from typing import Self

from icetable.core.errors import Error, IllegalMove
from icetable.core.record import names_in, replay
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.server.chronicle import Chronicle
from icetable.server.forms import Attempt, Wire
from icetable.server.outlook import board_text
from icetable.server.protocol import Frame, VisibleEvent
from icetable.server.seating import YOU

LATER = "..."


class Beat(Frame):
    steps: int
    words: str
    awaited: str | None  # the learner's move


class Lesson(Wire):
    names: list[str]
    seat: int
    events: list[VisibleEvent]
    beats: list[Beat]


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

    def lesson(self) -> Lesson:
        beats, is_passing = [], True
        for steps in range(self.state.steps + 1):
            is_passing = self.words[steps] == LATER if steps in self.words else is_passing
            if steps in self.words or not is_passing:
                beats.append(self._beat(steps))
        events = Chronicle().sightings(self.state, [self.seat])
        return Lesson(names=self.names, seat=self.seat, events=events, beats=beats)

    def check(self, attempt: Attempt) -> None:
        """Refuse a move with the rule that it breaks, or else if it strays from the script."""
        awaited = self._awaited(attempt.steps)
        if awaited is None:
            raise IllegalMove("it is not your move")
        state = self.state.rewound(attempt.steps)
        if not state.game.is_near(state.read_choice(attempt.move), state.read(awaited)):
            raise IllegalMove("that is allowed, but for now follow the pointer")

    def _awaited(self, steps: int) -> str | None:
        is_asked = self.words.get(steps, LATER) != LATER and steps < self.state.steps
        if is_asked and self.state.rewound(steps).to_move == self.seat:
            return self.state.history[steps]
        return None

    def _beat(self, steps: int) -> Beat:
        state, awaited = self.state.rewound(steps), self._awaited(steps)
        view = state.view(self.seat)
        if not awaited:
            view["board"] = state.game.presentation.board(state.position(), self.seat, [])
        return Beat(
            view=view,
            text=board_text(state.game, view),
            moves=state.legal_moves() if awaited else [],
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
