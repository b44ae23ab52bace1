"""A position and a step as a page draws them, for a table, a lesson or a review."""

from rich.markup import render
from typing_extensions import TypedDict

from icetable.core.state import State
from icetable.core.text.messages import ANYONE, Message, Reader, Text
from icetable.core.views import Event, JsonObject

OUR_GAMES = "icetable.games."


class View(TypedDict):
    game: str
    seat: int | None  # whose view this is
    to_move: int | None
    player: int  # whose turn it is, also during a chance step
    winners: list[int]
    prompt: Text
    ending: Text
    board: JsonObject


class Frame(TypedDict):
    """What it takes to draw a position."""

    view: View
    text: str  # the board, for a game that the page has no picture of
    moves: list[str]  # the legal ones that can be listed, if this page is to move


class VisibleEvent(TypedDict):
    step: int
    turn: int
    by: int  # a seat, or CHANCE
    player: int  # whose turn it was
    text: Text
    secret: Text
    seen_by: int | None  # the seat whose secret this is
    seconds: float
    cue: JsonObject | None


def frame_of(
    state: State, seat: int | None, reader: Reader, board: JsonObject, moves: list[str]
) -> Frame:
    """An empty board is one that is hidden."""
    draw = state.game.presentation.draw
    is_text = board and not draw.__module__.startswith(OUR_GAMES)
    view = View(
        game=state.game.name,
        seat=seat,
        to_move=state.to_move,
        player=state.position().player,
        winners=list(state.winners),
        prompt=state.prompt.parts(reader) if board else [],
        ending=state.ending.parts(reader),
        board=board,
    )
    text = render(draw(board), emoji=False).plain if is_text else ""
    return Frame(view=view, text=text, moves=moves)


def visible_event(event: Event, seen_by: int | None, reader: Reader) -> VisibleEvent:
    return VisibleEvent(
        step=event.step,
        turn=event.turn,
        by=event.by,
        player=event.player,
        text=event.text.parts(reader),
        secret=event.secret.parts(reader) if event.secret else [],
        seen_by=seen_by,
        seconds=event.seconds,
        cue=event.cue,
    )


def as_sentence(message: Message, reader: Reader = ANYONE) -> str:
    """An error's cause, as the page shows it. A name keeps its own spelling."""
    parts = message.parts(reader)
    text = "".join(part["text"] for part in parts)
    if parts and parts[0]["seat"] is None:
        text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) or not text else f"{text}."
