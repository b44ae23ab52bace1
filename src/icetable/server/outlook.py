"""What a page is shown of a state, given the seats that it holds."""

from functools import lru_cache
from typing import Any

from rich.markup import render

from icetable.core.game import Game
from icetable.core.state import State
from icetable.core.views import View
from icetable.server.protocol import Sighting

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


def sightings(state: State, held: list[int], since: int) -> list[Sighting]:
    """The public events, each with the secret that one of these seats saw in it."""
    seen = list(public_sightings(state, since))
    for seat in held if state.game.rules.has_secrets else ():
        for index, event in enumerate(state.events(seat, since)):
            if event["secret"]:
                seen[index] = Sighting(**event, seen_by=seat)
    return seen


@lru_cache(maxsize=1)
def public_sightings(state: State, since: int) -> tuple[Sighting, ...]:
    """Worked out once for all the pages at a table. A state that was shown is never played on."""
    return tuple(Sighting(**event, seen_by=None) for event in state.events(None, since))
