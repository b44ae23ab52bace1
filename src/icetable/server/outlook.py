"""What a page is shown of a state, given the seats that it holds."""

from typing import Any

from rich.markup import render

from icetable.core.game import Game
from icetable.core.state import State
from icetable.core.views import View

OUR_GAMES = "icetable.games."


def view_for(state: State, held: list[int], hides_board: bool) -> View:
    """A shared screen gets the view of whoever is to move on it, and otherwise nobody's."""
    seat = held[0] if len(held) == 1 else state.to_move if state.to_move in held else None
    if not hides_board:
        return state.view(seat)
    return View(
        game=state.game.name,
        seat=seat,
        to_move=state.to_move,
        player=state.position().player,
        winners=[],
        prompt="",
        ending="",
        board={},
    )


def board_text(game: Game[Any], view: View) -> str:
    """The page has pictures of our own games, and shows any other as the terminal does."""
    if not view["board"] or game.presentation.draw.__module__.startswith(OUR_GAMES):
        return ""
    return render(game.presentation.draw(view["board"]), emoji=False).plain
