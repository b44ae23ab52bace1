"""A puzzle as a page gets it. Nothing here holds its answer until it has been tried."""

from typing_extensions import TypedDict

from icetable.analysis.puzzles.kind import Verdict
from icetable.core.state import State
from icetable.core.text.messages import Reader, Text
from icetable.server.views.frames import Frame, VisibleEvent, frame_of, visible_event
from icetable.table.seat import YOU

RECENT_STEPS = 4  # that are told, of a game with no secrets


class PuzzleView(TypedDict):
    id: str
    game: str
    seat: int
    names: list[str]
    task: Text
    frame: Frame
    steps: int
    events: list[VisibleEvent]  # the last of those steps
    is_own_mistake: bool
    was_tried: bool


class Answer(TypedDict):
    move: str  # the first
    frame: Frame  # of the puzzle, with that move on offer
    themes: list[str]
    rating: int | None  # the puzzle's


class Solving(TypedDict):
    """A player's standing in one game's puzzles."""

    rating: int
    is_provisional: bool
    solved: int


class TryView(TypedDict):
    verdict: Verdict
    words: Text
    events: list[VisibleEvent]  # since the puzzle's position
    frames: list[Frame]  # before each of those, and after the last
    answer: Answer | None  # once it is solved
    solving: Solving | None
    change: int | None  # of that rating, by the first try


def reader_for(start: State) -> Reader:
    seat, seats = start.to_move, range(start.players)
    others = ["Opponent"] * 2 if start.players == 2 else [f"Player {n + 1}" for n in seats]
    return Reader([YOU if number == seat else others[number] for number in seats], seat)


def seen_frame(state: State, reader: Reader, *marked: str) -> Frame:
    moves = state.legal_moves() if state.to_move == reader.seat else []
    return frame_of(state, reader.seat, reader, state.board(reader.seat, *marked), moves)


def last_frame(state: State, reader: Reader) -> Frame:
    """Once a try is over, the board offers nothing."""
    board = state.game.presentation.board(state.position(), reader.seat, [])
    return frame_of(state, reader.seat, reader, board, [])


def seen_events(state: State, reader: Reader, since: int) -> list[VisibleEvent]:
    events = state.described_steps(reader.seat, max(since, 0))
    return [visible_event(each, reader.seat if each.secret else None, reader) for each in events]


def past_events(start: State, reader: Reader) -> list[VisibleEvent]:
    """With secrets, all that the player has been told may matter."""
    return seen_events(start, reader, 0 if start.has_secrets else start.steps - RECENT_STEPS)
